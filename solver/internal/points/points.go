// Package points solves for the expected final score. Lanes run across upper subtotals.
package points

import (
	"context"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Table has the expected points to come in each state of a space, with the best play. It pays the upper bonus
// at the end of the game, so that a turn's points are the same in every lane.
type Table struct {
	*states.Space
	Menus  *turn.Menus
	toCome []float64

	mu     sync.Mutex
	richer []float64 // see BonusChance
}

// New plans a table for a player who obeys some rules of thumb, or none.
func New(space *states.Space, obey engine.RulesOfThumb) *Table {
	return &Table{Space: space, Menus: turn.NewMenus(space.Start.Rules, obey)}
}

// Bytes returns the memory that the table takes, with room for [Table.BonusChance].
func (t *Table) Bytes() int64 {
	return memory.Of[float64](2*t.Size) + t.Space.Bytes() + t.Menus.Bytes(t.Start)
}

// Work returns the number of lanes to solve.
func (t *Table) Work() int { return t.Size }

// Solve fills the table.
func (t *Table) Solve(j parallel.Job) (err error) {
	t.toCome, err = t.solve(j, float64(t.Start.Rules.UpperBonus()), mean)
	return err
}

func mean(w *turn.Workspace, out []float64) { w.Sweep(0, out) }

// solve works from the finished cards backward. sweep says what a loaded turn is worth in each lane.
func (t *Table) solve(j parallel.Job, upperBonus float64, sweep func(*turn.Workspace, []float64)) ([]float64, error) {
	rules := t.Start.Rules
	values := make([]float64, t.Size)
	last := len(t.Layers) - 1
	for _, b := range t.Layers[last] {
		for lane, subtotal := range t.Lanes(b).Low {
			if int(subtotal) >= rules.UpperGoal() {
				t.of(values, b)[lane] = upperBonus
			}
		}
	}
	crew := turn.NewCrew(rules.Cup())
	defer turn.Dismiss(crew)
	for layer, blocks := range slices.Backward(t.Layers[:last]) {
		err := crew.Each(t.Backward(j, layer), len(blocks), func(_ context.Context, w *turn.Workspace, i int) error {
			t.load(w, values, blocks[i])
			sweep(w, t.of(values, blocks[i]))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// of returns a block's part of some values.
func (t *Table) of(values []float64, b states.Block) []float64 {
	first, end := t.Numbers(b)
	return values[first:end]
}

func (t *Table) load(w *turn.Workspace, values []float64, b states.Block) {
	state := t.State(b, 0)
	subtotals := t.Lanes(b).Low
	w.Build(t.Menus, state)
	w.LoadExits(func(o turn.Offer, row []float64) {
		next := state.After(o.Score()).Marks
		from := t.of(values, next)
		row = row[:len(subtotals)]
		if o.Box.Face() == 0 {
			copy(row, from)
			return
		}
		laneOf := &t.Lanes(next).Of
		for lane, subtotal := range subtotals {
			row[lane] = from[laneOf[subtotal+o.Points]]
		}
	})
}

// ToCome returns the expected points to come in a state. They include the upper bonus even if it is earned.
func (t *Table) ToCome(s engine.State) float64 { return t.toCome[t.Number(s)] }

// Banked returns the points of a state that [Table.ToCome] comes on top of.
func Banked(s engine.State) float64 { return float64(s.Total - s.UpperBonus()) }

// Value returns the expected final total from the start of a turn.
func (t *Table) Value(s engine.State) float64 { return Banked(s) + t.ToCome(s) }

// Serves reports whether the table has a state.
func (t *Table) Serves(s engine.State) bool { return t.Covers(s) }

// Valuation values states by their points to come.
func (t *Table) Valuation() turn.Valuation {
	alike := func(a, b engine.State) bool { return t.Number(a) == t.Number(b) }
	return turn.Valuation{Menus: t.Menus, Worth: t.ToCome, Additive: true, Alike: alike}
}

// BonusChance returns the chance of the upper bonus from each state. It is 0 or 1 only where the bonus is out of
// reach or earned.
//
// That chance is the slope of a state's value against the size of the bonus. So one more solve, with a
// bonus larger by a hair, gives it for all states at once, to about 1e-6.
func (t *Table) BonusChance(j parallel.Job) (chance func(engine.State) float64, err error) {
	const hair, margin = 1.0 / (1 << 20), 1e-9
	rules := t.Start.Rules
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.richer == nil {
		t.richer, err = t.solve(j, float64(rules.UpperBonus())+hair, mean)
	}
	return func(s engine.State) float64 {
		switch {
		case s.Upper >= rules.UpperGoal():
			return 1
		case s.Upper+t.MostIn(s.Open()&engine.UpperBoxes) < rules.UpperGoal():
			return 0
		}
		return max(margin, min((t.richer[t.Number(s)]-t.ToCome(s))/hair, 1-margin))
	}, err
}

// Extreme returns, for a state and those that can follow it, the final total with the worst dice or with the
// best. So that is the most that a player can be sure of, or the most that is possible.
func Extreme(start engine.State, worst bool) func(engine.State) int {
	t := New(states.New(start, states.ByProspects), engine.RulesOfThumb{})
	sweep := func(w *turn.Workspace, out []float64) { w.Extremes(worst, out) }
	uninterrupted := parallel.Job{Context: context.Background(), Workers: 1}
	t.toCome, _ = t.solve(uninterrupted, float64(start.Rules.UpperBonus()), sweep)
	return func(s engine.State) int { return int(t.Value(s)) }
}
