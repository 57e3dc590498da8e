package forward

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Conflict is a position in which the best play breaks rules of thumb. The zero value is none.
type Conflict struct {
	// State has a Total of 0, and its Upper is capped at the upper goal.
	State engine.State
	Dice  engine.Dice
	Roll  int
	// Chance is how likely a game is to reach the position, with the best play.
	Chance float64
	// Loss is the expected points given up by making the best move that obeys, and playing the best moves after it.
	Loss           float64
	Best, Obedient engine.Move
}

func (c *Conflict) weight() float64 { return c.Chance * c.Loss }

// A ConflictSearch follows the best play forward, a layer at a time. For each set of rules of thumb, it finds the
// conflict with the highest Chance times Loss. That takes about ten times as long as solving.
type ConflictSearch struct {
	*states.Space
	valuation turn.Valuation
	endings   *turn.EndingIndex
	rules     []engine.RulesOfThumb
	chances   []float64  // by state: the chance that a game reaches it
	worst     []Conflict // by set of rules of thumb, in the layers so far
}

// NewConflictSearch prepares a search of the games from a state.
func NewConflictSearch(start engine.State) *ConflictSearch {
	return &ConflictSearch{Space: states.New(start, states.BySubtotal), endings: turn.NewEndingIndex(start.Rules)}
}

// Bytes returns the memory for the chances.
func (c *ConflictSearch) Bytes() int64 {
	return memory.Of[float64](c.Size) + c.Space.Bytes()
}

// Run returns the worst conflict for each set of rules of thumb. best must value states by the best play for points.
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
			for i := range blocks {
				c.collect(found[i])
			}
		}
	}
	return c.worst, nil
}

// blockFindings is what the search finds in one block.
type blockFindings struct {
	transitions []transition
	worst       []Conflict
}

// A transition is one way for a game to come to a state of the next layer, and its chance.
type transition struct {
	to     int // the state's number
	chance float64
}

func (c *ConflictSearch) collect(found blockFindings) {
	for _, t := range found.transitions {
		c.chances[t.to] += t.chance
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
	found.transitions, found.worst = found.transitions[:0], append(found.worst[:0], c.worst...)
	watches := c.watches(b, found.worst)
	w.Endings(c.endings, reached, plans, func(i int, ways []turn.Ending) {
		t := bestTurn{c.valuation, reached[i], c.chances[c.Number(reached[i])], plans[i], ways}
		for _, way := range ways {
			found.transitions = append(found.transitions, transition{c.Number(t.state.After(way.Score())), way.Chance * t.chance})
		}
		for k := range watches {
			// Nearly all turns are too rare to matter, whatever they lose.
			if t.chance*watches[k].mostLoss > watches[k].worst.weight() {
				t.search(w, &watches[k])
			}
		}
	})
}
