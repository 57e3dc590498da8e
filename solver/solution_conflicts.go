package solver

import (
	"context"
	"errors"
	"math"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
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

// Conflicts returns, for each set of rules of thumb, the conflict with the highest Chance times Loss in
// the game from the solved card. The goal must be the expected score. It takes about forty times as
// long as solving did.
func (s *Solution) Conflicts(ctx context.Context, rules []engine.RulesOfThumb, o Options) ([]Conflict, error) {
	j, err := newJob(ctx, o)
	switch {
	case err != nil:
		return nil, err
	case s.points == nil:
		return nil, errUnsolved
	case s.goal != Goal{}:
		return nil, errors.New("conflicts are with the best play for points: solve without another goal or rules of thumb")
	}
	search := conflictSearch{
		boundedSpace: newBoundedSpace(s.card.State(), bySubtotal),
		policy:       s.policy(),
		rules:        rules,
		endings:      newEndingIndex(s.card.Rules()),
		worst:        make([]Conflict, len(rules)),
	}
	if err := j.fit(s.Memory() + search.pointsBytes() + search.transitionsBytes()); err != nil {
		return nil, err
	}
	return search.worst, search.run(j)
}

// A conflictSearch follows the best play forward, a layer at a time.
type conflictSearch struct {
	*boundedSpace
	policy  *Policy
	endings *endingIndex
	rules   []engine.RulesOfThumb
	chances []float64  // by state, of a game coming to it
	worst   []Conflict // by rules, in the layers so far
}

// transitionsBytes returns the memory for the transitions of the widest layer.
func (c *conflictSearch) transitionsBytes() int64 {
	const stateBytes = 2 << 10 // for the hundred or so ways in which a turn from one state can end
	widest := 0
	for layer := range c.layers {
		first, end := c.layerNumbers(layer)
		widest = max(widest, end-first)
	}
	return stateBytes * int64(widest)
}

// blockFindings is what the search finds in one block.
type blockFindings struct {
	transitions []transition // with the chance of their state multiplied in
	worst       []Conflict
}

func (c *conflictSearch) run(j job) error {
	c.chances = make([]float64, c.size)
	c.chances[c.number(c.start)] = 1
	for layer, blocks := range c.layers[:len(c.layers)-1] {
		found := make([]blockFindings, len(blocks))
		err := c.forwardPart(j, layer).each(len(blocks), func(w *workspace, i int) error { return c.searchBlock(w, blocks[i], &found[i]) })
		if err != nil {
			return err
		}
		for i, b := range blocks {
			c.collect(b, found[i])
		}
	}
	return nil
}

func (c *conflictSearch) collect(b block, found blockFindings) {
	for _, e := range found.transitions {
		after := c.state(b, int(e.lane)).After(e.score())
		c.chances[c.number(after)] += e.chance
	}
	for i, conflict := range found.worst {
		if conflict.weight() > c.worst[i].weight() {
			c.worst[i] = conflict
		}
	}
}

func (c *conflictSearch) searchBlock(w *workspace, b block, found *blockFindings) error {
	var states []engine.State
	first, end := c.numbers(b)
	for lane, chance := range c.chances[first:end] {
		if chance > 0 {
			state := c.state(b, lane)
			state.Upper = min(state.Upper, c.goal)
			states = append(states, state)
		}
	}
	plans, err := c.policy.plans(w, states)
	if err != nil {
		return err
	}
	found.worst = append(found.worst, c.worst...)
	w.eachTurn(c.endings, states, plans, func(i int, ways []transition) {
		for _, way := range ways {
			way.lane = uint8(c.lane(states[i]))
			way.chance *= c.chances[c.number(states[i])]
			found.transitions = append(found.transitions, way)
		}
		c.searchTurn(w, states[i], plans[i], found.worst)
	})
	return nil
}

// searchTurn replaces each of the worst conflicts that a turn has a worse one for.
func (c *conflictSearch) searchTurn(w *workspace, state engine.State, plan *TurnPlan, worst []Conflict) {
	here := c.chances[c.number(state)]
	mostLoss := c.mostLoss(state)
	var rolled *rollChances
	for i := range c.rules {
		narrowing := c.rules[i].In(state)
		// Nearly all positions are too rare to matter even with the largest loss.
		leastChance := worst[i].weight() / mostLoss
		if here <= leastChance || narrowing == (engine.Narrowing{}) {
			continue
		}
		if rolled == nil {
			rolled = plan.rollChances(state.Rules.Rolls())
		}
		for roll := range state.Rules.Rolls() {
			for index, dice := range lattice.Dice[:lattice.Rolls] {
				chance := here * rolled[roll][index]
				if chance <= leastChance || narrowing.Allows(state, dice, plan[roll][index]) {
					continue
				}
				conflict := Conflict{State: state, Dice: dice, Roll: roll + 1, Chance: chance, Best: plan[roll][index]}
				c.weigh(w, &conflict, &narrowing)
				if conflict.weight() > worst[i].weight() {
					worst[i] = conflict
				}
			}
		}
	}
}

// mostLoss is the distance from the best way to end a turn to the worst, which no move can lose more than.
func (c *conflictSearch) mostLoss(state engine.State) float64 {
	best := 0.0
	worst := math.Inf(1)
	for b := range ordinaryChoices(state).All() {
		highest := engine.Score{Box: b, Points: c.most[b]}
		if state.Fifty {
			highest.Bonus = state.Rules.YahtzeeBonus()
		}
		best = max(best, c.policy.valuation.ending(state, highest))
		worst = min(worst, c.policy.valuation.ending(state, engine.Score{Box: b}))
	}
	return best - worst + Tolerance
}

// weigh finds a conflict's best obedient move, and its loss.
func (c *conflictSearch) weigh(w *workspace, conflict *Conflict, narrowing *engine.Narrowing) {
	position := engine.Position{Card: conflict.State.Card(), Dice: conflict.Dice, Roll: conflict.Roll}
	valueOf := w.valuer(c.policy.valuation, position)
	highest := -1.0
	for _, m := range position.Moves() {
		if narrowing.Allows(conflict.State, conflict.Dice, m) && valueOf(m) > highest+Tolerance {
			highest = valueOf(m)
			conflict.Obedient = m
		}
	}
	conflict.Loss = lossOf(valueOf(conflict.Best), highest)
}
