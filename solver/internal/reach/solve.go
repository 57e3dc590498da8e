package reach

import (
	"cmp"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A worker solves one block at a time. In its sweeps, each lane of a vector is a different knot of one curve.
type worker struct {
	*turn.Workspace
	table *Table

	// For the block at hand:
	fineness
	offers []turn.Offer
	spares states.Span
	lanes  [][]lane  // by spare rolls from the fewest up, and then by rising expected points
	knots  []float32 // of the solved lanes

	// For the state at hand:
	sources []source
	swept   []float64   // the result of the last sweep
	chances [][]float64 // by spare rolls from the fewest up
}

// A lane is one state of a block.
type lane struct {
	place    int     // its index in the block
	expected float64 // points to come
	curve            // empty if the lane is interpolated
}

// A source is where an offer's worth comes from: the curve of the next state, shifted by the offer's points.
type source struct {
	curve
	gain int
	row  *[turn.Lanes]float64
}

// solveBlock solves some of a block's lanes and interpolates the rest. Lanes differ mainly in the chance of the upper
// bonus, so a lane between two others is very nearly a weighted mean of them.
func (w *worker) solveBlock(b states.Block) {
	space := w.table.space
	first := space.State(b, 0)
	w.fineness = finenessOf(first.Open().Len())
	w.spares = space.Spares(b)
	w.BuildEach(w.table.points.Menus, first, w.spares.Low)
	w.offers = w.LayOutOffers()
	w.listLanes(b)

	w.knots = w.knots[:0]
	lanes := w.lanes[0]
	widestGap := float64(w.spacing*float64(first.Rules.UpperBonus())) + turn.Tolerance
	solved := math.Inf(-1) // the expected points of the last lane that was solved
	for i, l := range lanes {
		if i > 0 && i+1 < len(lanes) && lanes[i+1].expected-solved <= widestGap {
			continue
		}
		low := w.solveState(space.State(b, l.place), int(l.expected))
		for n, chances := range w.chances {
			w.lanes[n][i].curve = w.newCurve(low, chances)
		}
		solved = l.expected
	}
	for n, lanes := range w.lanes {
		*w.table.block(first.WithSpare(w.spares.Low + n)) = w.interpolate(lanes)
	}
}

// listLanes sorts a block's lanes by expected points. It uses the same order for every number of spare rolls.
func (w *worker) listLanes(b states.Block) {
	expected := func(place, n int) float64 {
		return w.table.points.Value(w.table.space.State(b, place).WithSpare(w.spares.Low + n))
	}
	w.lanes = slices.Grow(w.lanes[:0], w.spares.Len())[:w.spares.Len()]
	order := w.lanes[0][:0]
	for place := range w.table.space.Lanes(b).Low {
		order = append(order, lane{place: place, expected: expected(place, 0)})
	}
	slices.SortStableFunc(order, func(a, b lane) int { return cmp.Compare(a.expected, b.expected) })
	w.lanes[0] = order
	for n := 1; n < len(w.lanes); n++ {
		w.lanes[n] = w.lanes[n][:0]
		for _, l := range order {
			w.lanes[n] = append(w.lanes[n], lane{place: l.place, expected: expected(l.place, n)})
		}
	}
}

// solveState fills w.chances. It starts at the expected points and sweeps in both directions, until the chances are
// negligibly close to 0 and to 1. It returns the points that the first chance is for.
func (w *worker) solveState(state engine.State, expected int) (low int) {
	w.sources = w.sources[:0]
	for i, o := range w.offers {
		after := state.After(o.Score())
		for spare, row := range w.OfferRows(i) {
			w.sources = append(w.sources, source{w.table.curve(after.WithSpare(spare)), after.Total, (*[turn.Lanes]float64)(row)})
		}
	}
	w.chances = slices.Grow(w.chances[:0], w.spares.Len())[:w.spares.Len()]
	for n := range w.chances {
		w.chances[n] = w.chances[n][:0]
	}
	low = (expected>>w.shift - turn.Lanes/2) << w.shift
	for slices.ContainsFunc(w.chances, func(c []float64) bool { return len(c) == 0 || c[len(c)-1] > w.negligible }) {
		w.sweep(low+len(w.chances[0])<<w.shift, len(w.chances[0]))
	}
	for slices.ContainsFunc(w.chances, func(c []float64) bool { return c[0] < 1-w.negligible }) {
		low -= turn.Lanes << w.shift
		w.sweep(low, 0)
	}
	return low
}

// newCurve makes a curve from the chances, without those that are negligibly close to 0 or 1.
func (w *worker) newCurve(low int, chances []float64) curve {
	for chances[1] >= 1-w.negligible {
		chances = chances[1:]
		low += 1 << w.shift
	}
	start := len(w.knots)
	w.knots = append(w.knots, 1)
	// On average, linear interpolation between two knots misses the curve by a twelfth of its second difference. That
	// would blur the curves a little more with every turn, so each knot is moved to compensate.
	miss := (1 - 1/float64(int(1)<<(2*w.shift))) / 12
	for i := 1; chances[i] > w.negligible; i++ {
		bend := (chances[i-1] - chances[i]) - (chances[i] - chances[i+1])
		w.knots = append(w.knots, float32(max(0, min(chances[i]-float64(miss*bend), 1))))
	}
	w.knots = append(w.knots, 0)
	return curve{low, w.shift, w.knots[start:]}
}

// sweep works out the chances at [turn.Lanes] consecutive knots, from n points upward. It inserts them at index at of
// each list in w.chances.
func (w *worker) sweep(n, at int) {
	for i := range w.sources {
		s := &w.sources[i]
		s.sample(s.row, n-s.gain, w.shift)
	}
	w.swept = slices.Grow(w.swept[:0], len(w.chances)*turn.Lanes)[:len(w.chances)*turn.Lanes]
	for lane := 0; lane < turn.Lanes; lane += w.Width {
		w.SweepEach(lane, w.swept, turn.Lanes)
	}
	for i, chances := range w.chances {
		w.chances[i] = slices.Insert(chances, at, w.swept[i*turn.Lanes:][:turn.Lanes]...)
	}
}

// interpolate makes the block for some lanes. It extends the solved curves to cover the same points, and gives each
// other lane a weighted mean of the solved lanes on either side.
func (w *worker) interpolate(lanes []lane) block {
	low, high := math.MaxInt, math.MinInt
	for i := range lanes {
		if l := &lanes[i]; l.knots != nil {
			low, high = min(low, l.low), max(high, l.high())
		}
	}
	length := (high-low)>>w.shift + 1
	knots := make([]float32, length*len(lanes))
	of := func(l *lane) []float32 { return knots[l.place*length:][:length] }
	last := 0
	for i := range lanes {
		above := &lanes[i]
		if above.knots == nil {
			continue
		}
		upper := of(above)
		start := (above.low - low) >> w.shift
		for k := range upper[:start] {
			upper[k] = 1
		}
		copy(upper[start:], above.knots)

		below := &lanes[last]
		for between := last + 1; between < i; between++ {
			l := &lanes[between]
			part := float32(max(0, min((l.expected-below.expected)/max(above.expected-below.expected, turn.Tolerance), 1)))
			mixed := of(l)
			for k, lower := range of(below) {
				mixed[k] = mix(lower, upper[k], part)
			}
		}
		last = i
	}
	return block{curve{low, w.shift, knots}, length}
}
