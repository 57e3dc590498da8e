package cheatsheet

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// forecastBytes estimates the memory of a forecast. It needs more than the solver, which merges equivalent upper subtotals.
func forecastBytes(rules engine.Rules) int64 {
	return 2 * solver.OptimalMemory(engine.NewCard(rules), solver.Goal{})
}

// A forecast computes the exact expected points still to come when playing by a sheet. That is much quicker than computing a
// distribution, since a sheet has only two plans for all states with the same marks: one while the upper bonus is in reach,
// and one while it is not.
type forecast struct {
	ctx context.Context
	*player
	w       *turn.Workspace
	endings *turn.EndingIndex
	known   map[uint32][]float64 // the results of toCome, by keyOf
}

// keyOf packs marks into one word, since a map looks that up several times faster than a struct.
func keyOf(m engine.Marks) uint32 {
	key := uint32(m.Filled) | uint32(uint8(m.Saved))<<(engine.NumBoxes+1)
	if m.Fifty {
		key |= 1 << engine.NumBoxes
	}
	return key
}

// newForecast returns an empty forecast. If the context is cancelled, the forecast finishes early with meaningless values.
func newForecast(ctx context.Context, s *Sheet) *forecast {
	return &forecast{ctx, newPlayer(s), turn.New(s.Rules.Cup()), turn.NewEndingIndex(s.Rules), map[uint32][]float64{}}
}

// valuation returns a valuation of the solution's states by the points that the sheet's play earns from them. It computes
// all values first, so the result is safe for concurrent use.
func (f *forecast) valuation(best *solver.Solution) turn.Valuation {
	for state := range best.States() {
		f.toCome(state.Marks)
	}
	v := best.Points()
	v.Worth = func(s engine.State) float64 {
		values := f.known[keyOf(s.Marks)]
		return values[min(s.Upper, len(values)-1)]
	}
	return v
}

// toCome returns the expected points to come from the states with these marks, indexed by upper subtotal up to the upper
// goal. The values include the upper bonus, even if it is already earned.
func (f *forecast) toCome(marks engine.Marks) []float64 {
	if values, ok := f.known[keyOf(marks)]; ok {
		return values
	}
	goal := f.Rules.UpperGoal() * min(f.Rules.UpperBonus(), 1)
	values := make([]float64, min(sumOfFaces(marks.Filled)*f.Rules.Cup().Len(), goal)+1)
	f.known[keyOf(marks)] = values
	state := engine.State{Rules: f.Rules, Marks: marks}
	if state.Done() || f.ctx.Err() != nil {
		values[len(values)-1] = float64(f.Rules.UpperBonus())
		return values
	}
	subtotals := map[bool][]int{}
	for state.Upper = range values {
		inReach := bonusInReach(state)
		subtotals[inReach] = append(subtotals[inReach], state.Upper)
	}
	for _, alike := range subtotals {
		state.Upper = alike[0]
		for _, e := range f.exits(state) {
			next := f.toCome(e.marks)
			for _, upper := range alike {
				values[upper] += e.points + float64(e.chance*next[min(upper+e.upper, goal)])
			}
		}
	}
	return values
}

// An exit merges the endings of a turn that lead to the same marks and add the same points to the upper subtotal.
type exit struct {
	marks  engine.Marks
	upper  int
	chance float64
	points float64 // the sum of each ending's points times its chance
}

func (f *forecast) exits(state engine.State) (exits []exit) {
	f.w.Endings(f.endings, []engine.State{state}, []*turn.Plan{f.plan(state)}, func(_ int, endings []turn.Ending) {
		exits = make([]exit, 0, len(endings))
		for _, e := range endings {
			after := state.After(e.Score())
			if n := len(exits); n == 0 || exits[n-1].marks != after.Marks || exits[n-1].upper != after.Upper-state.Upper {
				exits = append(exits, exit{marks: after.Marks, upper: after.Upper - state.Upper})
			}
			last := &exits[len(exits)-1]
			last.chance += e.Chance
			last.points += float64(e.Chance * float64(e.Gain()))
		}
	})
	return exits
}
