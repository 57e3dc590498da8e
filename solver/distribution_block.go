package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A forwardBlock has the states of a block that the policy can lead to.
type forwardBlock struct {
	states   []engine.State
	arrivals []arrival // by state
	chances  []float64
	leaving  [engine.NumBoxes][]transition // whose lanes are places in states
	boxes    [engine.NumBoxes]BoxStats     // what its turns add to the statistics
}

// An arrival is how likely one state is, with each total and each number of five alike.
type arrival struct {
	low, first, end int // the lowest total, and its window's part of the block's chances, in whole vectors
	yahtzees        yahtzeeCounts
}

func (b *forwardBlock) window(i int) window {
	a := &b.arrivals[i]
	return window{a.low, b.chances[a.first:a.end]}
}

func (b *forwardBlock) bytes() int64 { return int64(8*len(b.chances) + transitionsBytes*len(b.states)) }

// A laneSum is what has reached one lane of a block so far. It has room for a vector past its last total.
type laneSum struct {
	window
	yahtzees yahtzeeCounts
}

// arrive adds up what reaches each lane of a block.
func (f *forwardPass) arrive(w *workspace, b block) *forwardBlock {
	sums := w.sums[:len(f.lanesOf(b).low)]
	for lane := range sums {
		totals := f.totals(b, lane)
		room := totals.len() + kernel.MaxWidth
		zeros := slices.Grow(sums[lane].values[:0], room)[:room]
		clear(zeros)
		sums[lane] = laneSum{window: window{totals.low, zeros}}
	}
	if b == f.start.Marks {
		sums[0].values[0] = 1
		sums[0].yahtzees[0] = 1
	}
	for box := range (b.Filled &^ f.start.Filled).All() {
		earlier := block{Filled: b.Filled &^ (1 << box), Fifty: b.Fifty && box != engine.Yahtzee}
		if from := f.before[earlier]; from != nil {
			f.fetch(w, sums, b, from, box)
		}
	}
	return f.keep(w, sums, b)
}

// fetch adds the chances that come to a block from an earlier one, by filling a box.
func (f *forwardPass) fetch(w *workspace, sums []laneSum, b block, from *forwardBlock, box engine.Box) {
	for _, t := range from.leaving[box] {
		after := from.states[t.lane].After(t.score())
		if after.Fifty != b.Fifty {
			continue
		}
		sum := &sums[f.lane(after)]
		chances := from.window(int(t.lane))
		w.AddScaled(sum.values[chances.low+after.Total-sum.low:], t.chance, chances.values)
		sum.yahtzees.add(&from.arrivals[t.lane].yahtzees, t.chance, t.fiveAlike)
	}
}

// keep returns the sums without the totals and the lanes that have no chance, which are most of them.
func (f *forwardPass) keep(w *workspace, sums []laneSum, b block) *forwardBlock {
	kept := &forwardBlock{states: make([]engine.State, 0, len(sums)), arrivals: make([]arrival, 0, len(sums))}
	w.lent = w.lent[:0]
	for lane, sum := range sums {
		chances := sum.trimmed()
		if len(chances.values) == 0 {
			continue
		}
		first := len(w.lent)
		vectors := (len(chances.values) + kernel.MaxWidth - 1) / kernel.MaxWidth
		w.lent = append(w.lent, chances.values[:vectors*kernel.MaxWidth]...)
		kept.states = append(kept.states, f.state(b, lane))
		kept.arrivals = append(kept.arrivals, arrival{chances.low, first, len(w.lent), sum.yahtzees})
	}
	kept.chances = slices.Clone(w.lent)
	return kept
}

// leave finds the ways in which the turns from a block end.
func (f *forwardPass) leave(w *workspace, b *forwardBlock) error {
	if len(b.states) == 0 || b.states[0].Done() {
		return nil
	}
	plans, err := f.policy.plans(w, b.states)
	if err != nil {
		return err
	}
	w.eachTurn(f.endings, b.states, plans, func(i int, ways []transition) {
		here := b.arrivals[i].yahtzees[0] // the chance of the state, with any number of them
		for _, t := range ways {
			b.boxes[t.box].Mean += float64(here * t.chance * float64(t.points))
			if t.points == 0 {
				b.boxes[t.box].Zero += float64(here * t.chance)
			}
			t.lane = uint8(i)
			w.leaving[t.box] = append(w.leaving[t.box], t)
		}
	})
	for box, ways := range w.leaving {
		b.leaving[box] = slices.Clone(ways)
		w.leaving[box] = ways[:0]
	}
	return nil
}
