package states

import "slices"

// A Span is the whole numbers from Low to High, inclusive.
type Span struct{ Low, High int }

// Len returns how many numbers the span has.
func (s Span) Len() int { return s.High - s.Low + 1 }

// Within returns the intersection of s and other. If they do not overlap, it returns the end of s nearest to other.
func (s Span) Within(other Span) Span { return Span{s.Clamp(other.Low), s.Clamp(other.High)} }

// Clamp returns the number of the span that is nearest to x.
func (s Span) Clamp(x int) int { return max(s.Low, min(x, s.High)) }

// Has reports whether x is in the span.
func (s Span) Has(x int) bool { return s.Clamp(x) == x }

// A Window holds a value for each total (or each lead over an opponent) from Low upward. When the values are chances of
// reaching a goal, the first also applies to everything below the window, and the last to everything above.
type Window struct {
	Low    int
	Values []float64
}

// Span returns the numbers that the window has values for.
func (w Window) Span() Span { return Span{w.Low, w.Low + len(w.Values) - 1} }

// At returns the value for x, or the nearest value if x is outside the window.
func (w Window) At(x int) float64 { return w.Values[max(0, min(x-w.Low, len(w.Values)-1))] }

// CopyTo sets each out[i] to w.At(x+i).
func (w Window) CopyTo(out []float64, x int) {
	below := min(max(w.Low-x, 0), len(out))
	repeat(out[:below], w.Values[0])
	copied := copy(out[below:], w.Values[min(max(x-w.Low, 0), len(w.Values)):])
	repeat(out[below+copied:], w.Values[len(w.Values)-1])
}

// repeat fills out with a value. Each copy doubles the filled part, which is quicker than writing one value at a time.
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
