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
	menu
	worth []float64 // what the menu's steps read

	shifted  shiftedLayout
	distinct distinctLayout
	planner  planner
	grader   planGrader
	follower follower
	worths   Worths
	second   *kernel.Vectors // see scratch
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

// Sweep works out what a loaded turn is worth before its first roll, in len(out) lanes from the first on.
func (w *Workspace) Sweep(first int, out []float64) {
	for lane := 0; lane < len(out); lane += w.Width {
		w.Turn(&w.Menu, w.worth[first+lane:], out[lane:])
	}
}

// Extremes is [Workspace.Sweep] for dice that are not random. It gives what the worst roll is worth, which
// is all that a player can be sure of since no reroll need change it, or else what the best roll is worth.
func (w *Workspace) Extremes(worst bool, out []float64) {
	for first := 0; first < len(out); first += w.Width {
		w.Score(&w.Menu, w.worth[first:])
		values := w.Values()[:w.NumRolls*w.Width]
		for lane := range min(w.Width, len(out)-first) {
			extreme := values[lane]
			for at := lane; at < len(values); at += w.Width {
				if values[at] < extreme == worst {
					extreme = values[at]
				}
			}
			out[first+lane] = extreme
		}
	}
}

// rewind works back through a loaded turn, from its last roll to roll first. It calls visit when the
// vectors have what each hold is worth after that roll, or for the last roll what each roll is worth.
func (w *Workspace) rewind(first int, visit func(roll int)) {
	w.Score(&w.Menu, w.worth)
	for roll := w.Rolls; roll >= first; roll-- {
		if roll < w.Rolls-1 {
			w.Choose()
			w.Take(&w.Menu)
		}
		if roll < w.Rolls {
			w.Average()
		}
		visit(roll)
	}
}

// Valuer returns what each legal move in a position is worth. It is valid until the workspace is used again.
func (w *Workspace) Valuer(v Valuation, p engine.Position) func(engine.Move) float64 {
	state := p.Card.State()
	if p.Roll < state.Rules.Rolls() {
		w.load(v, []engine.State{state})
		w.rewind(p.Roll, func(int) {})
	}
	return func(m engine.Move) float64 {
		if b, scores := m.Box(); scores {
			return v.Ending(state, state.Score(p.Dice, b))
		}
		held, _ := m.Held()
		return w.Values()[w.Cup.Index(held)*w.Width]
	}
}

// Value returns what a state is worth before the first roll of its turn.
func (w *Workspace) Value(v Valuation, state engine.State) float64 {
	var value [1]float64
	w.load(v, []engine.State{state})
	w.Sweep(0, value[:])
	return value[0]
}

// resized returns a slice of n elements, in the same memory if there is room.
func resized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
