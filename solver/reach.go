package solver

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// reach bounds the totals in the states of a space, so that rows need hold no others.
type reach struct {
	*space
	most [engine.NumBoxes]int // the most points that each box can hold
}

func newReach(s *space) *reach {
	r, empty := &reach{space: s}, engine.State{Rules: s.start.Rules}
	for b := range empty.Open().All() {
		for _, roll := range lattice.Dice[:lattice.Rolls] {
			r.most[b] = max(r.most[b], empty.Score(roll, b).Points)
		}
	}
	return r
}

// mostIn returns the most that these boxes can bring, Yahtzee bonuses included. fifty is whether
// the Yahtzee box holds 50 by the time they are all filled.
func (r *reach) mostIn(boxes, counted engine.BoxSet, fifty bool) (points int) {
	for b := range (boxes & counted).All() {
		points += r.most[b]
	}
	if fifty {
		points += r.start.Rules.YahtzeeBonus() * (boxes &^ (1 << engine.Yahtzee)).Len()
	}
	return points
}

// totals returns the totals that a state can have.
func (r *reach) totals(b block, lane int) span {
	state, lanes := r.state(b, lane), r.lanesOf(b)
	base := r.start.Total - r.start.Upper - r.start.UpperBonus() + state.UpperBonus()
	return span{
		base + int(lanes.low[lane]),
		base + int(lanes.high[lane]) + r.mostIn(b.Filled&^r.start.Filled, ^engine.UpperBoxes, b.Fifty),
	}
}

// toCome returns the most points that can still come in a state.
func (r *reach) toCome(s engine.State) int {
	open := s.Open()
	return r.mostIn(open, open, s.Fifty || open.Has(engine.Yahtzee)) + s.Rules.UpperBonus() - s.UpperBonus()
}

// finals returns the totals that a game from the start can end on.
func (r *reach) finals() span { return span{r.start.Total, r.start.Total + r.toCome(r.start)} }

// A sheet has a row for each state of a space. Unless it is whole, its layers take turns in two
// buffers, so that only neighbouring layers are valid at any time.
type sheet struct {
	*reach
	window  func(b block, lane int) span
	whole   bool
	sizes   []int // by layer: its number of values
	rows    []row
	buffers [2][]float64
}

// newSheet plans a sheet, and allocates nothing large yet.
func newSheet(r *reach, whole bool, window func(b block, lane int) span) *sheet {
	s := &sheet{reach: r, window: window, whole: whole, sizes: make([]int, len(r.layers))}
	for layer, blocks := range r.layers {
		for _, b := range blocks {
			for lane := range r.lanesOf(b).low {
				s.sizes[layer] += window(b, lane).len()
			}
		}
	}
	return s
}

// largest returns the size of the largest layer that uses a buffer.
func (s *sheet) largest(buffer int) (size int) {
	for layer := buffer; layer < len(s.sizes); layer += 2 {
		size = max(size, s.sizes[layer])
	}
	return size
}

// bytes returns the memory that the sheet will take.
func (s *sheet) bytes() int64 {
	values := s.largest(0) + s.largest(1)
	if s.whole {
		values = 0
		for _, size := range s.sizes {
			values += size
		}
	}
	return 8*int64(values) + rowBytes*int64(s.size)
}

// open gives a layer's rows their memory, which may hold old values.
func (s *sheet) open(layer int) {
	if s.rows == nil {
		s.rows = make([]row, s.size)
	}
	buffer := &s.buffers[layer%2]
	if s.whole {
		*buffer = make([]float64, s.sizes[layer])
	} else if *buffer == nil {
		*buffer = make([]float64, s.largest(layer%2))
	}
	free := *buffer
	for _, b := range s.layers[layer] {
		for lane := range s.of(b) {
			w := s.window(b, lane)
			s.of(b)[lane], free = row{w.low, free[:w.len()]}, free[w.len():]
		}
	}
}

func (s *sheet) of(b block) []row {
	first, end := s.span(b)
	return s.rows[first:end]
}
