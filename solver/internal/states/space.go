// Package states numbers the states that can follow a card, so that tables can be plain arrays.
//
// States with the same filled boxes form a block. It has a lane for each upper subtotal, and those lanes once for
// each number of spare rolls. Blocks with the same number of filled boxes form a layer.
package states

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A Space is the states that can follow one, leaving their totals aside.
type Space struct {
	Start  engine.State
	Layers [][]Block // by the number of turns played since the start
	// Size is one more than the highest number of a state. No state has number 0.
	Size int

	goal  int // the upper subtotal from which on all play alike
	lanes [engine.UpperBoxes + 1]Lanes
	// A block's key is its upper boxes, added to the entry of its other marks in lowerKeys.
	lowerKeys []int32
	spares    [engine.NumBoxes + 1]Span // by the number of filled boxes
	first     []int                     // by key: the number of a block's first state, or 0
	// earnsFifty is whether the Yahtzee box is open, and points there would change the marks.
	earnsFifty bool
	limits
}

// A Block is the marks that its states share. In a layer, it has the most spare rolls that any of them has.
type Block = engine.Marks

// New returns the states that can follow one.
func New(start engine.State, sharing Sharing) *Space { return newSpace(start, start, sharing) }

// NewWide also has the states with any other upper subtotal, or spare rolls, that a game can have. So its blocks are the same
// as those of the whole game.
func NewWide(start engine.State) *Space {
	return newSpace(start, engine.State{Rules: start.Rules}, ByProspects)
}

func newSpace(start, origin engine.State, sharing Sharing) *Space {
	const keysOfUpperBoxes = int(engine.UpperBoxes) + 1
	s := &Space{
		Start: start, Layers: make([][]Block, start.Open().Len()+1), Size: 1,
		goal: start.Rules.UpperGoal(), limits: newLimits(start.Rules),
		lowerKeys: make([]int32, 1+lowerMarks(Block{Filled: start.Rules.Boxes(), Fifty: true})),
	}
	for filled := start.Filled.Len(); filled <= start.Rules.Boxes().Len(); filled++ {
		s.spares[filled].Low, s.spares[filled].High = origin.SpareIn(filled - origin.Filled.Len())
	}
	if start.Open().Has(engine.Yahtzee) {
		s.earnsFifty = start.After(start.ScoreAt(1, start.Rules.Cup().Yahtzee(6), engine.Yahtzee)).Fifty
	}
	blocks := 0
	for layer, size := range layerSizes(start, s.earnsFifty) {
		s.Layers[layer] = make([]Block, 0, size)
		blocks += size
	}
	for played := range playable(start) {
		filled := start.Filled | played
		if lanes := &s.lanes[filled&engine.UpperBoxes]; lanes.Low == nil {
			*lanes = newLanes(origin, filled&engine.UpperBoxes, sharing)
		}
		layer := &s.Layers[played.Len()]
		saved := start.WithSpare(s.spares[filled.Len()].High).Saved
		*layer = append(*layer, Block{Filled: filled, Fifty: start.Fifty, Saved: saved})
		if s.earnsFifty && played.Has(engine.Yahtzee) {
			*layer = append(*layer, Block{Filled: filled, Fifty: true, Saved: saved})
		}
	}

	// The first keys are for marks that the space lacks.
	s.first = make([]int, keysOfUpperBoxes, keysOfUpperBoxes+blocks)
	for _, layer := range s.Layers {
		for _, b := range layer {
			if key := &s.lowerKeys[lowerMarks(b)]; *key == 0 {
				*key = int32(len(s.first))
				s.first = append(s.first, make([]int, keysOfUpperBoxes)...)
			}
			s.first[s.Key(b)] = s.Size
			s.Size += s.Count(b)
		}
	}
	return s
}

// playable yields the sets of boxes that can be filled from a state on.
func playable(start engine.State) iter.Seq[engine.BoxSet] {
	return func(yield func(engine.BoxSet) bool) {
		open := start.Open()
		for played := engine.BoxSet(0); yield(played) && played != open; {
			if start.Rules.ForcedOrder() {
				later := start
				later.Filled |= played
				played |= later.Choices(engine.Dice{})
			} else {
				played = (played - open) & open // the next subset
			}
		}
	}
}

// layerSizes returns the most blocks that each layer can have.
func layerSizes(start engine.State, earnsFifty bool) []int {
	open := start.Open().Len()
	sizes := slices.Repeat([]int{2}, open+1)
	for played := 0; played <= open && !start.Rules.ForcedOrder(); played++ {
		sizes[played] = combin.Binomial(open, played)
		if earnsFifty && played > 0 {
			sizes[played] += combin.Binomial(open-1, played-1)
		}
	}
	return sizes
}

func lowerMarks(b Block) int {
	if b.Fifty {
		return int(b.Filled>>6)<<1 | 1
	}
	return int(b.Filled>>6) << 1
}

// Key returns a number of the block's own, below [Space.NumKeys].
func (s *Space) Key(b Block) int {
	return int(s.lowerKeys[lowerMarks(b)]) + int(b.Filled&engine.UpperBoxes)
}

// NumKeys returns the size of a table that has an entry for each block.
func (s *Space) NumKeys() int { return len(s.first) }

// Bytes returns the memory of the space itself.
func (s *Space) Bytes() int64 {
	return memory.Of[Space](1) + memory.Of[int32](len(s.lowerKeys)) + memory.Of[int](cap(s.first)) + memory.Of[Block](len(s.first))
}

