package states

import "slices"

// A Span is the whole numbers from low to high.
type Span struct{ Low, High int }

// Len returns how many numbers it has.
func (s Span) Len() int { return s.High - s.Low + 1 }

// Within returns the part of s inside another span or, if there is none, the end that is nearest to it.
func (s Span) Within(other Span) Span { return Span{s.Clamp(other.Low), s.Clamp(other.High)} }

// Clamp returns the number of the span that is nearest to x.
func (s Span) Clamp(x int) int { return max(s.Low, min(x, s.High)) }

// Has reports whether x is in the span.
func (s Span) Has(x int) bool { return s.Clamp(x) == x }

// A Window holds values for a span of totals, or of leads. As chances, its first value also stands for
// everything below the span, and its last for everything above.
type Window struct {
	Low    int
	Values []float64
}

// Span returns the numbers that it has values for.
func (w Window) Span() Span { return Span{w.Low, w.Low + len(w.Values) - 1} }

// At returns the value for a number.
func (w Window) At(x int) float64 { return w.Values[max(0, min(x-w.Low, len(w.Values)-1))] }

// CopyTo fills out with the values from x upward.
func (w Window) CopyTo(out []float64, x int) {
	below := min(max(w.Low-x, 0), len(out))
	repeat(out[:below], w.Values[0])
	copied := copy(out[below:], w.Values[min(max(x-w.Low, 0), len(w.Values)):])
	repeat(out[below+copied:], w.Values[len(w.Values)-1])
}

// repeat fills out with a value. It doubles what it has written, which is quicker than a value at a time.
func repeat(out []float64, value float64) {
	done := copy(out, []float64{value, value, value, value, value, value, value, value})
	for done < len(out) {
		done += copy(out[done:], out[:done])
	}
}

// Trimmed returns the window without the zeros at its ends.
func (w Window) Trimmed() Window {
	first, end := 0, len(w.Values)
	for first < end && w.Values[first] == 0 {
		first++
	}
	for first < end && w.Values[end-1] == 0 {
		end--
	}
	return Window{w.Low + first, w.Values[first:end]}
}

// CloneAll copies windows, so that the buffers that they point into can be dropped.
func CloneAll(windows []Window) []Window {
	windows = slices.Clone(windows)
	for i := range windows {
		windows[i].Values = slices.Clone(windows[i].Values)
	}
	return windows
}
