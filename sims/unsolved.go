package sims

import (
	"errors"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// An unsolved strategy knows how large its tables will be. A run solves them once it knows that everything fits. Equal
// strategies share their tables.
type unsolved interface {
	Memory(engine.Card) int64
	solve(*run, solver.Options) (Strategy, error)
}

// Best returns the strategy that plays best for the expected score or a target, as [solver.Optimal] does. Each run
// solves it, counting that work in the run's memory limit and progress. Calling its Move directly returns an error.
func Best(goal solver.Goal) Strategy { return best{goal: goal} }

// Win is like [Best], for a [solver.Winner]. It plays only in a [Match].
func Win() Strategy { return win{} }

type onlyInARun struct{}

func (onlyInARun) Move(engine.Position, uint64) (engine.Move, error) {
	return engine.Move{}, errors.New("this strategy plays only in a run of Simulate, Compare or Match: for single moves, use solver.Optimal or solver.NewWinner")
}

type best struct {
	onlyInARun
	goal solver.Goal
}

func (b best) Memory(card engine.Card) int64 { return solver.OptimalMemory(card, b.goal) }

func (b best) solve(r *run, o solver.Options) (Strategy, error) {
	if b.goal == (solver.Goal{}) {
		return r.Cache.Optimal(r.ctx, r.Card) // which a comparison grades by too
	}
	return solver.Optimal(r.ctx, r.Card, b.goal, o)
}

type win struct{ onlyInARun }

func (win) Memory(card engine.Card) int64 { return solver.WinnerMemory(card) }

func (win) solve(r *run, o solver.Options) (Strategy, error) {
	return solver.NewWinner(r.ctx, r.Card, o)
}
