package solver

import (
	"context"
	"errors"
	"math"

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
	d, err := distribute(j, table.boundedSpace, p)
	if err != nil {
		return nil, err
	}
	for b := range card.State().Filled.All() {
		if points, ok := card.Points(b); ok {
			d.Boxes[b] = BoxStats{Mean: float64(points), Zero: float64(1 - min(points, 1))}
		}
	}
	return d, nil
}

// newForwardTable plans a table for the chance of being in each state with each total.
func newForwardTable(start engine.State, sharing laneSharing) *chanceTable {
	s := newBoundedSpace(start, sharing)
	return newChanceTable(s, s.totals)
}

// transitionsBytes is what the transitions from a state take, with room to spare: there are about forty.
const transitionsBytes = 800

// forwardBytes returns about the most memory that a distribution takes: two layers, and their transitions.
func forwardBytes(t *chanceTable) int64 {
	states := 0
	for layer := 1; layer < len(t.layers); layer++ {
		first, _ := t.layerNumbers(layer - 1)
		_, end := t.layerNumbers(layer)
		states = max(states, end-first)
	}
	return 8*int64(t.largest(0)+t.largest(1)) + transitionsBytes*int64(states)
}

// A forwardPass passes the chances of each state's totals on, along each way that its turn can end.
// A block fetches its chances from those before it, so workers share no sums, and those keep their order.
type forwardPass struct {
	*boundedSpace
	policy  *Policy
	endings *endingIndex
	before  map[block]*forwardBlock // the last layer's
}

func distribute(j job, s *boundedSpace, p *Policy) (*Distribution, error) {
	f := &forwardPass{boundedSpace: s, policy: p, endings: newEndingIndex(s.start.Rules)}
	d := &Distribution{Boxes: map[engine.Box]BoxStats{}}
	var reached []*forwardBlock
	for layer, blocks := range s.layers {
		reached = make([]*forwardBlock, len(blocks))
		err := s.forwardPart(j, layer).each(len(blocks), func(w *workspace, i int) error {
			reached[i] = f.arrive(w, blocks[i])
			return f.leave(w, reached[i])
		})
		if err != nil {
			return nil, err
		}
		var dropped int64
		for _, b := range f.before {
			dropped += b.bytes()
		}
		f.before = map[block]*forwardBlock{}
		for i, b := range blocks {
			f.before[b] = reached[i]
			d.addBoxes(s.start.Open(), &reached[i].boxes)
		}
		release(dropped)
	}
	d.collect(s, reached)
	return d, nil
}

func (d *Distribution) addBoxes(boxes engine.BoxSet, stats *[engine.NumBoxes]BoxStats) {
	for b := range boxes.All() {
		sum := d.Boxes[b]
		sum.Mean += stats[b].Mean
		sum.Zero += stats[b].Zero
		d.Boxes[b] = sum
	}
}

// collect adds up the finished cards.
func (d *Distribution) collect(s *boundedSpace, finished []*forwardBlock) {
	pmf := make([]float64, s.finals().high+1)
	var yahtzees yahtzeeCounts
	for _, b := range finished {
		for i, state := range b.states {
			chances := b.window(i).trimmed()
			for above, chance := range chances.values {
				pmf[chances.low+above] += chance
			}
			if state.Upper >= s.goal {
				d.UpperBonus += chances.sum()
			}
			yahtzees.add(&b.arrivals[i].yahtzees, 1, false)
		}
	}
	d.Yahtzees = yahtzees
	d.Yahtzees[0] = 1 // whatever the rounding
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
