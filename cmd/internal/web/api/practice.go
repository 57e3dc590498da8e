package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	// Vs are the opponents' cards, in the order in which they play next.
	Vs []string `json:"vs,omitempty"`
}

func newDrill(p engine.Position, opponents []engine.Card) drill {
	id := fingerprint(fmt.Sprintln(p.Card.Rules(), p.Card, p.Dice, p.Roll))
	return drill{id, p.Card.String(), p.Dice.Faces(), p.Roll, each(opponents, engine.Card.String)}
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
	var vs []string
	if r.Drill != nil {
		vs = r.Drill.Vs
	}
	g, err := a.gameAt(p, vs)
	if err != nil {
		return nil, err
	}
	view := &practiceView{gameView: newGameView(g), Drill: newDrill(p, g.Opponents())}
	if r.Move == "" {
		a.expect(g)
		return view, nil
	}
	view.Verdict, err = a.judgeIn(ctx, g, r.Move)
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
	if a.cache.Timetable(rules, 1).Points > 1 {
		return engine.Position{}, errors.New("these rules are too large to solve whole here, so only your own mistakes can be practised")
	}
	return skill.Instructive(ctx, a.cache, rules, r.Seed)
}

// gameAt returns a game in which it is the turn of a player with this position.
func (a *API) gameAt(p engine.Position, vs []string) (*play.Game, error) {
	setup := record.Setup{Card: p.Card, Source: record.SeededDice}
	if len(vs) > 0 {
		var err error
		if setup, err = seatAmong(p.Card, vs); err != nil {
			return nil, err
		}
	}
	game, err := record.New(setup)
	if err != nil {
		return nil, err
	}
	if err := game.JoinTurn(p.Dice, p.Roll); err != nil {
		return nil, err
	}
	return play.New(game, a.cache)
}

// seatAmong seats a player after the opponents who have played this round, and before the others.
func seatAmong(own engine.Card, vs []string) (record.Setup, error) {
	if len(vs) >= engine.MaxPlayers {
		return record.Setup{}, fmt.Errorf("a drill has at most %d opponents", engine.MaxPlayers-1)
	}
	setup := record.Setup{Card: engine.NewCard(own.Rules()), Source: record.SeededDice, Players: []record.Player{{Name: "You"}}, Cards: []engine.Card{own}}
	before := 0
	for _, text := range vs {
		card, err := engine.ParseCard(own.Rules(), text)
		if err != nil {
			return setup, err
		}
		seat := len(setup.Cards)
		if card.State().Filled.Len() > own.State().Filled.Len() {
			seat = before
			before++
		}
		setup.Cards = slices.Insert(setup.Cards, seat, card)
		setup.Players = slices.Insert(setup.Players, seat, record.Player{Name: play.FreeName(setup.Players, "Rival")})
	}
	return setup, nil
}
