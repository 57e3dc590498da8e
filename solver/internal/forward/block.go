package forward

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A block has those of its states that the planner can lead to.
type block struct {
	states   []engine.State
	arrivals []arrival // by state
	chances  []float64
	leaving  [engine.NumBoxes][]turn.Ending // whose lanes are places in states
	boxes    [engine.NumBoxes]BoxStats      // what its turns add to the statistics
}

// An arrival is how likely one state is, with each total and each number of Yahtzees.
type arrival struct {
	low, first, end int // the lowest total, and its window's part of the block's chances, in whole vectors
	yahtzees        YahtzeeCounts
}

func (b *block) window(i int) states.Window {
	a := &b.arrivals[i]
	return states.Window{Low: a.low, Values: b.chances[a.first:a.end]}
}

// A laneSum is what has reached one lane of a block so far. It has room for a vector past its last total.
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

// arrive adds up what reaches each lane of a block.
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

// fetch adds the chances that come to a block from an earlier one, by filling a box.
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

// keep returns the sums without the totals and the lanes that have no chance, which are most of them.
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
		countBoxes(&b.boxes, b.arrivals[i].yahtzees[0], ways) // which is the chance of the state, with any number of them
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
