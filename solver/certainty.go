package solver

import (
	"math"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/points"
)

// A chance can round to 1 although the outcome is not certain, and an estimate can be 0 although the outcome is
// possible. So a chance close to 0 or 1 is checked against the final totals with the worst dice and with the best.

// These are reported instead of 0 and 1 when the outcome is not really decided.
const (
	almostNone = 1e-99
	almostAll  = 1 - 1e-15
)

// A bound is how a game ends with the worst dice for the player and the best for any opponents, or the reverse.
type bound struct {
	worst bool
	// final returns the player's final total from the start of a turn.
	final func(engine.State) int
	// toBeat is the target, or the highest final total of an opponent.
	toBeat int
}

// bounds solves each bound when it is first needed, which is seldom before the last turns.
type bounds struct {
	worst, best func() *bound
	// lead is by how much the player must pass toBeat to be sure of the goal.
	lead int
}

func newBounds(start engine.State, goal Goal) *bounds {
	solve := func(worst bool) func() *bound {
		return sync.OnceValue(func() *bound {
			b := &bound{worst: worst, toBeat: goal.target}
			for _, card := range goal.Opponents() {
				b.toBeat = max(b.toBeat, points.Extreme(card.State(), !worst)(card.State()))
			}
			if start.Total > b.toBeat { // the goal is already reached, so there is nothing to solve
				b.final = func(s engine.State) int { return s.Total }
			} else {
				b.final = points.Extreme(start, worst)
			}
			return b
		})
	}
	return &bounds{solve(true), solve(false), min(goal.count, 1)}
}

// settle corrects a chance so that it is 0 or 1 only if the goal is impossible or certain. final returns the player's
// final total under a bound.
func (b *bounds) settle(chance float64, final func(*bound) int) float64 {
	switch {
	case chance > 1-Tolerance && final(b.worst()) >= b.worst().toBeat+b.lead:
		return 1
	case chance < Tolerance && final(b.best()) < b.best().toBeat:
		return 0
	}
	return max(almostNone, min(chance, almostAll))
}

// after returns the final total after a move.
func (b *bound) after(p engine.Position, m engine.Move) int {
	state := p.Card.State()
	if box, scores := m.Box(); scores {
		return b.final(state.After(p.Score(box)))
	}
	// With the worst dice, every later roll falls the same way. With the best dice, the hold does not matter if there
	// is another roll after the next.
	held, _ := m.Held()
	if !b.worst && p.Roll+1 < state.Rolls() {
		held = engine.Dice{}
	}
	lowest, highest := math.MaxInt, 0
	for roll := range state.Rules.Cup().Rolls() {
		if !roll.Contains(held) {
			continue
		}
		final := 0
		for box := range state.Choices(roll).All() {
			final = max(final, b.final(state.After(state.ScoreAt(p.Roll+1, roll, box))))
		}
		lowest, highest = min(lowest, final), max(highest, final)
	}
	if b.worst {
		return lowest
	}
	return highest
}