// Lanes returns the lanes of a block.
func (s *Space) Lanes(b Block) *Lanes { return &s.lanes[b.Filled&engine.UpperBoxes] }

// Spares returns the numbers of spare rolls that a block's states have.
func (s *Space) Spares(b Block) Span { return s.spares[b.Filled.Len()] }

// Count returns the number of a block's states.
func (s *Space) Count(b Block) int { return len(s.Lanes(b).Low) * s.Spares(b).Len() }

// Sum adds up a figure for each lane of each block of a layer, once for each number of spare rolls. For a very
// large layer it is an estimate from a sample, so that work which is far too large can be refused at once.
func (s *Space) Sum(layer int, figure func(b Block, lane int) int) int {
	const largest, sampleSize = 1 << 14, 1 << 11
	blocks := s.Layers[layer]
	stride := 1
	if len(blocks) > largest {
		stride = len(blocks)/sampleSize | 1
	}
	sum := 0
	for i := 0; i < len(blocks); i += stride {
		for lane := range s.Lanes(blocks[i]).Low {
			sum += figure(blocks[i], lane)
		}
	}
	return sum * stride * s.Spares(blocks[0]).Len()
}

// First returns the number of a block's first state.
func (s *Space) First(b Block) int { return s.first[s.Key(b)] }

// Numbers returns the numbers of a block's states: from first up to end.
func (s *Space) Numbers(b Block) (first, end int) {
	return s.First(b), s.First(b) + s.Count(b)
}

// LayerNumbers returns the numbers of a layer's states: from first up to end.
func (s *Space) LayerNumbers(layer int) (first, end int) {
	blocks := s.Layers[layer]
	first, _ = s.Numbers(blocks[0])
	_, end = s.Numbers(blocks[len(blocks)-1])
	return first, end
}

// LayerSize returns the number of states in a layer.
func (s *Space) LayerSize(layer int) int {
	first, end := s.LayerNumbers(layer)
	return end - first
}

// Backward returns a layer's part of a job that goes from the last layer to the first.
func (s *Space) Backward(j parallel.Job, layer int) parallel.Job {
	first, end := s.LayerNumbers(layer)
	return j.Part(1-float64(end)/float64(s.Size), 1-float64(first)/float64(s.Size))
}

// Forward returns a layer's part of a job that goes from the first turn to the last.
func (s *Space) Forward(j parallel.Job, layer int) parallel.Job {
	first, end := s.LayerNumbers(layer)
	finished, _ := s.LayerNumbers(len(s.Layers) - 1)
	return j.Part(float64(first)/float64(finished), float64(min(end, finished))/float64(finished))
}

// Covers reports whether a state is in the space.
func (s *Space) Covers(state engine.State) bool {
	if state.Rules != s.Start.Rules || state.Filled&^state.Rules.Boxes() != 0 || state.Upper < 0 {
		return false
	}
	hasSpare := s.Spares(state.Marks).Has(state.Spare()) || state.Done()
	return s.First(state.Marks) != 0 && s.Lane(state) != noLane && hasSpare
}

// Includes reports whether it has all states of another space, with both sharing lanes in the same way.
func (s *Space) Includes(other *Space) bool {
	b := other.Start.Marks
	for place := range other.Count(b) {
		if !s.Covers(other.StateAt(b, place)) {
			return false
		}
	}
	return true
}

// Lane returns a state's lane in its block.
func (s *Space) Lane(state engine.State) int {
	return int(s.Lanes(state.Marks).Of[min(state.Upper, s.goal)])
}

// Place returns where a state stands among those of its block: by spare rolls, and then by lane.
func (s *Space) Place(state engine.State) int {
	if !state.Rules.HasSpare() {
		return s.Lane(state)
	}
	spares := s.Spares(state.Marks)
	return (spares.Clamp(state.Spare())-spares.Low)*len(s.Lanes(state.Marks).Low) + s.Lane(state) // A finished card has any number.
}

// Number returns the number of a state that the space covers.
func (s *Space) Number(state engine.State) int {
	return s.First(state.Marks) + s.Place(state)
}

// State returns a state for one lane of a block, with a total of 0.
func (s *Space) State(b Block, lane int) engine.State {
	return engine.State{Rules: s.Start.Rules, Marks: b, Upper: int(s.Lanes(b).Low[lane])}
}

// StateAt undoes [Space.Place].
func (s *Space) StateAt(b Block, place int) engine.State {
	lanes := len(s.Lanes(b).Low)
	return s.State(b, place%lanes).WithSpare(s.Spares(b).Low + place/lanes)
}

// All yields every state, with a total of 0 and an upper subtotal that stops at the goal.
func (s *Space) All() iter.Seq[engine.State] {
	return func(yield func(engine.State) bool) {
		for _, b := range slices.Concat(s.Layers...) {
			state := engine.State{Rules: s.Start.Rules, Marks: b, Upper: -1}
			for subtotal, can := range &s.Lanes(b).reachable {
				if !can.possible || state.Upper == s.goal {
					continue
				}
				state.Upper = min(subtotal, s.goal)
				spares := s.Spares(b)
				if state.Done() {
					spares.Low = spares.High // since they no longer matter
				}
				for spare := spares.Low; spare <= spares.High; spare++ {
					if !yield(state.WithSpare(spare)) {
						return
					}
				}
			}
		}
	}
}
