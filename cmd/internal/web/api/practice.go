package api

import (
	"context"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/skill"
)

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
	m, err := engine.ParseMove(r.Move)
	if err != nil {
		return nil, err
	}
	view.Verdict, err = a.judge(ctx, engine.Decision{Position: p, Move: m})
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
	return skill.Instructive(ctx, a.cache, rules, r.Seed)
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
