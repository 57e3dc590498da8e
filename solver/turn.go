package solver

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A workspace is one worker's memory for working out turns on the kernel.
type workspace struct {
	kernel.Vectors
	menu
	worth []float64 // what the menu's steps read

	// For loadShifted:
	stride int           // of the exits' rows in worth
	shifts [numExits]int // by exit: the most that any offer adds to the exit's own

	second    kernel.Vectors // see scratch
	rankMenu  kernel.Menu
	rankWorth []float64
	planned   []engine.State
	plans     []TurnPlan
	sums      [mostLanes]laneSum
	leaving   [engine.NumBoxes][]transition
	listed    []transition
	lent      []float64 // one state's chances
	chances   []float32 // those of a block of a reachTable
}

func newWorkspace() *workspace {
	return &workspace{Vectors: kernel.Best.NewVectors(), worth: make([]float64, numExits*exitStride)}
}

// workspaces lends them out for work outside a job.
var workspaces = sync.Pool{New: func() any { return newWorkspace() }}

// Kernel names the routines that this processor runs: "avx512", "avx2", "neon" or "go".
func Kernel() string { return kernel.Best.Name }

// scratch returns a second set of vectors, for work beside the first.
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

// loadWindows sets up a turn across a span of totals, from the windows of the states after it.
// The menu must be built for the state, whose total must be 0.
func (w *workspace) loadWindows(state engine.State, totals span, next func(engine.State) window) {
	w.loadShifted(state, totals, func(after engine.State, into []float64, low int) { next(after).copyTo(into, low) })
}

// loadShifted sets up a turn whose lanes run across a span of totals. Each way to end the turn reads the
// worths of its next state, which fill writes from a total upward, shifted by the points that it brings.
func (w *workspace) loadShifted(state engine.State, totals span, fill func(after engine.State, into []float64, low int)) {
	if totals.len() > w.lanes {
		w.layOutSteps(totals.len() + totals.len()/4)
	}
	for _, o := range w.exits {
		after := state.After(o.score())
		fill(after, w.worth[int(o.exit)*w.stride:][:totals.len()+w.shifts[o.exit]], totals.low+after.Total)
	}
}

// layOutSteps points the menu's steps at a row of worths for each exit. That serves all states of its block
// that have no more lanes.
func (w *workspace) layOutSteps(lanes int) {
	var least [numExits]int // the gain of each exit's own offer
	for _, o := range w.exits {
		least[o.exit] = o.gain()
	}
	clear(w.shifts[:])
	for _, o := range w.offers {
		w.shifts[o.exit] = max(w.shifts[o.exit], o.gain()-least[o.exit])
	}
	w.lanes = lanes
	w.stride = slices.Max(w.shifts[:]) + lanes + w.Width
	w.reserve(numExits*w.stride, w.stride)
	for step, o := range w.offers {
		w.Steps[step].At = int32(int(o.exit)*w.stride + o.gain() - least[o.exit])
		w.Steps[step].Add = 0
	}
}

// A valuation says what the states after a turn are worth.
type valuation struct {
	menus *menuCache
	// worth values a state at the start of a turn.
	worth func(engine.State) float64
	// additive is whether worth leaves out the points so far, so that each point scored adds one.
	// Otherwise worth looks at the total.
	additive bool
}

// ending returns what it is worth to end a turn with this score.
func (v valuation) ending(s engine.State, score engine.Score) float64 {
	if v.additive {
		return v.worth(s.After(score)) + float64(score.Points+score.Bonus)
	}
	return v.worth(s.After(score))
}

// together returns how many of the first states fit in one vector: they must share a block.
func (w *workspace) together(states []engine.State) int {
	n := 1
	for n < min(w.Width, len(states)) && states[n].Marks == states[0].Marks && states[n].Rules == states[0].Rules {
		n++
	}
	return n
}

// load sets up a turn with one lane for each of the states, which fit together.
func (w *workspace) load(v valuation, states []engine.State) {
	w.build(v.menus, states[0])
	if !v.additive {
		w.loadEach(len(states), func(lane int, score engine.Score) float64 { return v.worth(states[lane].After(score)) })
		return
	}
	w.reserve(numExits*exitStride, exitStride)
	for _, o := range w.exits {
		lanes := w.worth[int(o.exit)*exitStride:]
		for lane, s := range states {
			lanes[lane] = v.worth(s.After(o.score()))
		}
	}
}

// loadEach gives each step of the built menu a worth of its own in each lane.
func (w *workspace) loadEach(lanes int, worth func(lane int, score engine.Score) float64) {
	w.reserve(len(w.Steps)*w.Width, 0)
	clear(w.worth)
	for step, o := range w.offers {
		w.Steps[step].At = int32(step * w.Width)
		w.Steps[step].Add = 0
		if o.exit == noExit {
			continue
		}
		for lane := range lanes {
			w.worth[step*w.Width+lane] = worth(lane, o.score())
		}
	}
}

// rewind works back through a loaded turn, from its last roll to roll first. It calls visit when the
// vectors have what each hold is worth after that roll, or for the last roll what each roll is worth.
func (w *workspace) rewind(first int, visit func(roll int)) {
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
