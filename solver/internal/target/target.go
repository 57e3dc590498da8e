// Package target solves for the best chance of reaching a final total. Each lane of a vector is a different total so
// far. Packages states and turn define the terms.
package target

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Mark is a final total to reach. Ending above Total is worth 1, and ending exactly on it is worth Share: 1 for a
// target, or 1/2 for a tie with one opponent.
type Mark struct {
	Total int
	Share float64
}

// A Table has a window of chances for each state, across the totals that can occur and are still undecided.
//
// A whole table keeps every layer. Otherwise the layers alternate between two buffers while solving, and only the first
// two are kept, which is enough for advice on the first turn.
type Table struct {
	Mark Mark

	space   *states.Space
	menus   *turn.Menus
	payoff  states.Window // what each final total is worth
	whole   bool
	sizes   []int // by layer: about its number of values
	windows []states.Window
	buffers [2][]float64
}

// New returns an unsolved table. It will be whole if that takes no more than keep bytes.
func New(start engine.State, mark Mark, keep int64) *Table {
	space := states.New(start, states.ByProspects)
	t := &Table{Mark: mark, space: space, menus: turn.NewMenus(start.Rules, engine.RulesOfThumb{}), whole: true}
	t.payoff = states.Window{Low: min(mark.Total, space.Finals().High+1) - 1, Values: slices.Compact([]float64{0, mark.Share, 1})}
	t.sizes = make([]int, len(space.Layers))
	for layer := range space.Layers {
		t.sizes[layer] = space.Sum(layer, func(b states.Block, lane int) int { return t.span(b, lane).Len() })
	}
	t.whole = t.Bytes() <= keep
	return t
}

func (t *Table) span(b states.Block, lane int) states.Span {
	return t.space.Totals(b, lane).Within(t.space.Undecided(t.space.State(b, lane), t.payoff.Span()))
}

// Work returns the number of values to solve.
func (t *Table) Work() (values int) {
	for _, size := range t.sizes {
		values += size
	}
	return values
}

// Bytes returns the memory that solving takes or, after that, the memory that the table keeps.
func (t *Table) Bytes() int64 {
	values, windows := t.largest(0)+t.largest(1), t.space.Size
	switch {
	case t.whole:
		values = t.Work()
	case t.windows != nil:
		values, windows = t.sizes[0]+t.sizes[1], len(t.windows)
	}
	return memory.Of[float64](values) + memory.Of[states.Window](windows) + t.space.Bytes() + t.menus.Bytes(t.space.Start)
}

// largest returns the size of the largest layer that uses a buffer.
func (t *Table) largest(buffer int) (size int) {
	for layer := buffer; layer < len(t.sizes); layer += 2 {
		size = max(size, t.sizes[layer])
	}
	return size
}

// Solve fills the table from the finished cards backward.
func (t *Table) Solve(j parallel.Job) error {
	t.windows = make([]states.Window, t.space.Size)
	crew := parallel.NewCrew(func() *worker { return &worker{Workspace: turn.Borrow(t.space.Start.Rules.Cup()), Table: t} })
	defer func() {
		for _, w := range crew.Workers() {
			w.Return()
		}
	}()
	for layer, blocks := range slices.Backward(t.space.Layers) {
		t.open(layer)
		err := crew.Each(t.space.Backward(j, layer), len(blocks), func(_ context.Context, w *worker, i int) error {
			w.solveBlock(blocks[i])
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !t.whole {
		_, end := t.space.LayerNumbers(1)
		t.windows = states.CloneAll(t.windows[:end])
		t.buffers = [2][]float64{}
	}
	return nil
}

// open allocates a window for each state of a layer, without clearing it. The windows of one lane, for its different
// numbers of spare rolls, are adjacent in memory.
func (t *Table) open(layer int) {
	buffer := &t.buffers[layer%2]
	if t.whole {
		*buffer = make([]float64, t.sizes[layer])
	} else if *buffer == nil {
		*buffer = make([]float64, t.largest(layer%2))
	}
	free := *buffer
	for _, b := range t.space.Layers[layer] {
		windows, lanes := t.of(b), len(t.space.Lanes(b).Low)
		for lane := range lanes {
			totals := t.span(b, lane)
			if need := totals.Len() * t.space.Spares(b).Len(); len(free) < need {
				free = make([]float64, need+t.sizes[layer]/64) // since the size of a very large layer is an estimate
			}
			for place := lane; place < len(windows); place += lanes {
				windows[place] = states.Window{Low: totals.Low, Values: free[:totals.Len()]}
				free = free[totals.Len():]
			}
		}
	}
}

func (t *Table) of(b states.Block) []states.Window {
	first, end := t.space.Numbers(b)
	return t.windows[first:end]
}

// Serves reports whether the table has a state, and those that can follow it.
func (t *Table) Serves(s engine.State) bool { return s == t.space.Start || t.whole && t.space.Holds(s) }

// Nearest returns the state with its total clamped to the state's window. Beyond the window the target is decided, so
// all those totals have the same best moves.
func (t *Table) Nearest(s engine.State) engine.State {
	s.Total = t.windows[t.space.Number(s)].Span().Clamp(s.Total)
	return s
}

// Value returns the best chance from the start of a turn.
func (t *Table) Value(s engine.State) float64 { return t.windows[t.space.Number(s)].At(s.Total) }

// Valuation values states by their chance.
func (t *Table) Valuation() turn.Valuation {
	alike := func(a, b engine.State) bool { return a.Total == b.Total && t.space.Number(a) == t.space.Number(b) }
	return turn.Valuation{Menus: t.menus, Worth: t.Value, Alike: alike}
}
