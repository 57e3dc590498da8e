package solver

// A chanceTable has a window of chances for each state of a space. Unless it is whole, its layers take
// turns in two buffers, so that only neighbouring layers are valid at any time.
type chanceTable struct {
	*boundedSpace
	spanOf  func(b block, lane int) span
	whole   bool
	sizes   []int // by layer: its number of values
	windows []window
	buffers [2][]float64
}

// newChanceTable plans a table, and allocates nothing large yet.
func newChanceTable(s *boundedSpace, spanOf func(b block, lane int) span) *chanceTable {
	t := &chanceTable{boundedSpace: s, spanOf: spanOf, sizes: make([]int, len(s.layers))}
	for layer, blocks := range s.layers {
		for _, b := range blocks {
			for lane := range s.lanesOf(b).low {
				t.sizes[layer] += spanOf(b, lane).len()
			}
		}
	}
	return t
}

// largest returns the size of the largest layer that uses a buffer.
func (t *chanceTable) largest(buffer int) (size int) {
	for layer := buffer; layer < len(t.sizes); layer += 2 {
		size = max(size, t.sizes[layer])
	}
	return size
}

// values returns the number of values in all layers.
func (t *chanceTable) values() (values int64) {
	for _, size := range t.sizes {
		values += int64(size)
	}
	return values
}

// bytes returns the memory that the table will take.
func (t *chanceTable) bytes() int64 {
	values := int64(t.largest(0) + t.largest(1))
	if t.whole {
		values = t.values()
	}
	return 8*values + windowBytes*int64(t.size)
}

// buffer returns the memory for a layer's windows, which may hold old values.
func (t *chanceTable) buffer(layer int) []float64 {
	if t.whole {
		return make([]float64, t.sizes[layer])
	}
	if t.buffers[layer%2] == nil {
		t.buffers[layer%2] = make([]float64, t.largest(layer%2))
	}
	return t.buffers[layer%2]
}

// open gives each state of a layer its window.
func (t *chanceTable) open(layer int) {
	if t.windows == nil {
		t.windows = make([]window, t.size)
	}
	free := t.buffer(layer)
	for _, b := range t.layers[layer] {
		for lane := range t.of(b) {
			totals := t.spanOf(b, lane)
			t.of(b)[lane] = window{totals.low, free[:totals.len()]}
			free = free[totals.len():]
		}
	}
}

func (t *chanceTable) of(b block) []window {
	first, end := t.numbers(b)
	return t.windows[first:end]
}

// A span is the whole numbers from low to high.
type span struct{ low, high int }

func (s span) len() int { return s.high - s.low + 1 }

// within returns the part of s inside another span or, if there is none, the end that is nearest to it.
func (s span) within(other span) span {
	clamp := func(x int) int { return max(s.low, min(x, s.high)) }
	return span{clamp(other.low), clamp(other.high)}
}

// A window holds values for a span of totals, or of leads. As chances, its first value also stands for
// everything below the span, and its last for everything above.
type window struct {
	low    int
	values []float64
}

const windowBytes = 32

func (w window) span() span { return span{w.low, w.low + len(w.values) - 1} }

func (w window) at(x int) float64 { return w.values[max(0, min(x-w.low, len(w.values)-1))] }

// copyTo fills out with the values from x upward.
func (w window) copyTo(out []float64, x int) {
	below := min(max(w.low-x, 0), len(out))
	repeat(out[:below], w.values[0])
	copied := copy(out[below:], w.values[min(max(x-w.low, 0), len(w.values)):])
	repeat(out[below+copied:], w.values[len(w.values)-1])
}

// repeat fills out with a value. It doubles what it has written, which is quicker than a value at a time.
func repeat(out []float64, value float64) {
	done := copy(out, []float64{value, value, value, value, value, value, value, value})
	for done < len(out) {
		done += copy(out[done:], out[:done])
	}
}

// trimmed returns the window without the zeros at its ends.
func (w window) trimmed() window {
	first, end := 0, len(w.values)
	for first < end && w.values[first] == 0 {
		first++
	}
	for first < end && w.values[end-1] == 0 {
		end--
	}
	return window{w.low + first, w.values[first:end]}
}

func (w window) sum() (sum float64) {
	for _, v := range w.values {
		sum += v
	}
	return sum
}
