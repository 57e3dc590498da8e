package forward

import (
	"math"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A watch tracks the worst conflict so far, for one set of rules of thumb that can still apply in a block.
type watch struct {
	engine.Narrowing
	takes    bool    // whether a "take" rule names an open box
	mostLoss float64 // a rough limit: all the points that can still come
	worst    *Conflict
}

func (c *ConflictSearch) watches(b states.Block, worst []Conflict) (watches []watch) {
	state := c.State(b, 0)
	for i := range c.rules {
		if c.rules[i].AreSpent(state) {
			continue
		}
		one := watch{Narrowing: c.rules[i].In(state), mostLoss: float64(c.ToCome(state)), worst: &worst[i]}
		for box := range state.Open().All() {
			one.takes = one.takes || one.Takes(engine.Score{Box: box, Points: 1})
		}
		watches = append(watches, one)
	}
	return watches
}

// A bestTurn is the turn from one state, with the best play.
type bestTurn struct {
	turn.Valuation
	state  engine.State
	chance float64 // that a game reaches the state
	plan   *turn.Plan
	ways   []turn.Ending
}

// limits returns two upper bounds for the turn's conflicts: one on the loss, and one on the loss times its chance
// within the turn. No move can lose more than the difference between the turn's best ending and its worst zero.
func (t *bestTurn) limits(one *watch) (loss, weight float64) {
	worst := math.Inf(1)
	for b := range t.state.Choices(engine.Dice{}).All() {
		worst = min(worst, t.Ending(t.state, engine.Score{Box: b, Roll: t.state.Rolls()})-turn.Tolerance)
	}
	for _, way := range t.ways {
		// Only a "take" rule can forbid a hold. Any other conflict ends the turn with a forbidden score.
		if one.takes || one.Strikes(way.Score()) {
			above := t.Ending(t.state, way.Score()) - worst
			loss, weight = max(loss, above), max(weight, way.Chance*above)
		}
	}
	if one.takes {
		weight = loss
	}
	return loss, weight
}

// search replaces a watch's worst conflict if the turn has a worse one.
func (t *bestTurn) search(w *turn.Workspace, one *watch) {
	mostLoss, mostWeight := t.limits(one)
	if t.chance*mostWeight <= one.worst.weight() {
		return
	}
	t.plan.Follow(t.state, 0, engine.Dice{}, func(roll int, dice engine.Dice, best engine.Move, chance float64) {
		if t.chance*chance*mostLoss <= one.worst.weight() || one.Allows(t.state, roll, dice, best) {
			return
		}
		conflict := Conflict{State: t.state, Dice: dice, Roll: roll, Chance: t.chance * chance, Best: best}
		t.weigh(w, &conflict, &one.Narrowing)
		if conflict.weight() > one.worst.weight() {
			*one.worst = conflict
		}
	})
}

// weigh finds a conflict's best obedient move, and its loss.
func (t *bestTurn) weigh(w *turn.Workspace, conflict *Conflict, narrowing *engine.Narrowing) {
	position := engine.Position{Card: conflict.State.Card(), Dice: conflict.Dice, Roll: conflict.Roll}
	valueOf := w.Valuer(t.Valuation, position)
	highest := -1.0
	for _, m := range position.Moves() {
		if narrowing.Allows(conflict.State, conflict.Roll, conflict.Dice, m) && valueOf(m) > highest+turn.Tolerance {
			highest = valueOf(m)
			conflict.Obedient = m
		}
	}
	conflict.Loss = turn.Loss(valueOf(conflict.Best), highest)
}
