package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

func (s *Solution) solveTarget(j job, space *boundedSpace, keep int64) error {
	target := min(s.goal.target, space.finals().high+1)
	table := newGoalTable(space, span{target - 1, target})
	table.whole = true
	if s.tableBytes+table.bytes() > keep {
		table.whole = false // which takes less
	}
	if err := j.fit(s.tableBytes + table.bytes()); err != nil {
		return err
	}
	if table.whole {
		s.tableBytes += table.bytes()
	}
	return s.solveTable(j, table, window{target - 1, []float64{0, 1}})
}

// newGoalTable plans the table for a goal whose outcome is open only for final totals within a span:
// lost at its low end and below, won at its high end and above.
func newGoalTable(s *boundedSpace, undecided span) *chanceTable {
	return newChanceTable(s, func(b block, lane int) span {
		return s.totals(b, lane).within(s.undecided(s.state(b, lane), undecided))
	})
}

// undecided returns a state's totals from the highest that is sure to end at the low end of some final totals
// or below, to the lowest that is sure to end at their high end or above.
func (s *boundedSpace) undecided(state engine.State, finals span) span {
	return span{finals.low - s.toCome(state), finals.high - s.leastIn(state.Open())}
}

// solveTable fills a table with the best chance in each state and at each total, given what each
// final total is worth. Afterwards a table that is not whole has the first two layers only.
func (s *Solution) solveTable(j job, t *chanceTable, payoff window) error {
	for layer, blocks := range slices.Backward(t.layers) {
		t.open(layer)
		err := t.layerJob(j, layer).each(len(blocks), func(w *workspace, i int) error {
			t.solveBlock(w, blocks[i], payoff)
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !t.whole {
		t.keepFirstTurn()
	}
	s.value = t.chance(t.start)
	s.chance = t.chance
	s.serves = t.serves
	return nil
}

func (t *chanceTable) solveBlock(w *workspace, b block, payoff window) {
	next := func(after engine.State) window { return t.windows[t.number(after)] }
	for lane, out := range t.of(b) {
		state := t.state(b, lane)
		if state.Done() {
			payoff.copyTo(out.values, out.low)
			continue
		}
		if lane == 0 {
			w.build(t.menus, state)
		}
		w.loadWindows(state, out.span(), next)
		t.fillWindow(w, state, out, payoff)
	}
}

// fillWindow sweeps a loaded turn. Its values mean nothing at totals that the state cannot have.
func (t *chanceTable) fillWindow(w *workspace, state engine.State, out, payoff window) {
	next := func(total int) int { return total }
	if !t.whole { // a whole table may serve cards that were made by hand
		next = t.totalSet(state.Marks, t.lane(state)).next
	}
	undecided := t.undecided(state, payoff.span())
	first := max(out.low, undecided.low+1)
	last := min(out.span().high, undecided.high-1)
	for total := next(first); total <= last; total = next(total + w.Width) {
		w.Turn(&w.Menu, w.worth[total-out.low:], out.values[total-out.low:])
	}
	if first > out.low {
		out.values[0] = payoff.values[0]
	}
	if last < out.span().high {
		out.values[len(out.values)-1] = payoff.values[len(payoff.values)-1]
	}
}

// keepFirstTurn lets go of the buffers, and of all but the first two layers.
func (t *chanceTable) keepFirstTurn() {
	_, end := t.layerNumbers(1)
	t.windows = slices.Clone(t.windows[:end])
	t.buffers = [2][]float64{}
	for i := range t.windows {
		t.windows[i].values = slices.Clone(t.windows[i].values)
	}
}

// chance returns a state's entry.
func (t *chanceTable) chance(state engine.State) float64 {
	return t.windows[t.number(state)].at(state.Total)
}

// serves reports whether a solved table has a state and those that can follow it.
func (t *chanceTable) serves(state engine.State) bool {
	if !t.whole || !t.covers(state) {
		return state == t.start
	}
	totals := t.totals(state.Marks, t.lane(state))
	return totals.low <= state.Total && state.Total <= totals.high
}
