package solver

import (
	"context"
	"errors"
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
	if p.UsesTotal() {
		return nil, errors.New("an exact distribution needs a policy that does not look at the total")
	}
	spread := newForwardTable(card.State())
	if err := j.fit(forwardBytes(spread)); err != nil {
		return nil, err
	}
	d, err := distribute(j, spread, p)
	if err != nil {
		return nil, err
	}
	for b := range card.State().Filled.All() {
		if points, ok := card.Points(b); ok {
			d.Boxes[b] = BoxStats{Mean: float64(points), Zero: float64(1 - min(points, 1))}
		}
	}
	spread.windows, spread.buffers = nil, [2][]float64{}
	release(spread.bytes())
	return d, nil
}

// newSpread plans a sheet for the chance of being in each state with each total.
func newForwardTable(start engine.State) *chanceTable {
	r := newBoundedSpace(newSpace(start))
	return newChanceTable(r, false, r.totals)
}

// spreadBytes returns the memory that a distribution takes: its sheet, and the flows of its widest layer.
func forwardBytes(s *chanceTable) int64 {
	const flowBytes = 2 << 10 // for the hundred or so ways in which a turn from one state can end
	widest := 0
	for layer := range s.layers {
		first, end := s.layerNumbers(layer)
		widest = max(widest, end-first)
	}
	return s.bytes() + flowBytes*int64(widest)
}

// A flow is one way in which a turn from one lane of a block ends.
type transition struct {
	chance              float64
	box                 engine.Box
	lane, points, bonus uint8
}

// An outflow is all that leaves one block.
type blockTransitions struct {
	windows     [engine.UpperGoal + 1]window // by lane, without the totals that have no chance
	transitions []transition
	boxes       [engine.NumBoxes]BoxStats
}

// distribute runs forward: each state passes the chances of its totals on, along each way its turn can end.
func distribute(j job, s *chanceTable, p *Policy) (*Distribution, error) {
	s.open(0)
	s.windows[1].values[0] = 1
	d := &Distribution{Boxes: map[engine.Box]BoxStats{}}
	last := len(s.layers) - 1
	outflows := make([]blockTransitions, len(slices.MaxFunc(s.layers, func(a, b []block) int { return len(a) - len(b) })))
	for layer, blocks := range s.layers[:last] {
		first, end := s.layerNumbers(layer)
		j := j.part(float64(first)/float64(s.size), float64(end)/float64(s.size))
		s.open(layer + 1)
		clear(s.buffers[(layer+1)%2][:s.sizes[layer+1]])
		out := outflows[:len(blocks)]
		err := j.part(0, 0.5).each(len(blocks), func(w *workspace, i int) error { return out[i].find(w, s, blocks[i], p) })
		if err != nil {
			return nil, err
		}
		// Through any one box, no two blocks lead to the same block. So workers never add to the same
		// row, and the sums are always made in the same order.
		for n, box := range slices.Collect(s.start.Open().All()) {
			err := j.part(0.5, 1).part(float64(n)/float64(last), float64(n+1)/float64(last)).each(len(blocks), func(_ *workspace, i int) error {
				out[i].pour(s, blocks[i], box)
				return nil
			})
			if err != nil {
				return nil, err
			}
			for i := range out {
				d.Boxes[box] = BoxStats{d.Boxes[box].Mean + out[i].boxes[box].Mean, d.Boxes[box].Zero + out[i].boxes[box].Zero}
			}
		}
	}
	d.collect(s)
	return d, nil
}

// find works out how the turn ends from each lane of a block that the policy can reach.
func (o *blockTransitions) find(w *workspace, s *chanceTable, b block, p *Policy) error {
	states, lanes := make([]engine.State, 0, engine.UpperGoal+1), make([]int, 0, engine.UpperGoal+1)
	o.transitions, o.boxes = o.transitions[:0], [engine.NumBoxes]BoxStats{}
	for lane, r := range s.of(b) {
		if o.windows[lane] = r.trimmed(); len(o.windows[lane].values) > 0 {
			states, lanes = append(states, s.state(b, lane)), append(lanes, lane)
		}
	}
	plans, err := p.plans(w, states)
	if err != nil {
		return err
	}
	endings := make([]transition, 0, 128)
	for i, state := range states {
		if i == 0 || plans[i] != plans[i-1] {
			endings = plans[i].transitions(state, endings[:0])
		}
		here := o.windows[lanes[i]].sum()
		for _, f := range endings {
			f.lane = uint8(lanes[i])
			o.transitions = append(o.transitions, f)
			o.boxes[f.box].Mean += float64(here * f.chance * float64(f.points))
			if f.points == 0 {
				o.boxes[f.box].Zero += float64(here * f.chance)
			}
		}
	}
	return nil
}

// flows appends the ways in which a turn by the plan ends, one for each different score.
func (p *Plan) transitions(state engine.State, flows []transition) []transition {
	const pointsLimit = 64
	var places [engine.NumBoxes][2 * pointsLimit]uint16 // from 1, by box and points; with a bonus, above the limit
	p.endings(0, engine.Dice{}, func(dice engine.Dice, box engine.Box, chance float64) {
		score := state.Score(dice, box)
		place := &places[box][score.Points+pointsLimit*min(score.Bonus, 1)]
		if *place == 0 {
			flows = append(flows, transition{box: box, points: uint8(score.Points), bonus: uint8(score.Bonus)})
			*place = uint16(len(flows))
		}
		flows[*place-1].chance += chance
	})
	return flows
}

// pour passes on what leaves a block through one box.
func (o *blockTransitions) pour(s *chanceTable, b block, box engine.Box) {
	for _, f := range o.transitions {
		if f.box != box {
			continue
		}
		after := s.state(b, int(f.lane)).After(engine.Score{Box: box, Points: int(f.points), Bonus: int(f.bonus)})
		from, to := o.windows[f.lane], s.windows[s.number(after)]
		addScaled(to.values[from.low+after.Total-to.low:], f.chance, from.values)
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
func (d *Distribution) collect(s *chanceTable) {
	pmf := make([]float64, s.finals().high+1)
	for _, b := range s.layers[len(s.layers)-1] {
		for lane, r := range s.of(b) {
			r = r.trimmed()
			for i, chance := range r.values {
				pmf[r.low+i] += chance
			}
			if s.state(b, lane).Upper >= engine.UpperGoal {
				d.UpperBonus += r.sum()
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
