// Package points solves for the expected final score. Each lane of a vector is a different upper subtotal. Packages
// states and turn define the terms.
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
//
// A whole table keeps every layer. Otherwise the later layers alternate between two buffers while solving, and only the
// first two layers are kept, which is enough for advice on the first turn.
type Table struct {
	*states.Space
	Menus *turn.Menus
	// Free, if set, gives the points to come without rules of thumb. States in which the rules of thumb can no longer
	// apply take their values from it, and need no solving.
	Free func(engine.State) float64

	kept   int // the number of layers to keep
	routes *routes
	toCome []float64

	mu     sync.Mutex
	richer []float64 // see BonusChance
}

// New returns an unsolved table, for a player who obeys some rules of thumb, or none.
func New(space *states.Space, obey engine.RulesOfThumb, whole bool) *Table {
	t := &Table{Space: space, Menus: turn.NewMenus(space.Start.Rules, obey), kept: len(space.Layers)}
	if !whole {
		t.kept = min(t.kept, 2)
	}
	return t
}

// IsWhole reports whether the table keeps every layer.
func (t *Table) IsWhole() bool { return t.kept == len(t.Layers) }

// Bytes returns the memory that solving takes or, after that, the memory that the table keeps.
func (t *Table) Bytes() int64 {
	values := t.SolvingBytes()
	if t.toCome != nil {
		values = memory.Of[float64](len(t.toCome))
	}
	return values + t.Space.Bytes() + t.Menus.Bytes(t.Start)
}

// SolvingBytes returns the memory for the values of one solve. [Table.BonusChance] takes as much again.
func (t *Table) SolvingBytes() int64 {
	_, end := t.LayerNumbers(t.kept - 1)
	return memory.Of[float64](end + t.largest(0) + t.largest(1))
}

// largest returns the size of the largest layer that uses a buffer.
func (t *Table) largest(buffer int) (size int) {
	for layer := t.kept; layer < len(t.Layers); layer++ {
		if layer%2 == buffer {
			size = max(size, t.LayerSize(layer))
		}
	}
	return size
}

// Work returns the number of lanes to solve.
func (t *Table) Work() int { return t.Size }

// Solve fills the table.
func (t *Table) Solve(j parallel.Job) (err error) {
	t.toCome, err = t.solve(j, float64(t.Start.Rules.UpperBonus()), (*turn.Workspace).SweepEach)
	return err
}

// A sweep says what a loaded turn is worth, as [turn.Workspace.SweepEach] does.
type sweep func(w *turn.Workspace, lane int, out []float64, lanes int)

// A stretch is a slice that holds the values of one layer, and perhaps of others too.
type stretch struct {
	first  int // the number of the state at values[0]
	fewest int // the fewest spare rolls in the layer
	values []float64
}

// solve works from the finished cards backward, and returns the values of the layers that are kept.
func (t *Table) solve(j parallel.Job, upperBonus float64, sweep sweep) ([]float64, error) {
	t.routes = newRoutes(t.Space)
	_, end := t.LayerNumbers(t.kept - 1)
	kept := make([]float64, end, end+padding)
	buffers := [2][]float64{make([]float64, t.largest(0)+padding), make([]float64, t.largest(1)+padding)}
	defer memory.Release(memory.Of[float64](t.largest(0)))
	crew := turn.NewCrew(t.Start.Rules.Cup())
	defer turn.Dismiss(crew)
	obey := t.Menus.Obey()
	finished := func(s engine.State) float64 {
		if s.Upper < s.Rules.UpperGoal() {
			return 0
		}
		return upperBonus
	}
	var now, next stretch
	for layer, blocks := range slices.Backward(t.Layers) {
		now, next = stretch{0, t.Spares(blocks[0]).Low, kept}, now
		if layer >= t.kept {
			now.first, _ = t.LayerNumbers(layer)
			now.values = buffers[layer%2]
		}
		err := crew.Each(t.Backward(j, layer), len(blocks), func(_ context.Context, w *turn.Workspace, i int) error {
			switch b := blocks[i]; {
			case layer == len(t.Layers)-1:
				t.fill(b, now, finished)
			case t.Free != nil && obey.AreSpent(t.State(b, 0)):
				t.fill(b, now, t.Free)
			default:
				t.solveBlock(w, b, now, next, sweep)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// of returns the part of a stretch that holds a block's values.
func (t *Table) of(s stretch, b states.Block) []float64 {
	first, end := t.Numbers(b)
	return s.values[first-s.first : end-s.first]
}

// fill gives the states of a block values that are known without solving.
func (t *Table) fill(b states.Block, now stretch, value func(engine.State) float64) {
	out := t.of(now, b)
	for place := range out {
		out[place] = value(t.StateAt(b, place))
	}
}

func (t *Table) solveBlock(w *turn.Workspace, b states.Block, now, next stretch, sweep sweep) {
	w.BuildEach(t.Menus, t.State(b, 0), now.fewest)
	t.load(w, b, next)
	out, lanes := t.of(now, b), len(t.Lanes(b).Low)
	for lane := 0; lane < lanes; lane += w.Width {
		sweep(w, lane, out, lanes)
	}
}

// ToCome returns the expected points to come in a state. They include the upper bonus even if it is earned.
func (t *Table) ToCome(s engine.State) float64 { return t.toCome[t.Number(s)] }

// Banked returns a state's total without the upper bonus. Adding [Table.ToCome] gives the expected final score.
func Banked(s engine.State) float64 { return float64(s.Total - s.UpperBonus()) }

// Value returns the expected final total from the start of a turn.
func (t *Table) Value(s engine.State) float64 { return Banked(s) + t.ToCome(s) }

// Has reports whether the table has a state's value.
func (t *Table) Has(s engine.State) bool {
	return t.Covers(s) && s.Filled.Len()-t.Start.Filled.Len() < t.kept
}

// Serves reports whether the table has a state, and those after its turn.
func (t *Table) Serves(s engine.State) bool {
	return t.Covers(s) && (t.IsWhole() || s.Filled == t.Start.Filled)
}

// Valuation values states by their points to come.
func (t *Table) Valuation() turn.Valuation {
	alike := func(a, b engine.State) bool { return t.Number(a) == t.Number(b) }
	return turn.Valuation{Menus: t.Menus, Worth: t.ToCome, Additive: true, Alike: alike}
}

// BonusChance returns the chance of the upper bonus from each state. It is 0 or 1 only where the bonus is out of
// reach or earned.
//
// That chance is the derivative of a state's value with respect to the size of the bonus. So one more solve, with a
// slightly larger bonus, gives it for all states at once, to about 1e-6.
func (t *Table) BonusChance(j parallel.Job) (chance func(engine.State) float64, err error) {
	const hair, margin = 1.0 / (1 << 20), 1e-9
	rules := t.Start.Rules
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.richer == nil {
		t.richer, err = t.solve(j, float64(rules.UpperBonus())+hair, (*turn.Workspace).SweepEach)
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

// Extreme solves for the final total with the worst possible dice, which is the most that a player can be sure of, or
// with the best. The function that it returns is valid for start and for the states one turn later.
func Extreme(start engine.State, worst bool) func(engine.State) int {
	t := New(states.New(start, states.ByProspects), engine.RulesOfThumb{}, false)
	extremes := func(w *turn.Workspace, lane int, out []float64, lanes int) { w.Extremes(worst, lane, out, lanes) }
	uninterrupted := parallel.Job{Context: context.Background(), Workers: 1}
	t.toCome, _ = t.solve(uninterrupted, float64(start.Rules.UpperBonus()), extremes)
	return func(s engine.State) int { return int(t.Value(s)) }
}
