// Package states numbers the states that can follow a card, so that tables of their values can be plain arrays.
//
// The solver uses these terms throughout:
//   - A state is what matters about a card between two turns: its marks and its upper subtotal. The total so far is not
//     part of a state's number, so tables that depend on it keep a [Window] for each state.
//   - The marks are the filled boxes, whether the Yahtzee box holds points (Fifty), and any spare rolls.
//   - A block is all states with the same filled boxes and the same Fifty.
//   - A lane is one upper subtotal within a block, or several that play the same. A block has a state for each lane and
//     each number of spare rolls.
//   - A layer is all blocks with the same number of filled boxes. Every turn leads from one layer to the next.
//
// States are numbered by layer, then by block, then by spare rolls, and then by lane.
package states

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A Space is all the states that can follow a starting state, without regard to their totals.
type Space struct {
	Start  engine.State
	Layers [][]Block // by the number of turns played since the start
	// Size is one more than the highest number of a state. No state has number 0.
	Size int

	goal  int // the subtotal that earns the upper bonus; higher ones play the same
	lanes [engine.UpperBoxes + 1]Lanes
	// A block's key is lowerKeys[lowerMarks(block)] plus the bits of its filled upper boxes.
	lowerKeys []int32
	spares    [engine.NumBoxes + 1]Span // by the number of filled boxes
	first     []int                     // by key: the number of a block's first state, or 0
	// earnsFifty is whether the Yahtzee box is open at the start, and scoring points in it would set Fifty.
	earnsFifty bool
	limits
}

// A Block is identified by the marks that its states share. In [Space.Layers], its spare rolls are the most that any of
// its states has.
type Block = engine.Marks

// New returns the states that can follow start.
func New(start engine.State, sharing Sharing) *Space { return newSpace(start, start, sharing) }

// NewWide is like [New], but includes every upper subtotal and number of spare rolls that a game from an empty card can
// have. Its blocks therefore have the same lanes as in the whole game.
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

	// The first keys stay unused: marks that are not in the space map to them.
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

// playable yields each set of boxes that can have been filled since start.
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

// Key returns a unique index for the block, below [Space.NumKeys].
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

// Spares returns the range of spare rolls that a block's states have.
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

// Numbers returns the numbers of a block's states, from first to end-1.
func (s *Space) Numbers(b Block) (first, end int) {
	return s.First(b), s.First(b) + s.Count(b)
}

// LayerNumbers returns the numbers of a layer's states, from first to end-1.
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

// Backward returns the job for one layer, with its part of the progress bar, when work starts at the last layer.
func (s *Space) Backward(j parallel.Job, layer int) parallel.Job {
	first, end := s.LayerNumbers(layer)
	return j.Part(1-float64(end)/float64(s.Size), 1-float64(first)/float64(s.Size))
}

// Forward is like [Space.Backward], for work that starts at the first layer.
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

// Includes reports whether s has all the states of another space. Both must use the same [Sharing].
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

// Place returns a state's index within its block. States are ordered by spare rolls, and then by lane.
func (s *Space) Place(state engine.State) int {
	if !state.Rules.HasSpare() {
		return s.Lane(state)
	}
	spares := s.Spares(state.Marks)
	return (spares.Clamp(state.Spare())-spares.Low)*len(s.Lanes(state.Marks).Low) + s.Lane(state) // A finished card may have any number.
}

// Number returns the number of a state that the space covers.
func (s *Space) Number(state engine.State) int {
	return s.First(state.Marks) + s.Place(state)
}

// State returns a state for one lane of a block, with a total of 0.
func (s *Space) State(b Block, lane int) engine.State {
	return engine.State{Rules: s.Start.Rules, Marks: b, Upper: int(s.Lanes(b).Low[lane])}
}

// StateAt returns the state at an index within a block. It is the inverse of [Space.Place].
func (s *Space) StateAt(b Block, place int) engine.State {
	lanes := len(s.Lanes(b).Low)
	return s.State(b, place%lanes).WithSpare(s.Spares(b).Low + place/lanes)
}

// All yields every state, with a total of 0 and an upper subtotal that is capped at the goal.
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
					spares.Low = spares.High // spare rolls no longer matter, so one state is enough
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
