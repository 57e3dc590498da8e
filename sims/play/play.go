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

// Game is a game's record, together with the solver's cache and the bots that are needed to continue it.
type Game struct {
	*record.Game
	// WinFrom is the earliest turn in which the coach and the strategy "win" may play to win. Before it they play for
	// points, which spares a slow device the longest solves.
	WinFrom int
	// Impatient makes the computer use a simpler strategy rather than wait for a long solve. The caller should run that
	// solve in the background: see [Game.SolveAhead].
	Impatient bool
	// StandIn names the fallback strategy that made the computer's last move, if its own was not solved yet. Otherwise it is
	// "".
	StandIn string

	cache *solver.Cache
	bots  map[int]sims.Strategy // by seat
}

// DrawSeed returns a random seed. It is short enough to type, and small enough for a JSON number to hold exactly.
func DrawSeed() uint64 { return rand.Uint64N(1e12) }

// New prepares a recorded game for play, and checks its computer players. If the record does not say where the dice come
// from, the game gets a random seed.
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

// Seat adds a computer player. Its name is the strategy's label or, without one, is made from the strategy. For a bot or a
// cheat sheet, only the kind is recorded, and not the command or the file: see [strategy.IsExternal].
func Seat(players []record.Player, s strategy.Spec) []record.Player {
	p := record.Player{Name: s.Label, Strategy: s.String()}
	if strategy.IsExternal(s.Kind) {
		p.Strategy = s.Kind
	}
	name := strings.ToUpper(p.Strategy[:1]) + strings.ReplaceAll(p.Strategy[1:], ":", " ")
	if s.Kind == strategy.Obey {
		name = "Rules of thumb" // the rules themselves are too long for a name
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

// SeatBots assigns running bots and loaded cheat sheets, in order, to the seats with an external strategy. If the game has
// such seats, SeatBots must be called before play goes on.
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

// RollDice rolls the dice that are not held. With a seed, seat n gets the same dice as game n of a simulation with that
// seed.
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

// RollReal enters a roll of real dice. The caller may give either all the dice, or only those that were just rolled.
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

// RollAgain enters the next roll for a player who records rolls but not holds, and returns the hold that it assumed. It
// assumes the best hold that could lead to that roll, so that a review does not blame the player for a wrong guess.
//
// It never waits for a long solve. If the chances of winning are not solved yet, it picks the best hold for points. If those
// are not ready either, it records the hold as unknown and returns nil.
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

// TakeBack undoes the last thing that a person did, which is a move or the entry of real dice. It also undoes any later
// moves by the computer.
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
