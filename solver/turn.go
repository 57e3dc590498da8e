package solver

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A turn is one worker's space for working out turns on the kernel.
type turn struct {
	kernel.Table
	menu
	worth []float64 // what the menu's steps read

	second    kernel.Table // see scratch
	rankMenu  kernel.Menu
	rankWorth []float64
	planned   []engine.State
	plans     []Plan
}

func newTurn() *turn {
	return &turn{Table: kernel.Best.NewTable(), worth: make([]float64, numExits*exitStride)}
}

// turns lends out space for work outside a job.
var turns = sync.Pool{New: func() any { return newTurn() }}

// Kernel names the routines that this processor runs: "avx512", "avx2", "neon" or "go".
func Kernel() string { return kernel.Best.Name }

// scratch returns a second table, for work beside the first.
func (t *turn) scratch() kernel.Table {
	if t.second.Kernel == nil {
		t.second = t.NewTable()
	}
	return t.second
}

// sweep works out the turn's worth for lanes 0 to len(out)-1.
func (t *turn) sweep(out []float64) {
	for lane := 0; lane < len(out); lane += t.Width {
		t.Turn(&t.Menu, t.worth[lane:], out[lane:])
	}
}

// reserve makes room for n worths, of which the last stride are the 0 of noExit.
func (t *turn) reserve(n, stride int) {
	t.worth = slices.Grow(t.worth[:0], n)[:n]
	clear(t.worth[n-stride:])
}

// An outlook says what the states after a turn are worth.
type outlook struct {
	// worth values a state at the start of a turn.
	worth func(engine.State) float64
	// additive is whether worth leaves out the points so far, so that each point scored adds one.
	// Otherwise worth looks at the total.
	additive bool
}

// ending returns what it is worth to end a turn with this score.
func (o outlook) ending(s engine.State, score engine.Score) float64 {
	if o.additive {
		return o.worth(s.After(score)) + float64(score.Points+score.Bonus)
	}
	return o.worth(s.After(score))
}

// together returns how many of the first states fit in one vector: they must share a block.
func (t *turn) together(states []engine.State) int {
	n := 1
	for n < min(t.Width, len(states)) && states[n].Marks == states[0].Marks && states[n].Rules == states[0].Rules {
		n++
	}
	return n
}

// load sets up the turn with one lane for each of the states, which fit together.
func (t *turn) load(o outlook, states []engine.State) {
	t.build(states[0])
	if o.additive {
		t.reserve(numExits*exitStride, exitStride)
		for _, score := range t.exits {
			lanes := t.worth[exitOf(score)*exitStride:]
			for lane, s := range states {
				lanes[lane] = o.worth(s.After(score))
			}
		}
		return
	}
	t.reserve(len(t.Steps)*t.Width, 0)
	clear(t.worth)
	for step, score := range t.scores {
		t.Steps[step].At, t.Steps[step].Add = int32(step*t.Width), 0
		for lane, s := range states {
			if !s.Filled.Has(score.Box) {
				t.worth[step*t.Width+lane] = o.worth(s.After(score))
			}
		}
	}
}

// rewind works back through a loaded turn. For rolls 3, 2 and 1 it calls visit when the table has
// what each hold is worth after that roll, or for roll 3 what each roll is worth. It stops after
// roll first.
func (t *turn) rewind(first int, visit func(roll int)) {
	t.Score(&t.Menu, t.worth)
	for roll := engine.LastRoll; roll >= first; roll-- {
		if roll < engine.LastRoll-1 {
			t.Choose()
		}
		if roll < engine.LastRoll {
			t.Average()
		}
		visit(roll)
	}
}
