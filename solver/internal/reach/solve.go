package reach

import (
	"cmp"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A worker solves one block at a time. Lanes of the kernel run across the knots of a curve.
type worker struct {
	*turn.Workspace
	table *Table

	// For the block at hand:
	fineness
	offers  []turn.Offer
	rows    []float64 // by offer
	lanes   []lane    // by rising expected points
	sources []source  // by offer, for the state at hand
	chances []float64
	knots   []float32 // of the solved lanes
}

// A lane is one state of a block.
type lane struct {
	place    int     // in the block
	expected float64 // points to come
	curve            // if it is solved
}

// A source is where an offer's worth comes from: the curve of the next state, moved by the points that it brings.
type source struct {
	curve
	gain int
}

// solveBlock solves only some lanes. They differ in little but the chance of the upper bonus, so a lane between
// two others is very nearly a mix of them.
func (w *worker) solveBlock(b states.Block) block {
	space := w.table.space
	first := space.State(b, 0)
	w.fineness = finenessOf(first.Open().Len())
	w.Build(w.table.points.Menus, first)
	w.offers, w.rows = w.LayOutOffers()

	w.lanes = w.lanes[:0]
	for place := range space.Lanes(b).Low {
		w.lanes = append(w.lanes, lane{place: place, expected: w.table.points.Value(space.State(b, place))})
	}
	slices.SortStableFunc(w.lanes, func(a, b lane) int { return cmp.Compare(a.expected, b.expected) })

	w.knots = w.knots[:0]
	widestGap := float64(w.spacing*float64(first.Rules.UpperBonus())) + turn.Tolerance
	solved := math.Inf(-1) // the expected points of the last lane that was solved
	low, high := math.MaxInt, math.MinInt
	for i := range w.lanes {
		l := &w.lanes[i]
		if i > 0 && i+1 < len(w.lanes) && w.lanes[i+1].expected-solved <= widestGap {
			continue
		}
		l.curve = w.solveState(space.State(b, l.place), int(l.expected))
		solved = l.expected
		low, high = min(low, l.low), max(high, l.high())
	}
	return w.interpolate(low, high)
}

// solveState sweeps outward from the expected points, until the chances are negligibly close to 0 and to 1.
func (w *worker) solveState(state engine.State, expected int) curve {
	w.sources = w.sources[:0]
	for _, o := range w.offers {
		after := state.After(o.Score())
		w.sources = append(w.sources, source{w.table.curve(after), after.Total})
	}
	low := (expected>>w.shift - turn.Lanes/2) << w.shift
	chances := w.chances[:0]
	for len(chances) == 0 || chances[len(chances)-1] > w.negligible {
		more := w.sweep(low + len(chances)<<w.shift)
		chances = append(chances, more[:]...)
	}
	for chances[0] < 1-w.negligible {
		low -= turn.Lanes << w.shift
		more := w.sweep(low)
		chances = slices.Insert(chances, 0, more[:]...)
	}
	w.chances = chances

	for chances[1] >= 1-w.negligible {
		chances = chances[1:]
		low += 1 << w.shift
	}
	start := len(w.knots)
	w.knots = append(w.knots, 1)
	// On average, a straight line between two knots misses the curve by a twelfth of its second difference.
	// Left alone, that would blur the curves a little more with every turn, so each knot makes up for it.
	miss := (1 - 1/float64(int(1)<<(2*w.shift))) / 12
	for i := 1; chances[i] > w.negligible; i++ {
		bend := (chances[i-1] - chances[i]) - (chances[i] - chances[i+1])
		w.knots = append(w.knots, float32(max(0, min(chances[i]-float64(miss*bend), 1))))
	}
	w.knots = append(w.knots, 0)
	return curve{low, w.shift, w.knots[start:]}
}

// sweep returns the chances at some neighbouring knots, from n points upward.
func (w *worker) sweep(n int) (chances [turn.Lanes]float64) {
	for i := range w.sources {
		s := &w.sources[i]
		s.sample((*[turn.Lanes]float64)(w.rows[i*turn.Lanes:]), n-s.gain, w.shift)
	}
	w.Sweep(0, chances[:])
	return chances
}

// interpolate gives every lane a curve from low to high points, mixed from the solved lanes on either side.
func (w *worker) interpolate(low, high int) block {
	length := (high-low)>>w.shift + 1
	knots := make([]float32, length*len(w.lanes))
	of := func(l *lane) []float32 { return knots[l.place*length:][:length] }
	last := 0
	for i := range w.lanes {
		above := &w.lanes[i]
		if above.knots == nil {
			continue
		}
		upper := of(above)
		start := (above.low - low) >> w.shift
		for k := range upper[:start] {
			upper[k] = 1
		}
		copy(upper[start:], above.knots)

		below := &w.lanes[last]
		for between := last + 1; between < i; between++ {
			l := &w.lanes[between]
			part := float32((l.expected - below.expected) / max(above.expected-below.expected, turn.Tolerance))
			mixed := of(l)
			for k, lower := range of(below) {
				mixed[k] = mix(lower, upper[k], part)
			}
		}
		last = i
	}
	return block{curve{low, w.shift, knots}, length}
}
