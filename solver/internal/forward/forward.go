// Package forward works out the exact chance of every final score under a planner. It starts from the first turn and
// goes a layer at a time. The chance of each state and total is passed on to the next layer, along each way in which
// the state's turn can end. Packages states and turn define the terms.
package forward

import (
	"context"
	"iter"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Pass goes through the game once. Each block fetches its chances from the previous layer, so no two workers write to
// the same sum, and each sum is added up in the same order every time.
type Pass struct {
	space   *states.Space
	style   turn.Style
	planner turn.Planner
	endings *turn.EndingIndex
	before  map[int]*block // the blocks of the previous layer, by key
}

// New prepares a pass from a state.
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

// endingBytes estimates the memory for the endings of a layer's turns, with one plan for each state.
func endingBytes(space *states.Space, layer int) int64 {
	const inATurn, inAnEarlierStage = 40, 10
	top := space.State(space.Layers[layer][0], 0)
	earlierStages := top.SpareAfter(1) - top.SpareAfter(top.Rolls())
	return memory.Of[turn.Ending]((inATurn + inAnEarlierStage*earlierStages/2) * space.LayerSize(layer))
}

// layerBytes is an estimate from measurements, since it depends on which states and totals the planner reaches.
func (p *Pass) layerBytes(layer int) int64 {
	if p.style.ByTotal {
		return p.totalsBytes(layer)
	}
	const totalsReached = 0.5
	statesReached := 0.7
	if p.style.ByMarks {
		statesReached = 0.3
	}
	n := p.space.LayerSize(layer)
	ifAllReached := memory.Of[float64](int(totalsReached*float64(p.totalsIn(layer)))) + endingBytes(p.space, layer)
	return memory.Of[arrival](n) + memory.Of[engine.State](n) + int64(statesReached*float64(ifAllReached))
}

// totalsIn counts the totals that the states of a layer can have.
func (p *Pass) totalsIn(layer int) int {
	return p.space.Sum(layer, func(b states.Block, lane int) int { return p.space.Totals(b, lane).Len() })
}

// Run follows a planner to the end of the game.
func (p *Pass) Run(j parallel.Job, planner turn.Planner) (*Result, error) {
	rules := p.space.Start.Rules
	p.planner, p.endings = planner, turn.NewEndingIndex(rules)
	if p.style.ByTotal {
		return p.runByTotal(j)
	}
	crew := parallel.NewCrew(func() *worker { return &worker{Workspace: turn.New(rules.Cup()), Pass: p} })
	r := p.newResult()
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
			r.addBoxes(&reached[i].boxes)
		}
		memory.Release(endingBytes(p.space, max(layer-1, 0)))
	}
	for _, b := range reached {
		for i, state := range b.states {
			chances := b.window(i).Trimmed()
			state.Total = chances.Low
			r.addFinal(state, chances.Values, &b.arrivals[i].yahtzees)
		}
	}
	return r.completed(), nil
}

// chunkSize is the number of blocks whose endings are in memory at once.
const chunkSize = 64

// inChunks yields a few blocks at a time, with their part of a job.
func inChunks(j parallel.Job, blocks []states.Block) iter.Seq2[parallel.Job, []states.Block] {
	return func(yield func(parallel.Job, []states.Block) bool) {
		for first := 0; first < len(blocks); first += chunkSize {
			end := min(first+chunkSize, len(blocks))
			if !yield(j.Part(float64(first)/float64(len(blocks)), float64(end)/float64(len(blocks))), blocks[first:end]) {
				return
			}
		}
	}
}
