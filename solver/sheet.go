package solver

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
