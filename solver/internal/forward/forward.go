// Package forward works out the exact chance of every final score under a planner. It passes the chances of
// each state's totals on, a layer at a time, along each way in which the state's turn can end.
package forward

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Result is how games end.
type Result struct {
	// PMF has the chance of each final score. Its last entry is not 0.
	PMF []float64
	// UpperBonus is the chance of earning that, and NoUpperBonus of missing it.
	UpperBonus, NoUpperBonus float64
	// Boxes has the statistics of the boxes that were open.
	Boxes    [engine.NumBoxes]BoxStats
	Yahtzees YahtzeeCounts
}

// BoxStats is the mean points of a box, and the chance of a zero.
type BoxStats struct{ Mean, Zero float64 }

// A Pass goes through the game once. A block fetches its chances from those before it, so workers share no sums,
// and each sum is made in the same order every time.
type Pass struct {
	space   *states.Space
	style   turn.Style
	planner turn.Planner
	endings *turn.EndingIndex
	before  map[int]*block // the last layer's, by key
}

// New plans a pass from a state. The planner must not use the total.
func New(start engine.State, style turn.Style) *Pass {
	sharing := states.ByProspects
	if style.BySubtotal {
		sharing = states.BySubtotal
	}
	return &Pass{space: states.New(start, sharing), style: style}
}

// Bytes returns about the most memory that the pass takes, which is for two neighbouring layers.
func (p *Pass) Bytes() (most int64) {
	for layer := 1; layer < len(p.space.Layers); layer++ {
		most = max(most, p.layerBytes(layer-1)+p.layerBytes(layer))
	}
	return most + p.space.Bytes()
}

// endingBytes returns about the memory for the ways in which the turns of a layer can end, each by one plan.
func endingBytes(space *states.Space, layer int) int64 {
	const inATurn, inAnEarlierStage = 40, 10
	top := space.State(space.Layers[layer][0], 0)
	earlierStages := top.SpareAfter(1) - top.SpareAfter(top.Rolls())
	return memory.Of[turn.Ending]((inATurn + inAnEarlierStage*earlierStages/2) * space.LayerSize(layer))
}

// layerBytes is an estimate from measurements, since it depends on which states and totals the planner reaches.
func (p *Pass) layerBytes(layer int) int64 {
	const totalsReached = 0.5
	statesReached := 0.7
	if p.style.ByMarks {
		statesReached = 0.3
	}
	totals := p.space.Sum(layer, func(b states.Block, lane int) int { return p.space.Totals(b, lane).Len() })
	n := p.space.LayerSize(layer)
	ifAllReached := memory.Of[float64](int(totalsReached*float64(totals))) + endingBytes(p.space, layer)
	return memory.Of[arrival](n) + memory.Of[engine.State](n) + int64(statesReached*float64(ifAllReached))
}

// Run follows a planner to the end of the game.
func (p *Pass) Run(j parallel.Job, planner turn.Planner) (*Result, error) {
	rules := p.space.Start.Rules
	p.planner, p.endings = planner, turn.NewEndingIndex(rules)
	crew := parallel.NewCrew(func() *worker { return &worker{Workspace: turn.New(rules.Cup()), Pass: p} })
	r := new(Result)
	var reached []*block
	for layer, blocks := range p.space.Layers {
		reached = make([]*block, len(blocks))
		err := crew.Each(p.space.Forward(j, layer), len(blocks), func(_ context.Context, w *worker, i int) error {
			reached[i] = w.arrive(blocks[i])
			return w.leave(reached[i])
		})
		if err != nil {
			return nil, err
		}
		p.before = map[int]*block{}
		for i, b := range blocks {
			p.before[p.space.Key(b)] = reached[i]
			for box, stats := range &reached[i].boxes {
				r.Boxes[box].Mean += stats.Mean
				r.Boxes[box].Zero += stats.Zero
			}
		}
		memory.Release(endingBytes(p.space, max(layer-1, 0)))
	}
	p.collect(r, reached)
	return r, nil
}

// collect adds up the finished cards.
func (p *Pass) collect(r *Result, finished []*block) {
	pmf := make([]float64, p.space.Finals().High+1)
	for _, b := range finished {
		for i, state := range b.states {
			chances := b.window(i).Trimmed()
			sum := 0.0
			for above, chance := range chances.Values {
				pmf[chances.Low+above] += chance
				sum += chance
			}
			if state.Upper >= state.Rules.UpperGoal() {
				r.UpperBonus += sum
			} else {
				r.NoUpperBonus += sum
			}
			r.Yahtzees.add(&b.arrivals[i].yahtzees, 1, false)
		}
	}
	r.Yahtzees[0] = 1 // whatever the rounding
	r.PMF = pmf[:states.Window{Values: pmf}.Trimmed().Span().High+1]
}

// YahtzeeCounts has, at n, the chance of being in a state after n or more turns that ended on a Yahtzee.
type YahtzeeCounts [5]float64

// add takes in what comes from an earlier state with some chance, by a turn that ends on a Yahtzee or not.
func (c *YahtzeeCounts) add(from *YahtzeeCounts, chance float64, yahtzee bool) {
	for n := range c {
		c[n] += float64(chance * from[n])
	}
	for n := 1; yahtzee && n < len(c); n++ {
		oneShort := max(from[n-1]-from[n], 0)
		c[n] += float64(chance * oneShort)
	}
}
