// Package play runs a game for the terminal and the web page alike: it rolls the dice, and plays the
// computer's seats.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// Game is a game and what it takes to play on.
type Game struct {
	*record.Game
	// WinFrom is the earliest turn in which the coach and the strategy win may play to win. It is for a slow device.
	WinFrom int
	// Impatient keeps the computer from waiting for a long solve, which the caller runs by [Game.SolveAhead].
	Impatient bool
	// StandIn is the strategy that made the computer's last move because its own was not solved, if any.
	StandIn string

	cache *solver.Cache
	bots  map[int]sims.Strategy // by seat
}

// DrawSeed returns a seed that is short to type, and that every reader of JSON holds exactly.
func DrawSeed() uint64 { return rand.Uint64N(1e12) }

// New seats a game. If its record does not say where its dice come from, it gets a seed.
func New(g *record.Game, cache *solver.Cache) (*Game, error) {
	for _, p := range g.Setup().Players {
		if p.Strategy == "" || strategy.IsExternal(p.Strategy) {
			continue
		}
		spec, err := strategy.Parse(p.Strategy)
		if err == nil {
			err = spec.Obey.Check(g.Setup().Card.Rules())
		}
		if err != nil {
			return nil, fmt.Errorf("player %s: %w", p.Name, err)
		}
		if spec.Kind == strategy.Sheet {
			return nil, fmt.Errorf("player %s: a record never opens a file, so it has only the word %s", p.Name, strategy.Sheet)
		}
		if spec.Kind == strategy.Win && len(g.Cards()) == 1 {
			return nil, fmt.Errorf("player %s plays to win, and so needs an opponent", p.Name)
		}
	}
	if g.Setup().Source == record.UnstatedDice {
		g.SetDice(record.SeededDice, DrawSeed())
	}
	return &Game{Game: g, cache: cache, bots: map[int]sims.Strategy{}}, nil
}

// Seat adds a computer player, and names it after its strategy unless that has a label.
// The record keeps no bot's command and no sheet's file: see [strategy.IsExternal].
func Seat(players []record.Player, s strategy.Spec) []record.Player {
	p := record.Player{Name: s.Label, Strategy: s.String()}
	if strategy.IsExternal(s.Kind) {
		p.Strategy = s.Kind
	}
	name := strings.ToUpper(p.Strategy[:1]) + strings.ReplaceAll(p.Strategy[1:], ":", " ")
	if s.Kind == strategy.Obey {
		name = "Rules of thumb" // which are too long for a name
	}
	if p.Name == "" {
		p.Name = FreeName(players, name)
	}
	return append(players, p)
}

// FreeName returns the name, with a number after it if one of the players already has it.
func FreeName(players []record.Player, name string) string {
	free := name
	taken := func(p record.Player) bool { return strings.EqualFold(p.Name, free) }
	for n := 2; slices.ContainsFunc(players, taken); n++ {
		free = fmt.Sprint(name, " ", n)
	}
	return free
}

// SeatBots gives the seats with an external strategy their programs or sheets, in order. A game that has
// such seats cannot go on without this.
func (g *Game) SeatBots(bots []sims.Strategy) error {
	for seat, p := range g.Setup().Players {
		if !strategy.IsExternal(p.Strategy) {
			continue
		}
		if len(bots) == 0 {
			return fmt.Errorf("%s is a %s, and a record never starts one: add --against %s", p.Name, p.Strategy, strategy.Form(p.Strategy))
		}
		g.bots[seat] = bots[0]
		bots = bots[1:]
	}
	return nil
}

// ComputersTurn reports whether the computer plays the seat whose turn it is.
func (g *Game) ComputersTurn() bool { return g.Setup().Players[g.Seat()].Strategy != "" }

// NeedsRealDice reports whether the next roll must be made with real dice.
func (g *Game) NeedsRealDice() bool {
	return g.Setup().Source == record.RealDice && !g.ComputersTurn()
}

// RollDice rolls the dice that are not held. With a seed, a seat has the dice of the simulated game
// with its number.
func (g *Game) RollDice() error {
	p, rolled := g.Position()
	if rolled {
		return errors.New("the dice are already rolled")
	}
	seed := g.Setup().Seed
	if g.Setup().Source != record.SeededDice {
		seed = rand.Uint64()
	}
	return g.Roll(sims.NewStream(p.Card.Rules(), seed).Roll(uint64(g.Seat()), p.Card.State().Filled.Len(), p.Roll+1, p.Dice))
}

// RollReal enters a roll of real dice: the new ones, or all of them.
func (g *Game) RollReal(dice engine.Dice) error {
	p, _ := g.Position()
	cup := p.Card.Rules().Cup()
	missing := cup.Len() - p.Dice.Len()
	if dice.Len() == missing {
		for _, face := range p.Dice.Faces() {
			dice = dice.With(face)
		}
	} else if dice.Len() != cup.Len() && missing < cup.Len() {
		return fmt.Errorf("dice %s: give the %d that were rolled, or all %s", dice, missing, cup)
	}
	return g.Roll(dice)
}

// RollAgain enters the next roll for someone who notes only their rolls, and returns the hold that it plays.
// Of the holds that can lead to that roll it takes the best, so that a review blames nobody for a guess.
// It never waits: until the chances of winning are solved, points decide, and without those the hold stays unknown.
func (g *Game) RollAgain(ctx context.Context, next engine.Dice) (*engine.Move, error) {
	p, _ := g.Position()
	goal := g.Goal()
	if !g.cache.Has(p.Card, goal) {
		goal = solver.Goal{}
	}
	switch err := p.Card.Rules().Cup().CheckRoll(next); {
	case err != nil:
		return nil, err
	case p.Roll == p.Card.State().Rolls():
		return nil, errors.New("that was the last roll: fill a box")
	case !g.IsReady(goal):
		return nil, g.Game.RollAgain(next)
	}
	solution, err := g.cache.Solve(ctx, p.Card, goal)
	if err != nil {
		return nil, err
	}
	choices, err := solution.Advise(p)
	if err != nil {
		return nil, err
	}
	hold := choices[slices.IndexFunc(choices, func(c solver.Choice) bool {
		held, holds := c.Move.Held()
		return holds && next.Contains(held)
	})].Move
	return &hold, cmp.Or(g.Play(hold), g.Roll(next))
}

// CanTakeBack reports whether any person has moved, or has entered real dice.
func (g *Game) CanTakeBack() bool {
	for seat, p := range g.Setup().Players {
		if p.Strategy == "" && (len(g.Decisions(seat)) > 0 || len(g.History(seat)) > 1) {
			return true
		}
	}
	_, rolled := g.Position()
	return rolled && g.NeedsRealDice()
}

// TakeBack undoes the last thing that a person did: enter real dice, or move. The computer's moves since go too.
func (g *Game) TakeBack() error {
	if !g.CanTakeBack() {
		return errors.New("there is no move to undo")
	}
	if g.NeedsRealDice() && g.UndoRoll() {
		return nil
	}
	g.Undo()
	for g.ComputersTurn() {
		g.Undo()
	}
	return nil
}
