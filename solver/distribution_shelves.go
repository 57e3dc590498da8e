package solver

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// A round is the blocks with the same number of filled boxes, and the same sum of those boxes' numbers.
// Two blocks lead to the same one only if they differ by one box for another, so no two in a round do.
type round struct{ filled, sum int }

func roundOf(filled engine.BoxSet) round {
	r := round{filled: filled.Len()}
	for b := range filled.All() {
		r.sum += int(b)
	}
	return r
}

// shelves keep the windows of each round together, and use their memory again once the round is played.
// Low rounds lead to low rounds, so little more than one layer is ever on the shelves.
type shelves struct {
	mutex sync.Mutex
	used  map[round][][]float64 // each shelf is as long as the part of it that is taken
	spare [][]float64
}

const (
	shelfValues   = 1 << 15 // more than any window has
	shelvesAtOnce = 32
)

// take returns memory that lasts until its round is cleared. It may hold old values.
func (s *shelves) take(r round, count int) []float64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	used := s.used[r]
	if len(used) == 0 || len(used[len(used)-1])+count > shelfValues {
		used = append(used, s.empty())
		s.used[r] = used
	}
	shelf := &used[len(used)-1]
	first := len(*shelf)
	*shelf = (*shelf)[:first+count]
	return (*shelf)[first:]
}

func (s *shelves) empty() []float64 {
	if len(s.spare) == 0 {
		s.spare = slices.Collect(slices.Chunk(make([]float64, shelvesAtOnce*shelfValues), shelfValues))
	}
	shelf := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return shelf[:0]
}

func (s *shelves) clear(r round) {
	s.spare = append(s.spare, s.used[r]...)
	delete(s.used, r)
}
