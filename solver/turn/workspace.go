// Package turn works out a single turn: what each roll may score, the best move for every roll, and how the
// turn ends. It is told what the states after the turn are worth, and knows nothing of goals.
//
// The solver's tables and the simulators are built on it. Most programs need only package solver.
//
// These terms are used throughout:
//   - A state is an [engine.State]. Its marks are the filled boxes, whether the Yahtzee box holds points, and any spare
//     rolls. States with the same marks have the same choice of boxes.
//   - A worth is a value in the units of the caller's goal, such as expected points or a chance.
//   - A vector is several worths that the processor works on at once. Each is in its own lane, and belongs to a
//     different state or total.
//   - An offer is one way to end the turn, such as 12 points in Fours.
//   - An exit is a state that the turn can lead to, ignoring its total. All offers in Chance share one exit.
//   - A menu lists the offers of every roll, as a sequence of steps that package kernel can run.
//   - A page holds the worths of all offers for one number of spare rolls left after the turn.
//   - A stage is the rolls of a turn that use the same menu and page. An official turn has just one.
//   - A sweep works backward from the last roll to the first, to find what the turn is worth.
//   - A plan has the move for every roll of one turn.
//
// Working out a turn takes three steps: [Workspace.Build] makes the menus, the caller loads the worths of the offers,
// and [Workspace.Sweep] sweeps. Methods that take a [Valuation] do all three.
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
	stage stage // the stage in which the rolls were last scored

	isShifted bool // whether the steps have been laid out for [Workspace.LoadShifted]
	shifted   shiftedLayout
	distinct  distinctLayout
	planner   planner
	grader    planGrader
	follower  follower
	worths    Worths
	second    *kernel.Vectors // see scratch
}

// WorkspaceBytes is roughly the memory of a workspace once its buffers have grown.
const WorkspaceBytes = 1 << 20

// New returns a workspace for a number of dice.
func New(cup engine.Cup) *Workspace { return &Workspace{Vectors: kernel.For(cup).NewVectors()} }

// NewCrew returns a crew that borrows a workspace for each worker. Call [Dismiss] when the work is done.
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

// Borrow is like [New], but reuses a workspace that was given back with [Workspace.Return] if there is one.
func Borrow(cup engine.Cup) *Workspace {
	if w, ok := pools[cup].Get().(*Workspace); ok {
		return w
	}
	return New(cup)
}

// Return gives a borrowed workspace back.
func (w *Workspace) Return() { pools[w.Cup].Put(w) }

// scratch returns a second set of vectors, for work that must not overwrite the first.
func (w *Workspace) scratch() *kernel.Vectors {
	if w.second == nil {
		w.second = w.NewVectors()
	}
	return w.second
}

// Valuer returns a function that gives the worth of each legal move in a position. The function is valid only until the
// workspace is used again.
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
