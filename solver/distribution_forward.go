package solver

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Distribute returns the exact chance of every final score when a policy plays on from a card.
// The policy must not use the total.
func Distribute(ctx context.Context, card engine.Card, p *Policy, o Options) (*Distribution, error) {
	j, err := newJob(ctx, o)
	if err != nil {
		return nil, err
	}
	if err := card.State().Check(); err != nil {
		return nil, err
	}
	switch {
	case p == nil:
		return nil, errNoPolicy
	case p.UsesTotal():
		return nil, errors.New("an exact distribution needs a policy that does not look at the total")
	}
	sharing := byProspects
	if p.seesUpper {
		sharing = bySubtotal
	}
	table := newForwardTable(card.State(), sharing)
	if err := j.fit(forwardBytes(table)); err != nil {
		return nil, err
	}
	d, err := distribute(j, table, p)
	if err != nil {
		return nil, err
	}
	for b := range card.State().Filled.All() {
		if points, ok := card.Points(b); ok {
			d.Boxes[b] = BoxStats{Mean: float64(points), Zero: float64(1 - min(points, 1))}
		}
	}
	table.windows = nil
	release(table.bytes())
	return d, nil
}

// newForwardTable plans a table for the chance of being in each state with each total.
func newForwardTable(start engine.State, sharing laneSharing) *chanceTable {
	s := newBoundedSpace(start, sharing)
	return newChanceTable(s, s.totals)
}

// forwardBytes returns the most memory that a distribution takes.
func forwardBytes(t *chanceTable) int64 { return t.bytes() + yahtzeeCountsBytes*int64(t.size) }

// A forwardPass passes the chances of each state's totals on, along each way that its turn can end.
// A state gets its window when the policy first leads to it.
type forwardPass struct {
	*chanceTable
	policy   *Policy
	endings  *endingIndex
	yahtzees []yahtzeeCounts // by state
	shelves  shelves
}

func distribute(j job, t *chanceTable, p *Policy) (*Distribution, error) {
	f := &forwardPass{chanceTable: t, policy: p, endings: newEndingIndex(t.start.Rules), yahtzees: make([]yahtzeeCounts, t.size)}
	f.shelves.used = map[round][][]float64{}
	t.windows = make([]window, t.size)
	// New memory that is read before it is written is mapped twice, and the second time stops every core.
	clear(t.windows)
	clear(f.yahtzees)
	t.windows[1] = window{t.start.Total, []float64{1}}
	f.yahtzees[1][0] = 1
	d := &Distribution{Boxes: map[engine.Box]BoxStats{}}
	for layer, blocks := range t.layers[:len(t.layers)-1] {
		boxes, err := f.passLayer(t.forwardPart(j, layer), blocks)
		if err != nil {
			return nil, err
		}
		for b := range t.start.Open().All() {
			sum := d.Boxes[b]
			for i := range boxes {
				sum.Mean += boxes[i][b].Mean
				sum.Zero += boxes[i][b].Zero
			}
			d.Boxes[b] = sum
		}
	}
	d.collect(t)
	finished, _ := t.layerNumbers(len(t.layers) - 1)
	d.Yahtzees = sumYahtzees(f.yahtzees[finished:])
	return d, nil
}

// blockStats is what the turns from one block add to the statistics of each box.
type blockStats [engine.NumBoxes]BoxStats

// passLayer takes the blocks round by round. So workers never add to the same window, and the sums are
// always made in the same order.
func (f *forwardPass) passLayer(j job, blocks []block) ([]blockStats, error) {
	bySum := map[int][]int{}
	for i, b := range blocks {
		sum := roundOf(b.Filled).sum
		bySum[sum] = append(bySum[sum], i)
	}
	stats := make([]blockStats, len(blocks))
	done := 0
	for _, sum := range slices.Sorted(maps.Keys(bySum)) {
		members := bySum[sum]
		part := j.part(float64(done)/float64(len(blocks)), float64(done+len(members))/float64(len(blocks)))
		err := part.each(len(members), func(w *workspace, i int) error { return f.passBlock(w, blocks[members[i]], &stats[members[i]]) })
		if err != nil {
			return nil, err
		}
		f.shelves.clear(roundOf(blocks[members[0]].Filled))
		done += len(members)
	}
	return stats, nil
}

func (f *forwardPass) passBlock(w *workspace, b block, stats *blockStats) error {
	states := make([]engine.State, 0, len(f.of(b)))
	for lane, chances := range f.of(b) {
		if chances.values != nil {
			states = append(states, f.state(b, lane))
		}
	}
	plans, err := f.policy.plans(w, states)
	if err != nil {
		return err
	}
	w.eachTurn(f.endings, states, plans, func(i int, ways []transition) { f.passState(w, states[i], ways, stats) })
	return nil
}

func (f *forwardPass) passState(w *workspace, state engine.State, transitions []transition, stats *blockStats) {
	from := f.windows[f.number(state)].trimmed()
	yahtzees := &f.yahtzees[f.number(state)]
	here := yahtzees[0] // the chance of the state, with any number of them
	for _, t := range transitions {
		stats[t.box].Mean += float64(here * t.chance * float64(t.points))
		if t.points == 0 {
			stats[t.box].Zero += float64(here * t.chance)
		}
		after := state.After(t.score())
		next := f.number(after)
		to := &f.windows[next]
		if to.values == nil {
			*to = f.newWindow(after)
		}
		w.AddScaled(to.values[from.low+after.Total-to.low:], t.chance, from.values)
		f.yahtzees[next].add(yahtzees, t.chance, t.fiveAlike)
	}
}

func (f *forwardPass) newWindow(state engine.State) window {
	totals := f.spanOf(state.Marks, f.lane(state))
	values := f.shelves.take(roundOf(state.Filled), totals.len())
	clear(values)
	return window{totals.low, values}
}

// collect adds up the finished cards.
func (d *Distribution) collect(t *chanceTable) {
	pmf := make([]float64, t.finals().high+1)
	for _, b := range t.layers[len(t.layers)-1] {
		for lane, chances := range t.of(b) {
			chances = chances.trimmed()
			for i, chance := range chances.values {
				pmf[chances.low+i] += chance
			}
			if t.state(b, lane).Upper >= t.goal {
				d.UpperBonus += chances.sum()
			}
		}
	}
	finals := window{0, pmf}.trimmed()
	d.PMF = pmf[:finals.low+len(finals.values)]
	for score, chance := range d.PMF {
		d.Mean += float64(float64(score) * chance)
	}
	for score, chance := range d.PMF {
		d.SD += float64((float64(score) - d.Mean) * (float64(score) - d.Mean) * chance)
	}
	d.SD = math.Sqrt(d.SD)
}
