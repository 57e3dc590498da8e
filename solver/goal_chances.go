package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// newChanceSheet plans the rows for a goal whose outcome is open only for final totals within a span:
// lost at its low end and below, won at its high end and above.
func newGoalTable(r *boundedSpace, undecided span, whole bool) *chanceTable {
	return newChanceTable(r, whole, func(b block, lane int) span {
		return r.totals(b, lane).within(span{undecided.low - r.toCome(r.state(b, lane)), undecided.high})
	})
}

// solveChances fills a sheet with the best chance in each state and at each total, given what each
// final total is worth. Afterwards a sheet that is not whole has the first two layers only.
func solveChances(j job, s *chanceTable, payoff window) error {
	next := func(after engine.State) window { return s.windows[s.number(after)] }
	for layer, blocks := range slices.Backward(s.layers) {
		s.open(layer)
		err := s.layerJob(j, layer).each(len(blocks), func(w *workspace, i int) error {
			for lane, out := range s.of(blocks[i]) {
				state := s.state(blocks[i], lane)
				if state.Done() {
					payoff.copyTo(out.values, out.low)
					continue
				}
				if lane == 0 {
					w.build(state)
				}
				w.sweepWindow(state, out, next)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !s.whole {
		_, end := s.layerNumbers(1)
		s.windows, s.buffers = slices.Clone(s.windows[:end]), [2][]float64{}
		for i := range s.windows {
			s.windows[i].values = slices.Clone(s.windows[i].values)
		}
	}
	return nil
}

// chance returns a state's entry.
func (s *chanceTable) chance(state engine.State) float64 {
	return s.windows[s.number(state)].at(state.Total)
}

// serves reports whether a solved sheet has a state and those that can follow it.
func (s *chanceTable) serves(state engine.State) bool {
	if !s.whole || !s.covers(state) {
		return state == s.start
	}
	totals := s.totals(state.Marks, s.lane(state))
	return totals.low <= state.Total && state.Total <= totals.high
}

// winPayoff returns the chance that each final total in a span wins against independent opponents.
func winPayoff(totals span, opponents []*Distribution) window {
	payoff := window{totals.low, make([]float64, totals.len())}
	for i := range payoff.values {
		ties := []float64{1} // ties[k]: the chance that k opponents end level and the others below
		for _, d := range opponents {
			below, level := d.below(totals.low+i), d.chanceOf(totals.low+i)
			ties = append(ties, 0)
			for k := len(ties) - 1; k >= 0; k-- {
				if ties[k] = float64(ties[k] * below); k > 0 {
					ties[k] += float64(ties[k-1] * level)
				}
			}
		}
		for k, chance := range ties {
			payoff.values[i] += chance / float64(k+1)
		}
	}
	return payoff
}
