package solver

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
)

// A reachTable has, for each state and every n, the best chance of n or more points to come. It is a
// target solved for all targets at once. Lanes run across -n, so that chances rise as they do with a total.
type reachTable struct {
	*space
	curves []curve // by state
}

// A curve is a window of chances in half the memory. It starts with a 0 and ends with a 1, and
// those stand for all chances that are negligibly close to them.
type curve struct {
	low     int
	chances []float32
}

// negligibleIn returns how close to 0 or 1 a chance must be to count as that. Early in a game, a finer
// limit takes a third more time and memory, and wins under one game more in 100,000.
func negligibleIn(s engine.State) float64 {
	if s.Open().Len() > 4 {
		return 1e-3
	}
	return 1e-4
}

// nothingToCome is the curve of a finished card.
var nothingToCome = curve{-1, []float32{0, 1}}

func (c curve) high() int { return c.low + len(c.chances) - 1 }

func (c curve) at(x int) float64 { return float64(c.chances[max(0, min(x-c.low, len(c.chances)-1))]) }

// copyTo fills out with the chances from x upward.
func (c curve) copyTo(out []float64, x int) {
	below := min(max(c.low-x, 0), len(out))
	clear(out[:below])
	out = out[below:]
	chances := c.chances[min(max(x-c.low, 0), len(c.chances)):]
	chances = chances[:min(len(chances), len(out))]
	for i, chance := range chances {
		out[i] = float64(chance)
	}
	for i := len(chances); i < len(out); i++ {
		out[i] = 1
	}
}

func (t *reachTable) curve(s engine.State) curve { return t.curves[t.number(s)] }

// solveReach cannot know its memory beforehand. But curves only grow toward the start of the game, so it
// refuses as soon as the layers so far show that it would pass the limit, which is early on.
func (s *Solution) solveReach(j job, space *space) (err error) {
	const pointsShare = 0.01
	if s.points, err = solvePoints(j.part(0, pointsShare), space, float64(s.card.Rules().UpperBonus())); err != nil {
		return err
	}
	t := &reachTable{space, make([]curve, space.size)}
	s.reach, s.serves = t, space.covers
	s.tableBytes += windowBytes * int64(space.size)
	for layer, blocks := range slices.Backward(space.layers) {
		var chances atomic.Int64
		err := space.layerJob(j.part(pointsShare, 1), layer).each(len(blocks), func(w *workspace, i int) error {
			chances.Add(int64(t.solveBlock(w, blocks[i], s.points)))
			return nil
		})
		if err != nil {
			return err
		}
		first, end := space.layerNumbers(layer)
		s.tableBytes += 4 * chances.Load()
		stillToCome := 4 * chances.Load() * int64(first-1) / int64(end-first)
		if err := j.fit(s.tableBytes + stillToCome); err != nil {
			return err
		}
	}
	return nil
}

// solveBlock returns how many chances it has stored.
func (t *reachTable) solveBlock(w *workspace, b block, points *pointsTable) int {
	first, end := t.numbers(b)
	curves := t.curves[first:end]
	if t.state(b, 0).Done() {
		for lane := range curves {
			curves[lane] = nothingToCome
		}
		return 0
	}
	w.build(t.menus, t.state(b, 0))
	w.chances = w.chances[:0]
	for lane := range curves {
		state := t.state(b, lane)
		chances := t.solveState(w, state, -int(points.expected(state)))
		start := len(w.chances)
		for _, chance := range chances.values {
			w.chances = append(w.chances, float32(chance))
		}
		curves[lane] = curve{chances.low, w.chances[start:]}
	}
	kept := slices.Clone(w.chances)
	for lane := range curves {
		n := len(curves[lane].chances)
		curves[lane].chances = kept[:n]
		kept = kept[n:]
	}
	return len(w.chances)
}

// solveState sweeps from a likely lane outward, until the chances are negligibly close to 0 and to 1.
// The window is only lent.
func (t *reachTable) solveState(w *workspace, state engine.State, likely int) window {
	negligible := negligibleIn(state)
	bounds := t.undecided(w, state)
	w.loadShifted(state, bounds, func(after engine.State, into []float64, low int) { t.curve(after).copyTo(into, low) })
	w.lent = slices.Grow(w.lent[:0], bounds.len())[:bounds.len()]
	chances := w.lent
	low := max(1, min(likely-bounds.low, len(chances)-1))
	end := low
	for end < len(chances) && (end == low || chances[end-1] < 1-negligible) {
		w.Turn(&w.Menu, w.worth[end:], chances[end:])
		end = min(end+w.Width, len(chances))
	}
	for low > 0 && chances[low] > negligible {
		low = max(low-w.Width, 0)
		w.Turn(&w.Menu, w.worth[low:], chances[low:])
	}
	// What is kept must not depend on the width of the kernel.
	for chances[low+1] <= negligible {
		low++
	}
	for chances[end-2] >= 1-negligible {
		end--
	}
	chances[low], chances[end-1] = 0, 1
	return window{bounds.low + low, chances[low:end]}
}

// undecided returns lanes from one where every way to end the turn has no chance, to one where all are certain.
func (t *reachTable) undecided(w *workspace, state engine.State) span {
	mostGain := 0
	for _, o := range w.offers {
		mostGain = max(mostGain, o.gain())
	}
	bounds := span{math.MaxInt, math.MinInt}
	for _, o := range w.exits {
		after := state.After(o.score())
		upperBonus := after.Total - o.gain()
		bounds.low = min(bounds.low, t.curve(after).low-mostGain-upperBonus)
		bounds.high = max(bounds.high, t.curve(after).high()-after.Total)
	}
	return bounds
}
