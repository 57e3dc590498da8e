package forward

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A totalsPass follows a planner whose plans depend on the total. A layer then has too many endings to keep in memory,
// so a few blocks at a time push their chances to the next layer. They do so one box at a time: filling the same box
// never takes two blocks to the same block, so workers need no locks.
type totalsPass struct {
	*Pass
	// chances is indexed by state, and then by total from the state's lowest. It is nil for a state not yet reached.
	chances [][]YahtzeeCounts
	chunk   [chunkSize]departures
}

// departures are the turns from one block.
type departures struct {
	runs    []run
	leaving [engine.NumBoxes][]departure
	boxes   [engine.NumBoxes]BoxStats
}

// A departure is one way in which the turn from a run ends.
type departure struct {
	turn.Ending
	run int
}

// A run is consecutive totals of one state that share a plan, starting at state.Total.
type run struct {
	state   engine.State
	chances []YahtzeeCounts
}

// totalsBytes returns about the memory for a layer of a totalsPass.
func (p *Pass) totalsBytes(layer int) int64 {
	const statesReached = 0.8
	return int64(statesReached*float64(memory.Of[YahtzeeCounts](p.totalsIn(layer)))) + memory.Of[[]YahtzeeCounts](p.space.Size)/2
}

func (p *Pass) runByTotal(j parallel.Job) (*Result, error) {
	t := &totalsPass{Pass: p, chances: make([][]YahtzeeCounts, p.space.Size)}
	t.from(p.space.Start)[0][0] = 1
	crew := turn.NewCrew(p.space.Start.Rules.Cup())
	defer turn.Dismiss(crew)
	r := p.newResult()
	last := len(p.space.Layers) - 1
	for layer, blocks := range p.space.Layers[:last] {
		layerBytes := p.totalsBytes(layer)
		for job, blocks := range inChunks(p.space.Forward(j, layer), blocks) {
			if err := t.playChunk(job, crew, blocks, r); err != nil {
				return nil, err
			}
			// Each chunk leaves its runs as garbage. Over a whole layer, that would double the memory in use.
			memory.Release(layerBytes)
		}
	}
	for _, b := range p.space.Layers[last] {
		for _, final := range t.take(b) {
			r.addFinal(final.state, []float64{final.chances[0][0]}, &final.chances[0])
		}
	}
	return r.completed(), nil
}

// from returns the chances of a state's totals, starting at s.Total.
func (t *totalsPass) from(s engine.State) []YahtzeeCounts {
	chances, totals := &t.chances[t.space.Number(s)], t.space.Totals(s.Marks, t.space.Lane(s))
	if *chances == nil {
		*chances = make([]YahtzeeCounts, totals.Len())
	}
	return (*chances)[s.Total-totals.Low:]
}

// take removes a block from the pass, and returns a run for each total that has a chance.
func (t *totalsPass) take(b states.Block) (runs []run) {
	for place := range t.space.Count(b) {
		state := t.space.StateAt(b, place)
		chances := t.chances[t.space.Number(state)]
		t.chances[t.space.Number(state)] = nil
		state.Total = t.space.Totals(b, t.space.Lane(state)).Low
		for i := range chances {
			if chances[i][0] > 0 {
				runs = append(runs, run{state, chances[i : i+1]})
			}
			state.Total++
		}
	}
	return runs
}

func (t *totalsPass) playChunk(j parallel.Job, crew *parallel.Crew[turn.Workspace], blocks []states.Block, r *Result) error {
	err := crew.Each(j, len(blocks), func(_ context.Context, w *turn.Workspace, i int) error {
		return t.leave(w, t.take(blocks[i]), &t.chunk[i])
	})
	for box := 0; box < engine.NumBoxes && err == nil; box++ {
		err = parallel.Each(j.Context, j.Workers, len(blocks), func(_ context.Context, _, i int) error {
			t.passOn(t.chunk[i].runs, t.chunk[i].leaving[box])
			return nil
		})
	}
	for i := range blocks {
		r.addBoxes(&t.chunk[i].boxes)
	}
	return err
}

// leave finds the endings of the turns from some runs of one total each. It merges runs that have the same plan.
func (t *totalsPass) leave(w *turn.Workspace, singles []run, d *departures) error {
	d.runs, d.boxes = d.runs[:0], [engine.NumBoxes]BoxStats{}
	for box := range d.leaving {
		d.leaving[box] = d.leaving[box][:0]
	}
	var from []engine.State
	const atOnce = 512 // states; few enough for their plans to fit in the processor's cache
	for singles := range slices.Chunk(singles, atOnce) {
		from = from[:0]
		for _, single := range singles {
			from = append(from, single.state)
		}
		plans, err := t.planner.Plans(w, from)
		if err != nil {
			return err
		}
		w.Endings(t.endings, from, plans, func(i int, ways []turn.Ending) {
			countBoxes(&d.boxes, singles[i].chances[0][0], ways)
			if i > 0 && plans[i] == plans[i-1] && t.space.Number(from[i]) == t.space.Number(from[i-1]) {
				joined := &d.runs[len(d.runs)-1]
				joined.chances = joined.chances[:from[i].Total-joined.state.Total+1]
				return
			}
			for _, e := range ways {
				d.leaving[e.Box] = append(d.leaving[e.Box], departure{e, len(d.runs)})
			}
			d.runs = append(d.runs, singles[i])
		})
	}
	return nil
}

// passOn adds the chances of some endings to the states that they lead to.
func (t *totalsPass) passOn(runs []run, endings []departure) {
	for _, e := range endings {
		from := &runs[e.run]
		to := t.from(from.state.After(e.Score()))
		for i := range from.chances {
			to[i].add(&from.chances[i], e.Chance, e.Yahtzee)
		}
	}
}
