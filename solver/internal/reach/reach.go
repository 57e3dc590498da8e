// Package reach estimates the chance of winning, among any number of players and from any turn.
//
// Its table has a curve for each state: the best chance of scoring n or more further points, for every n. A [Contest]
// treats each player's curve as the distribution of their final score. Nobody can play for every target at once, so
// this overestimates every player. It does so by about the same amount, and the errors mostly cancel.
//
// A curve is stored only at evenly spaced points, called knots. Packages states and turn define the other terms.
package reach

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Table has a curve for each state. Its values do not depend on the card that it starts from.
type Table struct {
	space  *states.Space
	points *points.Table
	blocks []block // by key, and then by spare rolls
	spares int     // the most spare rolls in any state, plus 1
	kernel kernel.Kernel
	// manyScores is the lower boxes that can hold many different scores, and lead to the same state with each.
	manyScores engine.BoxSet
}

// A block stores the curves of all its lanes in one slice, one after the other. Their knots are at the same points.
type block struct {
	curve
	length int // the number of knots in each lane's curve
}

// A fineness says how precisely the states with some number of open boxes are solved. With many boxes open the curves
// are smooth, so a coarse solve is enough, and nearly all states have many boxes open.
type fineness struct {
	shift uint // see curve
	// A chance within negligible of 0 or 1 is rounded to 0 or 1.
	negligible float64
	// spacing is how far apart in expected points the solved lanes of a block may be, as a share of the upper
	// bonus. The lanes between them are interpolated.
	spacing float64
}

// byOpenBoxes was tuned against a precise table, with a knot at every point and nearly every lane solved. Playing by
// these settings wins about one game in 10,000 fewer than playing by that table.
var byOpenBoxes = [...]fineness{
	1: {0, 1e-9, 0},
	2: {0, 1e-6, 0},
	3: {1, 1e-5, 1.0 / 32},
	4: {1, 1e-4, 1.0 / 8},
	5: {2, 1e-3, 1.0 / 6},
	6: {3, 1e-3, 1.0 / 6},
}

func finenessOf(openBoxes int) fineness { return byOpenBoxes[min(openBoxes, len(byOpenBoxes)-1)] }

// New returns an unsolved table for a space from [states.NewWide]. The table of expected points must include that
// space, and must be solved first.
func New(space *states.Space, expected *points.Table) *Table {
	rules := space.Start.Rules
	t := &Table{space: space, points: expected, kernel: kernel.For(rules.Cup())}
	for _, blocks := range space.Layers {
		t.spares = max(t.spares, space.Spares(blocks[0]).High+1)
	}
	for b := range (rules.Boxes() &^ engine.UpperBoxes &^ (1 << engine.Yahtzee)).All() {
		if len(rules.Possible(b)) > run/4 && !rules.HasSpare() {
			t.manyScores |= 1 << b
		}
	}
	return t
}

// Space returns the states that the table has.
func (t *Table) Space() *states.Space { return t.space }

// Points returns the table of expected points for the same states.
func (t *Table) Points() *points.Table { return t.points }

// Work returns about the number of lanes to solve.
func (t *Table) Work() int { return t.knots() / 2 }

// Bytes returns about the memory that the table takes.
func (t *Table) Bytes() int64 {
	return memory.Of[float32](t.knots()) + memory.Of[block](t.space.NumKeys()*t.spares) + t.space.Bytes()
}

// knots estimates the number of knots in the table. The exact number is known only after solving.
func (t *Table) knots() (knots int) {
	for layer := range t.space.Layers {
		each := 0 // knots in a curve; the same for all lanes of a block
		knots += t.space.Sum(layer, func(b states.Block, lane int) int {
			if state := t.space.State(b, lane); lane == 0 {
				each = 2 + t.space.Spread(state)>>finenessOf(state.Open().Len()).shift
			}
			return each
		})
	}
	return knots
}

// Solve fills the table from the last turn backward.
func (t *Table) Solve(j parallel.Job) error {
	t.blocks = make([]block, t.space.NumKeys()*t.spares)
	crew := parallel.NewCrew(func() *worker { return &worker{Workspace: turn.New(t.space.Start.Rules.Cup()), table: t} })
	for layer, blocks := range slices.Backward(t.space.Layers[:len(t.space.Layers)-1]) {
		err := crew.Each(t.space.Backward(j, layer), len(blocks), func(_ context.Context, w *worker, i int) error {
			w.solveBlock(blocks[i])
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// block returns the block with a state's marks.
func (t *Table) block(s engine.State) *block {
	return &t.blocks[t.space.Key(s.Marks)*t.spares+s.Spare()]
}

// curve returns the curve of a state, which must be finished or in the table.
func (t *Table) curve(s engine.State) curve {
	if s.Done() {
		return nothingToCome
	}
	b := t.block(s)
	return curve{b.low, b.shift, b.knots[t.space.Lane(s)*b.length:][:b.length]}
}
