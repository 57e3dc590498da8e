package solver

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A turn is one worker's space for working out turns on the kernel.
type workspace struct {
	kernel.Vectors
	menu
	worth []float64 // what the menu's steps read

	second    kernel.Vectors // see scratch
	rankMenu  kernel.Menu
	rankWorth []float64
	planned   []engine.State
	plans     []Plan
}

func newWorkspace() *workspace {
	return &workspace{Vectors: kernel.Best.NewVectors(), worth: make([]float64, numExits*exitStride)}
}

// turns lends out space for work outside a job.
var workspaces = sync.Pool{New: func() any { return newWorkspace() }}

// Kernel names the routines that this processor runs: "avx512", "avx2", "neon" or "go".
func Kernel() string { return kernel.Best.Name }

// scratch returns a second table, for work beside the first.
func (w *workspace) scratch() kernel.Vectors {
	if w.second.Kernel == nil {
		w.second = w.NewVectors()
	}
	return w.second
}

// sweep works out the turn's worth for lanes 0 to len(out)-1.
func (w *workspace) sweep(out []float64) {
	for lane := 0; lane < len(out); lane += w.Width {
		w.Turn(&w.Menu, w.worth[lane:], out[lane:])
	}
}

// reserve makes room for n worths, of which the last stride are the 0 of noExit.
func (w *workspace) reserve(n, stride int) {
	w.worth = slices.Grow(w.worth[:0], n)[:n]
	clear(w.worth[n-stride:])
}

// An outlook says what the states after a turn are worth.
type valuation struct {
	// worth values a state at the start of a turn.
	worth func(engine.State) float64
	// additive is whether worth leaves out the points so far, so that each point scored adds one.
	// Otherwise worth looks at the total.
	additive bool
}

// ending returns what it is worth to end a turn with this score.
func (o valuation) ending(s engine.State, score engine.Score) float64 {
	if o.additive {
		return o.worth(s.After(score)) + float64(score.Points+score.Bonus)
	}
	return o.worth(s.After(score))
}

// together returns how many of the first states fit in one vector: they must share a block.
func (w *workspace) together(states []engine.State) int {
	n := 1
	for n < min(w.Width, len(states)) && states[n].Marks == states[0].Marks && states[n].Rules == states[0].Rules {
		n++
	}
	return n
}

// load sets up the turn with one lane for each of the states, which fit together.
func (w *workspace) load(o valuation, states []engine.State) {
	w.build(states[0])
	if o.additive {
		w.reserve(numExits*exitStride, exitStride)
		for _, score := range w.exits {
			lanes := w.worth[exitOf(score)*exitStride:]
			for lane, s := range states {
				lanes[lane] = o.worth(s.After(score))
			}
		}
		return
	}
	w.reserve(len(w.Steps)*w.Width, 0)
	clear(w.worth)
	for step, score := range w.scores {
		w.Steps[step].At, w.Steps[step].Add = int32(step*w.Width), 0
		for lane, s := range states {
			if !s.Filled.Has(score.Box) {
				w.worth[step*w.Width+lane] = o.worth(s.After(score))
			}
		}
	}
}

// rewind works back through a loaded turn. For rolls 3, 2 and 1 it calls visit when the table has
// what each hold is worth after that roll, or for roll 3 what each roll is worth. It stops after
// roll first.
func (w *workspace) rewind(first int, visit func(roll int)) {
	w.Score(&w.Menu, w.worth)
	for roll := engine.LastRoll; roll >= first; roll-- {
		if roll < engine.LastRoll-1 {
			w.Choose()
		}
		if roll < engine.LastRoll {
			w.Average()
		}
		visit(roll)
	}
}
