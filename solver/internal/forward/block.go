package forward

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A block has the chances of the states in one [states.Block], leaving out those that the planner never reaches.
type block struct {
	states   []engine.State
	arrivals []arrival // by state
	chances  []float64
	leaving  [engine.NumBoxes][]turn.Ending // by box; each Lane is an index into states
	boxes    [engine.NumBoxes]BoxStats      // what its turns add to the statistics
}

// An arrival is how likely one state is, with each total and each number of Yahtzees.
type arrival struct {
	low, first, end int // the lowest total, and the range in block.chances, padded to whole vectors
	yahtzees        YahtzeeCounts
}

func (b *block) window(i int) states.Window {
	a := &b.arrivals[i]
	return states.Window{Low: a.low, Values: b.chances[a.first:a.end]}
}

// A laneSum adds up the chances that arrive at one state of a block. It has a vector of padding after its last total.
type laneSum struct {
	states.Window
	yahtzees YahtzeeCounts
}

// A worker takes one block at a time.
type worker struct {
	*turn.Workspace
	*Pass
	sums    []laneSum
	chances []float64
	leaving [engine.NumBoxes][]turn.Ending
}

// arrive works out the chances of a block's states, from the endings of the previous layer.
func (w *worker) arrive(b states.Block) *block {
	sums := slices.Grow(w.sums[:0], w.space.Count(b))[:w.space.Count(b)]
	w.sums = sums
	for lane := range sums {
		totals := w.space.Totals(b, lane%len(w.space.Lanes(b).Low))
		room := totals.Len() + kernel.MaxWidth
		zeros := slices.Grow(sums[lane].Values[:0], room)[:room]
		clear(zeros)
		sums[lane] = laneSum{Window: states.Window{Low: totals.Low, Values: zeros}}
	}
	if b == w.space.Start.Marks {
		sums[0].Values[0] = 1
		sums[0].yahtzees[0] = 1
	}
	for box := range (b.Filled &^ w.space.Start.Filled).All() {
		earlier := states.Block{Filled: b.Filled &^ (1 << box), Fifty: b.Fifty && box != engine.Yahtzee}
		if from := w.before[w.space.Key(earlier)]; from != nil {
			w.fetch(sums, b, from, box)
		}
	}
	return w.keep(sums, b)
}

// fetch adds to sums the chances of moving from an earlier block to b by filling a box.
func (w *worker) fetch(sums []laneSum, b states.Block, from *block, box engine.Box) {
	for _, e := range from.leaving[box] {
		after := from.states[e.Lane].After(e.Score())
		if after.Fifty != b.Fifty {
			continue
		}
		sum := &sums[w.space.Place(after)]
		chances := from.window(int(e.Lane))
		w.AddScaled(sum.Values[chances.Low+after.Total-sum.Low:], e.Chance, chances.Values)
		sum.yahtzees.add(&from.arrivals[e.Lane].yahtzees, e.Chance, e.Yahtzee)
	}
}

// keep copies the sums into a new block. It drops the totals and states with a chance of 0, which are most of them.
func (w *worker) keep(sums []laneSum, b states.Block) *block {
	kept := &block{states: make([]engine.State, 0, len(sums)), arrivals: make([]arrival, 0, len(sums))}
	w.chances = w.chances[:0]
	for lane, sum := range sums {
		chances := sum.Trimmed()
		if len(chances.Values) == 0 {
			continue
		}
		first := len(w.chances)
		vectors := (len(chances.Values) + kernel.MaxWidth - 1) / kernel.MaxWidth
		w.chances = append(w.chances, chances.Values[:vectors*kernel.MaxWidth]...)
		kept.states = append(kept.states, w.space.StateAt(b, lane))
		kept.arrivals = append(kept.arrivals, arrival{chances.Low, first, len(w.chances), sum.yahtzees})
	}
	kept.chances = slices.Clone(w.chances)
	return kept
}

// leave finds the ways in which the turns from a block end.
func (w *worker) leave(b *block) error {
	if len(b.states) == 0 || b.states[0].Done() {
		return nil
	}
	plans, err := w.planner.Plans(w.Workspace, b.states)
	if err != nil {
		return err
	}
	w.Endings(w.endings, b.states, plans, func(i int, ways []turn.Ending) {
		countBoxes(&b.boxes, b.arrivals[i].yahtzees[0], ways) // entry 0 is the chance of the state itself
		for _, e := range ways {
			e.Lane = uint16(i)
			w.leaving[e.Box] = append(w.leaving[e.Box], e)
		}
	})
	for box, ways := range w.leaving {
		b.leaving[box] = slices.Clone(ways)
		w.leaving[box] = ways[:0]
	}
	return nil
}
