package solver

// A sheet has a row for each state of a space. Unless it is whole, its layers take turns in two
// buffers, so that only neighbouring layers are valid at any time.
type chanceTable struct {
	*boundedSpace
	spanOf  func(b block, lane int) span
	whole   bool
	sizes   []int // by layer: its number of values
	windows []window
	buffers [2][]float64
}

// newSheet plans a sheet, and allocates nothing large yet.
func newChanceTable(r *boundedSpace, whole bool, window func(b block, lane int) span) *chanceTable {
	s := &chanceTable{boundedSpace: r, spanOf: window, whole: whole, sizes: make([]int, len(r.layers))}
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
func (s *chanceTable) largest(buffer int) (size int) {
	for layer := buffer; layer < len(s.sizes); layer += 2 {
		size = max(size, s.sizes[layer])
	}
	return size
}

// bytes returns the memory that the sheet will take.
func (s *chanceTable) bytes() int64 {
	values := s.largest(0) + s.largest(1)
	if s.whole {
		values = 0
		for _, size := range s.sizes {
			values += size
		}
	}
	return 8*int64(values) + windowBytes*int64(s.size)
}

// open gives a layer's rows their memory, which may hold old values.
func (s *chanceTable) open(layer int) {
	if s.windows == nil {
		s.windows = make([]window, s.size)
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
			w := s.spanOf(b, lane)
			s.of(b)[lane], free = window{w.low, free[:w.len()]}, free[w.len():]
		}
	}
}

func (s *chanceTable) of(b block) []window {
	first, end := s.numbers(b)
	return s.windows[first:end]
}
