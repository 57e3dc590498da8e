package play

// This file decides what is solved in which turn, so that a large game can be played before it fits in memory.

import (
	"context"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// Delay says that the game is too large to solve for some goal in this turn.
type Delay struct {
	// Turn is the one from which on it will be solved. It is 0 if that is not known, or never.
	Turn int
}

// Error says when advice will come.
func (d *Delay) Error() string {
	if d.Turn == 0 {
		return "this game is too large to solve within the memory limit, so there is no advice"
	}
	return fmt.Sprintf("this game is too large to solve within the memory limit yet, so advice will come from turn %d on", d.Turn)
}

// Timetable returns the turns from which on the game is solved, for points and for the win.
func (g *Game) Timetable() solver.Timetable {
	t := g.cache.Timetable(g.Setup().Card.Rules(), len(g.Cards()))
	t.Win = max(t.Win, g.WinFrom)
	return t
}

func (g *Game) card() engine.Card {
	p, _ := g.Position()
	return p.Card
}

// delayUntil returns nil if a turn has come.
func (g *Game) delayUntil(turn int) *Delay {
	switch state := g.card().State(); {
	case state.Filled.Len()+1 >= turn:
		return nil
	case turn > state.Rules.Boxes().Len():
		return &Delay{}
	}
	return &Delay{turn}
}

// CheckAdvice returns a [Delay] while not even the table for points fits in memory. It solves nothing.
func (g *Game) CheckAdvice() error {
	if delay := g.delayUntil(g.Timetable().Points); delay != nil {
		return delay
	}
	return nil
}

// Goal returns what the coach and the strategy win play for in this turn. Against others that is the win, once
// the [Game.Timetable] allows it.
func (g *Game) Goal() solver.Goal {
	if len(g.Opponents()) == 0 || g.delayUntil(g.Timetable().Win) != nil {
		return solver.Goal{}
	}
	return solver.Win(g.Opponents()...)
}

// IsReady reports whether this turn is solved for points or for the [Game.Goal], or can be within seconds.
func (g *Game) IsReady(goal solver.Goal) bool {
	const mostOpenForWin = 8 // in a large game
	t := g.Timetable()
	isQuick := g.delayUntil(t.Quick) == nil
	if goal != (solver.Goal{}) {
		isQuick = !t.IsLarge() || g.card().State().Open().Len() <= mostOpenForWin
	}
	return g.CheckAdvice() == nil && (isQuick || g.cache.Has(g.card(), goal))
}

// Solve returns the best play in this turn. If that is for points although there are opponents, it also returns
// the delay of the win. The error is a [Delay] if it is too early for any advice.
func (g *Game) Solve(ctx context.Context) (s *solver.Solution, win *Delay, err error) {
	if err := g.CheckAdvice(); err != nil {
		return nil, nil, err
	}
	if len(g.Opponents()) > 0 {
		win = g.delayUntil(g.Timetable().Win)
	}
	s, err = g.cache.Solve(ctx, g.card(), g.Goal())
	if isTooLarge(err) { // as an exact endgame can be
		win = &Delay{}
		s, err = g.cache.Solve(ctx, g.card(), solver.Goal{})
	}
	return s, win, err
}

func isTooLarge(err error) bool {
	_, refused := errors.AsType[*memory.Error](err)
	return refused
}

// SolveAhead returns the work that spares this round the wait for advice. It may run while the game goes on.
func (g *Game) SolveAhead() func(context.Context) {
	own, goal := g.card(), g.Goal()
	var forPoints []engine.Card
	if g.CheckAdvice() == nil && g.Timetable().IsLarge() {
		forPoints = append(append(forPoints, own), g.Opponents()...)
	}
	// Whoever needs a solution will report any error.
	return func(ctx context.Context) {
		for _, card := range forPoints {
			_, _ = g.cache.Solve(ctx, card, solver.Goal{})
		}
		if goal != (solver.Goal{}) {
			_, _ = g.cache.Solve(ctx, own, goal)
		}
	}
}
