package solver

import (
	"github.com/yahtzee/yahtzee/engine"
)

// A space numbers the states that can follow a card, leaving their totals aside.
//
// States that differ only in their upper subtotal form a block, and each is a lane of it. Subtotals
// with the same prospects share a lane: with only Sixes open, 57 to 62 all need one six.
type space struct {
	start  engine.State
	layers [][]block // by the number of turns played since the start
	lanes  [engine.UpperBoxes + 1]upperLanes
	first  []int32 // by key: the number of a block's first state. No state has number 0.
	size   int
}

// A block is the part of a state that all its lanes share.
type block = engine.Marks

func key(b block) int {
	if b.Fifty {
		return int(b.Filled) | 1<<engine.NumBoxes
	}
	return int(b.Filled)
}

// upperLanes are the lanes of all blocks that have the same upper boxes filled.
type upperLanes struct {
	of        [256]uint8 // by subtotal: its lane, or noLane
	low, high []uint8    // by lane: the lowest and highest subtotal that can occur
	reachable subtotals
}

const noLane = 255

// subtotals is a set of sums of upper boxes.
type subtotals [5*21 + 1]bool

// sums returns what these upper boxes can add to a subtotal.
func sums(subtotal int, boxes engine.BoxSet) (can subtotals) {
	can[subtotal] = true
	for b := range boxes.All() {
		for sum := len(can) - 1; sum >= 0; sum-- {
			for n := 1; can[sum] && n <= 5 && sum+n*b.Face() < len(can); n++ {
				can[sum+n*b.Face()] = true
			}
		}
	}
	return can
}

func newUpperLanes(start engine.State, filled engine.BoxSet) upperLanes {
	l := upperLanes{reachable: sums(start.Upper, filled&^start.Filled)}
	// A subtotal's prospect is the least that the open boxes can add and that reaches the goal.
	const hopeless = len(subtotals{})
	toCome := sums(0, engine.UpperBoxes&^filled)
	var prospect [engine.UpperGoal + 1]int
	for need, least := hopeless-1, hopeless; need >= 0; need-- {
		if toCome[need] {
			least = need
		}
		if need <= engine.UpperGoal {
			prospect[engine.UpperGoal-need] = least
		}
	}
	var lane [hopeless + 1]uint8 // by prospect, counted from 1
	for subtotal, can := range l.reachable {
		if p := prospect[min(subtotal, engine.UpperGoal)]; can && lane[p] == 0 {
			l.low, l.high = append(l.low, uint8(subtotal)), append(l.high, uint8(subtotal))
			lane[p] = uint8(len(l.low))
		} else if can {
			l.high[lane[p]-1] = uint8(subtotal)
		}
	}
	for subtotal := range l.of {
		l.of[subtotal] = lane[prospect[min(subtotal, engine.UpperGoal)]] - 1
	}
	return l
}

func newSpace(start engine.State) *space {
	open := start.Open()
	s := &space{start: start, layers: make([][]block, open.Len()+1), first: make([]int32, 2<<engine.NumBoxes), size: 1}
	canEarnFifty := open.Has(engine.Yahtzee) && start.Rules.YahtzeeBonus() > 0
	for played := engine.BoxSet(0); ; {
		filled, layer := start.Filled|played, &s.layers[played.Len()]
		if played&^engine.UpperBoxes == 0 {
			s.lanes[filled&engine.UpperBoxes] = newUpperLanes(start, filled&engine.UpperBoxes)
		}
		*layer = append(*layer, block{Filled: filled, Fifty: start.Fifty})
		if canEarnFifty && played.Has(engine.Yahtzee) {
			*layer = append(*layer, block{Filled: filled, Fifty: true})
		}
		if played = (played - open) & open; played == 0 { // the next subset of the open boxes
			break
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

func (s *space) lanesOf(b block) *upperLanes { return &s.lanes[b.Filled&engine.UpperBoxes] }

// span returns the numbers of a block's states: from first up to end.
func (s *space) numbers(b block) (first, end int) {
	first = int(s.first[key(b)])
	return first, first + len(s.lanesOf(b).low)
}

// layerSpan returns the numbers of a layer's states: from first up to end.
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
	return state.Rules == s.start.Rules && state.Filled < 1<<engine.NumBoxes && s.first[key(state.Marks)] != 0 &&
		state.Upper >= 0 && s.lane(state) != noLane
}

func (s *space) lane(state engine.State) int {
	return int(s.lanesOf(state.Marks).of[min(state.Upper, engine.UpperGoal)])
}

// number returns the number of a state that the space covers.
func (s *space) number(state engine.State) int { return int(s.first[key(state.Marks)]) + s.lane(state) }

// state returns a state for one lane of a block, with a total of 0.
func (s *space) state(b block, lane int) engine.State {
	return engine.State{Rules: s.start.Rules, Marks: b, Upper: int(s.lanesOf(b).low[lane])}
}
