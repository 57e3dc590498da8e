// Package reach estimates the chance of winning, among any number of players and from any turn.
//
// Its table has, for each state, the best chance of every number of points to come. A [Contest] takes those
// chances for how each player's game will end. Nobody can play for every target at once, so this overestimates
// every player. It does so by about the same amount, and the errors mostly cancel.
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
	spares int     // how many numbers of them a game can have
	kernel kernel.Kernel
	// manyScores is the lower boxes that can hold many different scores, and lead to the same state with each.
	manyScores engine.BoxSet
}

// A block has the curves of its lanes one after the other, all for the same points.
type block struct {
	curve
	length int // of one lane's
}

// A fineness says how closely the states with some number of open boxes are solved. With many boxes open the
// curves are smooth, and nearly all states have many.
type fineness struct {
	shift uint // see curve
	// negligible is how close to 0 or 1 a chance must be to count as that.
	negligible float64
	// spacing is how far apart in expected points the solved lanes of a block may be, as a share of the upper
	// bonus. The lanes between them are interpolated.
	spacing float64
}

// byOpenBoxes was tuned against a table with every point and nearly every lane. Play by it gives up about one game
// in 10,000 against play by that.
var byOpenBoxes = [...]fineness{
	1: {0, 1e-9, 0},
	2: {0, 1e-6, 0},
	3: {1, 1e-5, 1.0 / 32},
	4: {1, 1e-4, 1.0 / 8},
	5: {2, 1e-3, 1.0 / 6},
	6: {3, 1e-3, 1.0 / 6},
}

func finenessOf(openBoxes int) fineness { return byOpenBoxes[min(openBoxes, len(byOpenBoxes)-1)] }

// New plans a table for a space from [states.NewWide]. The points must include that, and be solved first.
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

// knots estimates their number, which only solving can tell.
func (t *Table) knots() (knots int) {
	for layer := range t.space.Layers {
		each := 0 // which is the same in all lanes of a block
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

// block returns the one with a state's marks.
func (t *Table) block(s engine.State) *block {
	return &t.blocks[t.space.Key(s.Marks)*t.spares+s.Spare()]
}

// curve returns that of a finished state, or of one that the table has.
func (t *Table) curve(s engine.State) curve {
	if s.Done() {
		return nothingToCome
	}
	b := t.block(s)
	return curve{b.low, b.shift, b.knots[t.space.Lane(s)*b.length:][:b.length]}
}
