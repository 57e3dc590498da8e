package forward

import (
	"context"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Conflict is a position in which the best play breaks rules of thumb. The zero value is none.
type Conflict struct {
	// State has a Total of 0, and its Upper stops at the upper goal.
	State engine.State
	Dice  engine.Dice
	Roll  int
	// Chance is that of a game coming to the position, with the best play.
	Chance float64
	// Loss is the expected points that the best move that obeys gives up, with the best play after it.
	Loss           float64
	Best, Obedient engine.Move
}

func (c *Conflict) weight() float64 { return c.Chance * c.Loss }

// A ConflictSearch follows the best play forward, a layer at a time. For each set of rules of thumb, it finds the
// conflict with the highest Chance times Loss. That takes about forty times as long as solving.
type ConflictSearch struct {
	*states.Space
	valuation turn.Valuation
	endings   *turn.EndingIndex
	rules     []engine.RulesOfThumb
	chances   []float64  // by state, of a game coming to it
	worst     []Conflict // by rules, in the layers so far
}

// NewConflictSearch plans a search of the games from a state.
func NewConflictSearch(start engine.State) *ConflictSearch {
	return &ConflictSearch{Space: states.New(start, states.BySubtotal), endings: turn.NewEndingIndex(start.Rules)}
}

// Bytes returns the memory for the chances.
func (c *ConflictSearch) Bytes() int64 {
	return memory.Of[float64](c.Size) + c.Space.Bytes()
}

// Run searches. The valuation is that of the best play for points.
func (c *ConflictSearch) Run(j parallel.Job, best turn.Valuation, rules []engine.RulesOfThumb) ([]Conflict, error) {
	c.valuation, c.rules, c.worst = best, rules, make([]Conflict, len(rules))
	c.chances = make([]float64, c.Size)
	c.chances[c.Number(c.Start)] = 1
	crew := turn.NewCrew(c.Start.Rules.Cup())
	defer turn.Dismiss(crew)
	var found [chunkSize]blockFindings
	for layer, blocks := range c.Layers[:len(c.Layers)-1] {
		for job, blocks := range inChunks(c.Forward(j, layer), blocks) {
			err := crew.Each(job, len(blocks), func(_ context.Context, w *turn.Workspace, i int) error {
				c.searchBlock(w, blocks[i], &found[i])
				return nil
			})
			if err != nil {
				return nil, err
			}
			for i, b := range blocks {
				c.collect(b, found[i])
			}
		}
	}
	return c.worst, nil
}

// blockFindings is what the search finds in one block.
type blockFindings struct {
	endings []turn.Ending // with the chance of their state multiplied in
	worst   []Conflict
}

func (c *ConflictSearch) collect(b states.Block, found blockFindings) {
	for _, e := range found.endings {
		after := c.StateAt(b, int(e.Lane)).After(e.Score())
		c.chances[c.Number(after)] += e.Chance
	}
	for i, conflict := range found.worst {
		if conflict.weight() > c.worst[i].weight() {
			c.worst[i] = conflict
		}
	}
}

func (c *ConflictSearch) searchBlock(w *turn.Workspace, b states.Block, found *blockFindings) {
	var reached []engine.State
	first, end := c.Numbers(b)
	for lane, chance := range c.chances[first:end] {
		if chance > 0 {
			state := c.StateAt(b, lane)
			state.Upper = min(state.Upper, state.Rules.UpperGoal())
			reached = append(reached, state)
		}
	}
	plans := w.Plans(c.valuation, reached)
	found.endings, found.worst = found.endings[:0], append(found.worst[:0], c.worst...)
	watches := c.watches(b, found.worst)
	w.Endings(c.endings, reached, plans, func(i int, ways []turn.Ending) {
		for _, way := range ways {
			way.Lane = uint16(c.Place(reached[i]))
			way.Chance *= c.chances[c.Number(reached[i])]
			found.endings = append(found.endings, way)
		}
		c.searchTurn(w, reached[i], plans[i], watches)
	})
}

// A watch is one set of rules of thumb in a turn that it narrows, and its worst conflict so far.
type watch struct {
	engine.Narrowing
	worst *Conflict
}

func (c *ConflictSearch) watches(b states.Block, worst []Conflict) (watches []watch) {
	for i := range c.rules {
		if narrowing := c.rules[i].In(c.State(b, 0)); narrowing != (engine.Narrowing{}) {
			watches = append(watches, watch{narrowing, &worst[i]})
		}
	}
	return watches
}

// searchTurn replaces each of the worst conflicts that a turn has a worse one for.
func (c *ConflictSearch) searchTurn(w *turn.Workspace, state engine.State, plan *turn.Plan, watches []watch) {
	here := c.chances[c.Number(state)]
	// Nearly all positions are too rare to matter even with the largest loss.
	mostLoss := c.mostLoss(state)
	watches = slices.DeleteFunc(slices.Clone(watches), func(one watch) bool { return here*mostLoss <= one.worst.weight() })
	if len(watches) == 0 {
		return
	}
	plan.Follow(state, 0, engine.Dice{}, func(roll int, dice engine.Dice, best engine.Move, chance float64) {
		for i := range watches {
			one := &watches[i]
			if here*chance*mostLoss <= one.worst.weight() || one.Allows(state, roll, dice, best) {
				continue
			}
			conflict := Conflict{State: state, Dice: dice, Roll: roll, Chance: here * chance, Best: best}
			c.weigh(w, &conflict, &one.Narrowing)
			if conflict.weight() > one.worst.weight() {
				*one.worst = conflict
			}
		}
	})
}

// mostLoss is the distance from the best way to end a turn to the worst, which no move can lose more than.
func (c *ConflictSearch) mostLoss(state engine.State) float64 {
	best := 0.0
	worst := math.Inf(1)
	for b := range state.Choices(engine.Dice{}).All() {
		highest := engine.Score{Box: b, Points: c.MostIn(1 << b), Roll: 1}
		if state.Fifty {
			highest.Bonus = state.Rules.YahtzeeBonus()
		}
		best = max(best, c.valuation.Ending(state, highest))
		worst = min(worst, c.valuation.Ending(state, engine.Score{Box: b, Roll: state.Rolls()}))
	}
	return best - worst + turn.Tolerance
}

// weigh finds a conflict's best obedient move, and its loss.
func (c *ConflictSearch) weigh(w *turn.Workspace, conflict *Conflict, narrowing *engine.Narrowing) {
	position := engine.Position{Card: conflict.State.Card(), Dice: conflict.Dice, Roll: conflict.Roll}
	valueOf := w.Valuer(c.valuation, position)
	highest := -1.0
	for _, m := range position.Moves() {
		if narrowing.Allows(conflict.State, conflict.Roll, conflict.Dice, m) && valueOf(m) > highest+turn.Tolerance {
			highest = valueOf(m)
			conflict.Obedient = m
		}
	}
	conflict.Loss = turn.Loss(valueOf(conflict.Best), highest)
}
