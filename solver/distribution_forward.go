package solver

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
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
	table.windows, table.buffers = nil, [2][]float64{}
	release(table.bytes())
	return d, nil
}

// newForwardTable plans a table for the chance of being in each state with each total.
func newForwardTable(start engine.State, sharing laneSharing) *chanceTable {
	s := newBoundedSpace(start, sharing)
	return newChanceTable(s, s.totals)
}

// forwardBytes returns the memory that a distribution takes.
func forwardBytes(t *chanceTable) int64 {
	return t.bytes() + t.transitionsBytes() + yahtzeeCountsBytes*int64(t.size)
}

// transitionsBytes returns the memory for the transitions of the widest layer.
func (s *space) transitionsBytes() int64 {
	const stateBytes = 3 << 10 // for the hundred or so ways in which a turn from one state can end
	widest := 0
	for layer := range s.layers {
		first, end := s.layerNumbers(layer)
		widest = max(widest, end-first)
	}
	return stateBytes * int64(widest)
}

// A transition is one way in which a turn from one lane of a block ends.
type transition struct {
	chance float64
	offer
	lane uint8
	// fiveAlike is the part of chance in which the dice are five alike.
	fiveAlike float64
}

// blockTransitions is all that leaves one block.
type blockTransitions struct {
	windows     []window // by lane, without the totals that have no chance
	transitions []transition
	boxes       [engine.NumBoxes]BoxStats
}

// distribute runs forward: each state passes the chances of its totals on, along each way its turn can end.
func distribute(j job, t *chanceTable, p *Policy) (*Distribution, error) {
	t.open(0)
	t.windows[1].values[0] = 1
	yahtzees := make([]yahtzeeCounts, t.size) // by state
	yahtzees[1][0] = 1
	d := &Distribution{Boxes: map[engine.Box]BoxStats{}}
	widest := slices.MaxFunc(t.layers, func(a, b []block) int { return len(a) - len(b) })
	leaving := make([]blockTransitions, len(widest))
	for layer, blocks := range t.layers[:len(t.layers)-1] {
		first, end := t.layerNumbers(layer)
		j := j.part(float64(first)/float64(t.size), float64(end)/float64(t.size))
		t.open(layer + 1)
		clear(t.buffers[(layer+1)%2][:t.sizes[layer+1]])
		err := j.part(0, 0.5).each(len(blocks), func(w *workspace, i int) error { return leaving[i].find(w, t, blocks[i], p) })
		if err != nil {
			return nil, err
		}
		if err := d.pourLayer(j.part(0.5, 1), t, yahtzees, blocks, leaving[:len(blocks)]); err != nil {
			return nil, err
		}
	}
	d.collect(t)
	finished, _ := t.layerNumbers(len(t.layers) - 1)
	d.Yahtzees = sumYahtzees(yahtzees[finished:])
	return d, nil
}

// pourLayer passes on what leaves a layer, one box at a time. Through any one box, no two blocks lead to
// the same block. So workers never add to the same window, and the sums are always made in the same order.
func (d *Distribution) pourLayer(j job, t *chanceTable, yahtzees []yahtzeeCounts, blocks []block, leaving []blockTransitions) error {
	boxes := slices.Collect(t.start.Open().All())
	for n, box := range boxes {
		part := j.part(float64(n)/float64(len(boxes)), float64(n+1)/float64(len(boxes)))
		err := part.each(len(blocks), func(_ *workspace, i int) error {
			leaving[i].pour(t, yahtzees, blocks[i], box)
			return nil
		})
		if err != nil {
			return err
		}
		stats := d.Boxes[box]
		for i := range leaving {
			stats.Mean += leaving[i].boxes[box].Mean
			stats.Zero += leaving[i].boxes[box].Zero
		}
		d.Boxes[box] = stats
	}
	return nil
}

// find works out how the turn ends from each lane of a block that the policy can reach.
func (l *blockTransitions) find(w *workspace, t *chanceTable, b block, p *Policy) error {
	*l = blockTransitions{windows: l.windows[:0], transitions: l.transitions[:0]}
	states := make([]engine.State, 0, len(t.of(b)))
	lanes := make([]uint8, 0, len(t.of(b)))
	for lane, chances := range t.of(b) {
		l.windows = append(l.windows, chances.trimmed())
		if len(l.windows[lane].values) > 0 {
			states = append(states, t.state(b, lane))
			lanes = append(lanes, uint8(lane))
		}
	}
	plans, err := p.plans(w, states)
	if err != nil {
		return err
	}
	endings := make([]transition, 0, 128)
	for i, state := range states {
		if i == 0 || plans[i] != plans[i-1] {
			endings = w.transitions(plans[i], state, endings[:0])
		}
		here := l.windows[lanes[i]].sum()
		for _, e := range endings {
			e.lane = lanes[i]
			l.transitions = append(l.transitions, e)
			l.boxes[e.box].Mean += float64(here * e.chance * float64(e.points))
			if e.points == 0 {
				l.boxes[e.box].Zero += float64(here * e.chance)
			}
		}
	}
	return nil
}

// transitionPlaces says where a list has each score, from 1: by box, by whether there is a bonus, and by points.
// Between uses it is all 0.
type transitionPlaces [engine.NumBoxes][2][engine.MaxPoints + 1]uint16

func (p *transitionPlaces) of(o offer) *uint16 { return &p[o.box][min(o.bonus, 1)][o.points] }

// transitions lists the ways in which a turn by a plan ends, one for each different score.
func (w *workspace) transitions(plan *TurnPlan, state engine.State, list []transition) []transition {
	if w.places == nil {
		w.places = new(transitionPlaces)
	}
	plan.endings(0, state.Rules.Rolls(), engine.Dice{}, func(dice engine.Dice, box engine.Box, chance float64) {
		score := state.Score(dice, box)
		o := offer{box: box, points: uint8(score.Points), bonus: uint8(score.Bonus)}
		place := w.places.of(o)
		if *place == 0 {
			list = append(list, transition{offer: o})
			*place = uint16(len(list))
		}
		list[*place-1].chance += chance
		if lattice.Ways[dice.Index()] == 1 {
			list[*place-1].fiveAlike += chance
		}
	})
	for _, t := range list {
		*w.places.of(t.offer) = 0
	}
	return list
}

// pour passes on what leaves a block through one box.
func (l *blockTransitions) pour(t *chanceTable, yahtzees []yahtzeeCounts, b block, box engine.Box) {
	first, _ := t.numbers(b)
	for _, e := range l.transitions {
		if e.box != box {
			continue
		}
		after := t.state(b, int(e.lane)).After(e.score())
		next := t.number(after)
		from, to := l.windows[e.lane], t.windows[next]
		addScaled(to.values[from.low+after.Total-to.low:], e.chance, from.values)
		yahtzees[next].add(&yahtzees[first+int(e.lane)], e.chance, e.fiveAlike)
	}
}

// addScaled is written out because gonum's fuses on some processors, which would change the last bit.
func addScaled(sums []float64, scale float64, values []float64) {
	for ; len(values) >= 4 && len(sums) >= 4; sums, values = sums[4:], values[4:] {
		sums[0] += float64(values[0] * scale)
		sums[1] += float64(values[1] * scale)
		sums[2] += float64(values[2] * scale)
		sums[3] += float64(values[3] * scale)
	}
	for i, value := range values {
		sums[i] += float64(value * scale)
	}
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
