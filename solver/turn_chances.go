package solver

import (
	"github.com/yahtzee/yahtzee/engine"
)

// A row holds values for a range of totals, or of leads. As chances, its first value also stands for
// everything below the range, and its last for everything above.
type window struct {
	low    int
	values []float64
}

const windowBytes = 32

func (r window) at(x int) float64 { return r.values[max(0, min(x-r.low, len(r.values)-1))] }

// copyTo fills out with the values from x upward.
func (r window) copyTo(out []float64, x int) {
	done := 0
	for ; done < len(out) && x+done < r.low; done++ {
		out[done] = r.values[0]
	}
	done += copy(out[done:], r.values[min(max(x+done-r.low, 0), len(r.values)):])
	for ; done < len(out); done++ {
		out[done] = r.values[len(r.values)-1]
	}
}

// A span is the whole numbers from low to high.
type span struct{ low, high int }

func (s span) len() int { return s.high - s.low + 1 }

// within returns the part of s inside another span or, if there is none, the end that is nearest to it.
func (s span) within(other span) span {
	clamp := func(x int) int { return max(s.low, min(x, s.high)) }
	return span{clamp(other.low), clamp(other.high)}
}

// sweepRow fills a state's row from the rows of the states after it. Lanes run across the row, so each
// way to end the turn reads its next row shifted by the points that it brings.
// The turn's menu must be built for the state, whose total must be 0.
func (w *workspace) sweepWindow(state engine.State, out window, next func(engine.State) window) {
	var most [numExits]int // the most points that any step brings on top of its exit's
	var least [numExits]engine.Score
	for _, score := range w.exits {
		least[exitOf(score)] = score
	}
	stride := 0
	for step, score := range w.scores {
		if exit := w.exit(step, state.Filled); exit != noExit {
			most[exit] = max(most[exit], score.Points+score.Bonus-least[exit].Points)
			stride = max(stride, most[exit])
		}
	}
	stride += len(out.values) + w.Width
	w.reserve(numExits*stride, stride)
	for _, score := range w.exits {
		exit, after := exitOf(score), state.After(score)
		next(after).copyTo(w.worth[exit*stride:][:len(out.values)+most[exit]], out.low+after.Total)
	}
	for step, score := range w.scores {
		exit := w.exit(step, state.Filled)
		w.Steps[step].At, w.Steps[step].Add = int32(exit*stride), 0
		if exit != noExit {
			w.Steps[step].At += int32(score.Points + score.Bonus - least[exit].Points)
		}
	}
	w.sweep(out.values)
}

// trimmed returns the row without the zeros at its ends.
func (r window) trimmed() window {
	for len(r.values) > 0 && r.values[0] == 0 {
		r.low, r.values = r.low+1, r.values[1:]
	}
	for len(r.values) > 0 && r.values[len(r.values)-1] == 0 {
		r.values = r.values[:len(r.values)-1]
	}
	return r
}

func (r window) sum() (sum float64) {
	for _, v := range r.values {
		sum += v
	}
	return sum
}
