package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/strategy"
	"github.com/yahtzee/yahtzee/cmd/internal/table"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// A gameRequest names a game in one of three ways, and says what to do in it.
type gameRequest struct {
	Record string
	File   []byte // a record as it was saved, in any encoding
	New    *struct {
		Rules   string
		Players []engine.Player
	}

	// Action is "roll", which first plays Move if that is given; "score"; "computer"; "undo"; or nothing.
	Action string
	Move   string
	Coach  bool
}

type gameView struct {
	Record  string     `json:"record"`
	Rules   rulesView  `json:"rules"`
	Players []seatView `json:"players"`
	Seat    int        `json:"seat"`
	Turn    int        `json:"turn"`
	Roll    int        `json:"roll"`
	// Dice are the five on the table, or else those that are held.
	Dice    []int                `json:"dice"`
	Rolled  bool                 `json:"rolled"`
	Offers  map[string]offerView `json:"offers"`
	Joker   string               `json:"joker"`
	CanUndo bool                 `json:"canUndo"`
	Outcome string               `json:"outcome"`
	Winners []int                `json:"winners"`
	// Played is the move that the request made, if any.
	Played *moveView `json:"played"`
	// Advice is for points, which is quick. The coach's own request has the rest.
	Advice *adviceView `json:"advice"`
}

type seatView struct {
	Name         string         `json:"name"`
	Strategy     string         `json:"strategy"`
	Card         string         `json:"card"`
	Boxes        map[string]int `json:"boxes"`
	Upper        int            `json:"upper"`
	UpperBonus   int            `json:"upperBonus"`
	YahtzeeBonus int            `json:"yahtzeeBonus"`
	Lower        int            `json:"lower"`
	Total        int            `json:"total"`
}

// An offerView is what the dice would earn in a box that they may go in.
type offerView struct {
	Points int `json:"points"`
	Bonus  int `json:"bonus"`
}

func (s *server) open(r gameRequest) (*table.Table, error) {
	var game *engine.Game
	var err error
	switch {
	case r.New != nil:
		game, err = newGame(r.New.Rules, r.New.Players)
	case r.File != nil:
		game, err = engine.ReadGame(bytes.NewReader(r.File))
	default:
		game, err = engine.ReadGame(strings.NewReader(r.Record))
	}
	if err != nil {
		return nil, err
	}
	t, err := table.New(game, s.cache)
	if err == nil && !t.Over() {
		err = t.SeatBots(nil)
	}
	return t, err
}

func newGame(rulesText string, seats []engine.Player) (*engine.Game, error) {
	rules, err := engine.ParseRules(rulesText)
	if err != nil {
		return nil, err
	}
	var players []engine.Player
	for _, p := range seats[:min(len(seats), engine.MaxPlayers+1)] {
		if p.Strategy == "" {
			players = append(players, p)
			continue
		}
		spec, err := strategy.Parse(p.Strategy)
		if err != nil {
			return nil, err
		}
		spec.Label = strings.TrimSpace(p.Name)
		players = table.Seat(players, spec)
	}
	return engine.NewGame(engine.Setup{Card: engine.NewCard(rules), Players: players})
}

func (s *server) game(ctx context.Context, r gameRequest) (*gameView, error) {
	t, err := s.open(r)
	if err != nil {
		return nil, err
	}
	played, err := act(ctx, t, r)
	if err != nil {
		return nil, err
	}
	view := newGameView(t)
	view.Played = played
	if p, rolled := t.Position(); r.Coach && rolled && !t.ComputersTurn() {
		advice, err := table.Advise(ctx, s.cache, p, solver.Goal{})
		if err != nil {
			return nil, err
		}
		view.Advice = newAdviceView(advice)
		view.Advice.Provisional = t.Goal() != solver.Goal{}
	} else if r.New != nil { // have these rules solved by the first roll
		_, err = s.cache.Solve(ctx, p.Card, solver.Goal{})
	}
	return view, err
}

// act does what a request asks for, and returns the move that was played, if any.
func act(ctx context.Context, t *table.Table, r gameRequest) (played *moveView, err error) {
	p, rolled := t.Position()
	var m engine.Move
	switch r.Action {
	case "":
		return nil, nil
	case "undo":
		return nil, t.TakeBack()
	case "roll", "score":
		if t.ComputersTurn() {
			return nil, errors.New("it is the computer's turn")
		}
		if r.Action == "roll" && !rolled {
			return nil, t.RollDice()
		}
		m, err = engine.ParseMove(r.Move)
	case "computer":
		if !t.ComputersTurn() {
			return nil, errors.New("it is not the computer's turn")
		}
		if !rolled {
			return nil, t.RollDice()
		}
		m, err = t.ComputerMove(ctx)
	default:
		err = fmt.Errorf("no action is called %q", r.Action)
	}
	if err == nil {
		err = t.Play(m)
	}
	if err != nil {
		return nil, err
	}
	if _, holds := m.Held(); holds && r.Action == "roll" {
		err = t.RollDice()
	}
	return new(newMoveView(p, m)), err
}

func newGameView(t *table.Table) *gameView {
	p, rolled := t.Position()
	state := p.Card.State()
	view := &gameView{
		Record: t.String(), Rules: newRulesView(state.Rules), Seat: t.Seat(), Turn: state.Filled.Len() + 1, Roll: p.Roll,
		Dice: p.Dice.Faces(), Rolled: rolled, Offers: map[string]offerView{}, CanUndo: t.CanTakeBack(), Winners: []int{},
	}
	for seat, card := range t.Cards() {
		player := t.Setup().Players[seat]
		view.Players = append(view.Players, newSeatView(card))
		view.Players[seat].Name, view.Players[seat].Strategy = report.Who(player.Name), player.Strategy
	}
	if t.Over() {
		view.Outcome, view.Winners = report.Outcome(t.Game), t.Winners()
	}
	if rolled {
		view.Joker = report.Joker(p)
		for b := range state.Choices(p.Dice).All() {
			score := state.Score(p.Dice, b)
			view.Offers[b.String()] = offerView{score.Points, score.Bonus}
		}
	}
	return view
}

func newSeatView(card engine.Card) seatView {
	state := card.State()
	view := seatView{
		Card: card.String(), Boxes: map[string]int{}, Upper: state.Upper, UpperBonus: state.UpperBonus(),
		YahtzeeBonus: card.YahtzeeBonus(), Lower: card.Lower(), Total: state.Total,
	}
	for b := range state.Filled.All() {
		view.Boxes[b.String()], _ = card.Points(b)
	}
	return view
}
