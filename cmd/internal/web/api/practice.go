package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/solver"
)

// worthPractice is the least that a mistake must cost, in points, for its position to be dealt.
const worthPractice = 0.25

// A drill is a position to practise, under rules that are named beside it.
type drill struct {
	ID   string `json:"id"`
	Card string `json:"card"`
	Dice []int  `json:"dice"`
	Roll int    `json:"roll"`
}

func newDrill(p engine.Position) drill {
	id := fingerprint(fmt.Sprintln(p.Card.Rules(), p.Card, p.Dice, p.Roll))
	return drill{id, p.Card.String(), p.Dice.Faces(), p.Roll}
}

type practiceRequest struct {
	Rules string
	// Drill is the position to deal. Without one, Seed picks an instructive one.
	Drill *drill
	Seed  uint64
	// Move, if set, is judged.
	Move string
}

// A practiceView is a game that stands at a drill, so that the page draws it as any other.
type practiceView struct {
	*gameView
	Drill   drill        `json:"drill"`
	Verdict *verdictView `json:"verdict"`
}

func (a *API) practice(ctx context.Context, r practiceRequest) (*practiceView, error) {
	p, err := a.deal(ctx, r)
	if err != nil {
		return nil, err
	}
	t, err := a.tableAt(p)
	if err != nil {
		return nil, err
	}
	view := &practiceView{gameView: newGameView(t), Drill: newDrill(p)}
	if r.Move == "" {
		return view, nil
	}
	view.Verdict, err = a.judge(ctx, p, r.Move)
	return view, err
}

func (a *API) deal(ctx context.Context, r practiceRequest) (engine.Position, error) {
	if r.Drill != nil {
		return cardRequest{Rules: r.Rules, Card: r.Drill.Card, Dice: r.Drill.Dice, Roll: r.Drill.Roll}.position()
	}
	rules, err := engine.ParseRules(r.Rules)
	if err != nil {
		return engine.Position{}, err
	}
	return a.instructive(ctx, rules, r.Seed)
}

func (a *API) tableAt(p engine.Position) (*play.Game, error) {
	game, err := record.New(record.Setup{Card: p.Card, Source: record.SeededDice})
	if err != nil {
		return nil, err
	}
	if err := game.JoinTurn(p.Dice, p.Roll); err != nil {
		return nil, err
	}
	return play.New(game, a.cache)
}

// mostGamesSearched is reached only under rules that leave next to nothing to choose.
const mostGamesSearched = 20

// instructive returns the position of a well played game in which a natural way to play goes most wrong.
// The beginner's tips and greed take turns, since they go wrong in different places.
func (a *API) instructive(ctx context.Context, rules engine.Rules, seed uint64) (engine.Position, error) {
	card := engine.NewCard(rules)
	solution, err := a.cache.Solve(ctx, card, solver.Goal{})
	if err != nil {
		return engine.Position{}, err
	}
	naturals := []sims.Strategy{sims.Tips(), solver.Greedy()}
	for game := range uint64(mostGamesSearched) {
		positions, err := a.bestPlay(ctx, card, seed, game)
		if err != nil {
			return engine.Position{}, err
		}
		losses, err := lossesOf(solution, naturals[(seed+game)%2], positions)
		if err != nil {
			return engine.Position{}, err
		}
		most := slices.Max(losses)
		if most >= worthPractice {
			return positions[slices.Index(losses, most)], nil
		}
	}
	return engine.Position{}, errors.New("these rules leave too little to choose, so there is nothing to practise")
}

// bestPlay returns the positions of one game that is played with the best moves.
func (a *API) bestPlay(ctx context.Context, card engine.Card, seed, game uint64) ([]engine.Position, error) {
	policy, err := a.cache.Optimal(ctx, card)
	if err != nil {
		return nil, err
	}
	var positions []engine.Position
	config := sims.Config{Card: card, Games: 1, FirstGame: game, Seed: seed, Workers: 1}
	config.Each = func(g sims.Game) error {
		for _, d := range g.Decisions() {
			positions = append(positions, d.Position)
		}
		return nil
	}
	_, err = sims.Simulate(ctx, config, policy)
	return positions, err
}

// lossesOf returns what a strategy's move costs in each position.
func lossesOf(solution *solver.Solution, s sims.Strategy, positions []engine.Position) ([]float64, error) {
	var decisions []engine.Decision
	for _, p := range positions {
		m, err := s.Move(p, 0)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, engine.Decision{Position: p, Move: m})
	}
	return solution.Losses(decisions)
}
