package play

// This file decides what to solve in each turn. A large game may not fit in memory at first, but it shrinks as boxes are
// filled, so play can start at once and advice follows later.

import (
	"context"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// Delay is the error for a game that is still too large to solve for some goal.
type Delay struct {
	// Turn is the first turn in which the game can be solved. It is 0 if that is unknown, or will never happen.
	Turn int
}

// Error says when advice will come.
func (d *Delay) Error() string {
	if d.Turn == 0 {
		return "this game is too large to solve within the memory limit, so there is no advice"
	}
	return fmt.Sprintf("this game is too large to solve within the memory limit yet, so advice will come from turn %d on", d.Turn)
}

// Timetable returns the first turns in which the game can be solved for points, and for the chance of winning.
func (g *Game) Timetable() solver.Timetable {
	t := g.cache.Timetable(g.Setup().Card.Rules(), len(g.Cards()))
	t.Win = max(t.Win, g.WinFrom)
	return t
}

func (g *Game) card() engine.Card {
	p, _ := g.Position()
	return p.Card
}

// delayUntil returns the delay until the given turn, or nil if the game has reached that turn.
func (g *Game) delayUntil(turn int) *Delay {
	switch state := g.card().State(); {
	case state.Filled.Len()+1 >= turn:
		return nil
	case turn > state.Rules.Boxes().Len():
		return &Delay{}
	}
	return &Delay{turn}
}

// CheckAdvice returns a [Delay] if no advice is possible yet, because even the table for points does not fit in memory. It
// solves nothing.
func (g *Game) CheckAdvice() error {
	if delay := g.delayUntil(g.Timetable().Points); delay != nil {
		return delay
	}
	return nil
}

// Goal returns what the coach and the strategy "win" play for in this turn. That is the chance of winning if there are
// opponents and the [Game.Timetable] allows it, and otherwise points.
func (g *Game) Goal() solver.Goal {
	if len(g.Opponents()) == 0 || g.delayUntil(g.Timetable().Win) != nil {
		return solver.Goal{}
	}
	return solver.Win(g.Opponents()...)
}

// IsReady reports whether this turn is already solved for a goal, or can be within seconds. The goal must be points (the
// zero Goal) or the result of [Game.Goal].
func (g *Game) IsReady(goal solver.Goal) bool {
	const mostOpenForWin = 8 // in a large game, solving for the win is quick with this many open boxes
	t := g.Timetable()
	isQuick := g.delayUntil(t.Quick) == nil
	if goal != (solver.Goal{}) {
		isQuick = !t.IsLarge() || g.card().State().Open().Len() <= mostOpenForWin
	}
	return g.CheckAdvice() == nil && (isQuick || g.cache.Has(g.card(), goal))
}

// Solve solves this turn for the [Game.Goal]. If there are opponents but the solution is only for points, win says when the
// chance of winning will be available. The error is a [Delay] if it is too early for any advice.
func (g *Game) Solve(ctx context.Context) (s *solver.Solution, win *Delay, err error) {
	if err := g.CheckAdvice(); err != nil {
		return nil, nil, err
	}
	if len(g.Opponents()) > 0 {
		win = g.delayUntil(g.Timetable().Win)
	}
	s, err = g.cache.Solve(ctx, g.card(), g.Goal())
	if isTooLarge(err) { // the exact endgame of two players can exceed the limit
		win = &Delay{}
		s, err = g.cache.Solve(ctx, g.card(), solver.Goal{})
	}
	return s, win, err
}

func isTooLarge(err error) bool {
	_, refused := errors.AsType[*memory.Error](err)
	return refused
}

// SolveAhead returns a function that solves what this round will need, so that advice comes without a wait. The function may
// run in another goroutine while the game goes on.
func (g *Game) SolveAhead() func(context.Context) {
	own, goal := g.card(), g.Goal()
	var forPoints []engine.Card
	if g.CheckAdvice() == nil && g.Timetable().IsLarge() {
		forPoints = append(append(forPoints, own), g.Opponents()...)
	}
	// Errors are ignored here. The call that later needs the solution gets the same error, and reports it.
	return func(ctx context.Context) {
		for _, card := range forPoints {
			_, _ = g.cache.Solve(ctx, card, solver.Goal{})
		}
		if goal != (solver.Goal{}) {
			_, _ = g.cache.Solve(ctx, own, goal)
		}
	}
}
