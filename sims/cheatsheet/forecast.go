package cheatsheet

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// forecastBytes is about the memory of a forecast, which keeps more upper subtotals apart than the solver does.
func forecastBytes(rules engine.Rules) int64 {
	return 2 * solver.OptimalMemory(engine.NewCard(rules), solver.Goal{})
}

// A forecast works out the expected points to come under a sheet. That is much quicker than a distribution, since a
// sheet has only two plans for all states with the same marks: one for while the upper bonus is in reach, and one other.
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

// newForecast returns a forecast whose values mean nothing once the context has ended.
func newForecast(ctx context.Context, s *Sheet) *forecast {
	return &forecast{ctx, newPlayer(s), turn.New(s.Rules.Cup()), turn.NewEndingIndex(s.Rules), map[uint32][]float64{}}
}

// valuation values every state of a solution by the sheet's play from there. It is safe for concurrent use.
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

// toCome returns the points to come for each upper subtotal, up to the goal. They include the upper bonus.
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

// An exit is the endings of a turn that lead to the same marks, and add the same to the upper subtotal.
type exit struct {
	marks  engine.Marks
	upper  int
	chance float64
	points float64 // each ending's, times its chance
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
