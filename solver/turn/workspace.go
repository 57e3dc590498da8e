// Package turn works out a single turn: what each roll may score, the best move for every roll, and how the
// turn ends. It is told what the states after the turn are worth, and knows nothing of goals.
//
// The solver's tables and the simulators are built on it. Most programs need only package solver.
package turn

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// Tolerance is the distance within which two values count as tied.
const Tolerance = 1e-9

// A Workspace is one goroutine's scratch memory for working out turns. It holds a vector of lanes for each
// set of dice, so it works on several states, or several totals, at once.
type Workspace struct {
	*kernel.Vectors
	setup
	stage stage // that the rolls were last scored by

	isShifted bool // whether the steps have been laid out for [Workspace.LoadShifted]
	shifted   shiftedLayout
	distinct  distinctLayout
	planner   planner
	grader    planGrader
	follower  follower
	worths    Worths
	second    *kernel.Vectors // see scratch
}

// WorkspaceBytes is about the memory that a workspace comes to take.
const WorkspaceBytes = 1 << 20

// New returns a workspace for a number of dice.
func New(cup engine.Cup) *Workspace { return &Workspace{Vectors: kernel.For(cup).NewVectors()} }

// NewCrew borrows a workspace for each worker of a job.
func NewCrew(cup engine.Cup) *parallel.Crew[Workspace] {
	return parallel.NewCrew(func() *Workspace { return Borrow(cup) })
}

// Dismiss gives a crew's workspaces back.
func Dismiss(crew *parallel.Crew[Workspace]) {
	for _, w := range crew.Workers() {
		w.Return()
	}
}

var pools [engine.MaxDice + 1]sync.Pool

// Borrow is [New] for a short while. It reuses a workspace that was given back with [Workspace.Return].
func Borrow(cup engine.Cup) *Workspace {
	if w, ok := pools[cup].Get().(*Workspace); ok {
		return w
	}
	return New(cup)
}

// Return gives a borrowed workspace back.
func (w *Workspace) Return() { pools[w.Cup].Put(w) }

// scratch returns a second set of vectors, for work beside the first.
func (w *Workspace) scratch() *kernel.Vectors {
	if w.second == nil {
		w.second = w.NewVectors()
	}
	return w.second
}

// Valuer returns what each legal move in a position is worth. It is valid until the workspace is used again.
func (w *Workspace) Valuer(v Valuation, p engine.Position) func(engine.Move) float64 {
	state := p.Card.State()
	if p.Roll < state.Rolls() {
		w.load(v, []engine.State{state})
		w.rewind(state, 0, p.Roll, nil)
	}
	return func(m engine.Move) float64 {
		if b, scores := m.Box(); scores {
			return v.Ending(state, p.Score(b))
		}
		held, _ := m.Held()
		return w.Values()[w.Cup.Index(held)*w.Width]
	}
}

// Value returns what a state is worth before the first roll of its turn.
func (w *Workspace) Value(v Valuation, state engine.State) float64 {
	var value [1]float64
	w.load(v, []engine.State{state})
	w.Sweep(value[:])
	return value[0]
}

// resized returns a slice of n elements, in the same memory if there is room.
func resized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
