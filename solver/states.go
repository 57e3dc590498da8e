package solver

import (
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
)

// A space numbers the states that can follow a card, leaving their totals aside.
//
// States that differ only in their upper subtotal form a block, and each is a lane of it.
type space struct {
	start  engine.State
	goal   int       // the upper subtotal from which on all play alike
	layers [][]block // by the number of turns played since the start
	lanes  [engine.UpperBoxes + 1]upperLanes
	first  []int32 // by key: the number of a block's first state. No state has number 0.
	size   int

	// earnsFifty is whether the Yahtzee box is open, and points there would change the marks.
	earnsFifty bool
	menus      *menuCache
	extraBytes atomic.Int64 // of tables that were added after solving
}

// A block is the part of a state that all its lanes share.
type block = engine.Marks

func key(b block) int {
	if b.Fifty {
		return int(b.Filled) | 1<<engine.NumBoxes
	}
	return int(b.Filled)
}

func newSpace(start engine.State, sharing laneSharing) *space {
	s := &space{
		start: start, goal: start.Rules.UpperGoal(), layers: make([][]block, start.Open().Len()+1),
		first: make([]int32, 2<<engine.NumBoxes), size: 1, menus: &menuCache{rules: start.Rules},
	}
	if start.Open().Has(engine.Yahtzee) {
		s.earnsFifty = start.After(start.Score(fiveAlike[0], engine.Yahtzee)).Fifty
	}
	for _, played := range playable(start) {
		filled := start.Filled | played
		if lanes := &s.lanes[filled&engine.UpperBoxes]; lanes.low == nil {
			*lanes = newUpperLanes(start, filled&engine.UpperBoxes, sharing)
		}
		layer := &s.layers[played.Len()]
		*layer = append(*layer, block{Filled: filled, Fifty: start.Fifty})
		if s.earnsFifty && played.Has(engine.Yahtzee) {
			*layer = append(*layer, block{Filled: filled, Fifty: true})
		}
	}
	for _, layer := range s.layers {
		for _, b := range layer {
			s.first[key(b)] = int32(s.size)
			s.size += len(s.lanesOf(b).low)
		}
	}
	return s
}

// playable lists the sets of boxes that can be filled from a state on.
func playable(start engine.State) []engine.BoxSet {
	open := start.Open()
	sets := []engine.BoxSet{0}
	for played := engine.BoxSet(0); played != open; {
		if start.Rules.ForcedOrder() {
			later := start
			later.Filled |= played
			played |= ordinaryChoices(later)
		} else {
			played = (played - open) & open // the next subset
		}
		sets = append(sets, played)
	}
	return sets
}

// bytes returns the memory of the space itself, and of what has been worked out for it so far.
func (s *space) bytes() int64 {
	const restBytes = 192 << 10 // the lanes, the layers and the rules
	return int64(4*len(s.first)) + restBytes + s.menus.bytes.Load() + s.extraBytes.Load()
}

func (s *space) lanesOf(b block) *upperLanes { return &s.lanes[b.Filled&engine.UpperBoxes] }

// numbers returns the numbers of a block's states: from first up to end.
func (s *space) numbers(b block) (first, end int) {
	first = int(s.first[key(b)])
	return first, first + len(s.lanesOf(b).low)
}

// layerNumbers returns the numbers of a layer's states: from first up to end.
func (s *space) layerNumbers(layer int) (first, end int) {
	blocks := s.layers[layer]
	first, _ = s.numbers(blocks[0])
	_, end = s.numbers(blocks[len(blocks)-1])
	return first, end
}

// layerJob returns the part of a job that one layer takes in a pass from the last layer to the first.
func (s *space) layerJob(j job, layer int) job {
	first, end := s.layerNumbers(layer)
	return j.part(1-float64(end)/float64(s.size), 1-float64(first)/float64(s.size))
}

// covers reports whether a state is in the space.
func (s *space) covers(state engine.State) bool {
	if state.Rules != s.start.Rules || state.Filled >= 1<<engine.NumBoxes || state.Upper < 0 {
		return false
	}
	return s.first[key(state.Marks)] != 0 && s.lane(state) != noLane
}

func (s *space) lane(state engine.State) int {
	return int(s.lanesOf(state.Marks).of[min(state.Upper, s.goal)])
}

// number returns the number of a state that the space covers.
func (s *space) number(state engine.State) int { return int(s.first[key(state.Marks)]) + s.lane(state) }

// state returns a state for one lane of a block, with a total of 0.
func (s *space) state(b block, lane int) engine.State {
	return engine.State{Rules: s.start.Rules, Marks: b, Upper: int(s.lanesOf(b).low[lane])}
}

// forwardPart returns a layer's part of a job that plays every turn from the start.
func (s *space) forwardPart(j job, layer int) job {
	first, end := s.layerNumbers(layer)
	finished, _ := s.layerNumbers(len(s.layers) - 1)
	return j.part(float64(first)/float64(finished), float64(min(end, finished))/float64(finished))
}
