// Package table runs a game for the terminal and the web page alike: it rolls the dice, plays the
// computer's seats, and coaches the others.
package table

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/strategy"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Table is a game and what it takes to play on.
type Table struct {
	*engine.Game
	cache *solver.Cache
	bots  map[int]sims.Strategy // by seat
}

// DrawSeed returns a seed that is short to type, and that every reader of JSON holds exactly.
func DrawSeed() uint64 { return rand.Uint64N(1e12) }

// New seats a game. If its record does not say where its dice come from, it gets a seed.
func New(g *engine.Game, cache *solver.Cache) (*Table, error) {
	for _, p := range g.Setup().Players {
		if p.Strategy == "" || p.Strategy == strategy.Bot {
			continue
		}
		spec, err := strategy.Parse(p.Strategy)
		if err == nil {
			err = spec.Obey.Check(g.Setup().Card.Rules())
		}
		if err != nil {
			return nil, fmt.Errorf("player %s: %w", p.Name, err)
		}
		if spec.Kind == strategy.Win && len(g.Cards()) == 1 {
			return nil, fmt.Errorf("player %s plays to win, and so needs an opponent", p.Name)
		}
	}
	if g.Setup().Source == engine.UnstatedDice {
		g.SetDice(engine.SeededDice, DrawSeed())
	}
	return &Table{g, cache, map[int]sims.Strategy{}}, nil
}

// Seat adds a computer player, and names it after its strategy unless that has a label.
// The record keeps no bot's command, so that opening a record can never run one.
func Seat(players []engine.Player, s strategy.Spec) []engine.Player {
	p := engine.Player{Name: s.Label, Strategy: s.String()}
	if s.Kind == strategy.Bot {
		p.Strategy = strategy.Bot
	}
	name := report.Capital(strings.ReplaceAll(p.Strategy, ":", " "))
	if s.Kind == strategy.Obey {
		name = "Rules of thumb" // which are too long for a name
	}
	if p.Name == "" {
		p.Name = FreeName(players, name)
	}
	return append(players, p)
}

// FreeName returns the name, with a number after it if one of the players already has it.
func FreeName(players []engine.Player, name string) string {
	free := name
	taken := func(p engine.Player) bool { return strings.EqualFold(p.Name, free) }
	for n := 2; slices.ContainsFunc(players, taken); n++ {
		free = fmt.Sprint(name, " ", n)
	}
	return free
}

// SeatBots gives the seats whose strategy is "bot" their running programs, in order. A game that has
// such seats cannot go on without this.
func (t *Table) SeatBots(bots []sims.Strategy) error {
	for seat, p := range t.Setup().Players {
		if p.Strategy != strategy.Bot {
			continue
		}
		if len(bots) == 0 {
			return fmt.Errorf("%s is a bot, and a record never starts one: add --against with bot: and its command", p.Name)
		}
		t.bots[seat] = bots[0]
		bots = bots[1:]
	}
	return nil
}

// ComputersTurn reports whether the computer plays the seat whose turn it is.
func (t *Table) ComputersTurn() bool { return t.Setup().Players[t.Seat()].Strategy != "" }

// NeedsRealDice reports whether the next roll must be made at a real table.
func (t *Table) NeedsRealDice() bool {
	return t.Setup().Source == engine.RealDice && !t.ComputersTurn()
}

// RollDice rolls the dice that are not held. With a seed, a seat has the dice of the simulated game
// with its number.
func (t *Table) RollDice() error {
	p, rolled := t.Position()
	if rolled {
		return errors.New("the dice are already rolled")
	}
	seed := t.Setup().Seed
	if t.Setup().Source != engine.SeededDice {
		seed = rand.Uint64()
	}
	return t.Roll(sims.NewStream(seed).Roll(uint64(t.Seat()), p.Card.State().Filled.Len(), p.Roll+1, p.Dice))
}

// RollReal enters what was rolled at a real table: the new dice, or all five.
func (t *Table) RollReal(dice engine.Dice) error {
	p, _ := t.Position()
	missing := 5 - p.Dice.Len()
	if dice.Len() == missing {
		for _, face := range p.Dice.Faces() {
			dice = dice.With(face)
		}
	} else if dice.Len() != 5 && missing < 5 {
		return fmt.Errorf("dice %s: give the %d that were rolled, or all five", dice, missing)
	}
	return t.Roll(dice)
}

// HoldFor plays a hold that can lead to the next roll, for someone who notes only their rolls.
// Of those holds it takes the best for points, so that a review blames nobody for a guess.
func (t *Table) HoldFor(ctx context.Context, next engine.Dice) (engine.Move, error) {
	p, _ := t.Position()
	advice, err := Advise(ctx, t.cache, p, solver.Goal{})
	if err != nil {
		return engine.Move{}, err
	}
	for _, choice := range advice.Choices {
		held, holds := choice.Move.Held()
		if holds && next.Contains(held) {
			return choice.Move, t.Play(choice.Move)
		}
	}
	return engine.Move{}, errors.New("that was the last roll: fill a box")
}

// CanTakeBack reports whether any person has moved, or has entered real dice.
func (t *Table) CanTakeBack() bool {
	for seat, p := range t.Setup().Players {
		if p.Strategy == "" && (len(t.Decisions(seat)) > 0 || len(t.History(seat)) > 1) {
			return true
		}
	}
	_, rolled := t.Position()
	return rolled && t.NeedsRealDice()
}

// TakeBack undoes the last thing that a person did: enter real dice, or move. The computer's moves since go too.
func (t *Table) TakeBack() error {
	if !t.CanTakeBack() {
		return errors.New("there is no move to undo")
	}
	if t.NeedsRealDice() && t.UndoRoll() {
		return nil
	}
	t.Undo()
	for t.ComputersTurn() {
		t.Undo()
	}
	return nil
}
