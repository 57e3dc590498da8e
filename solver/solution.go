package solver

import (
	"fmt"
	"iter"

	"github.com/yahtzee/yahtzee/engine"
)

// Solution holds the best play from one card for one goal. It is safe for concurrent use.
//
// A solution for the expected score also serves every card that can follow its own, so one for an empty
// card serves all cards. A solution for another goal serves its own card, with any dice.
type Solution struct {
	card   engine.Card
	goal   Goal
	value  float64
	points *pointsTable
	bytes  int64

	// For a target or the win:
	chance func(engine.State) float64
	serves func(engine.State) bool
}

// Goal returns the goal that was solved for.
func (s *Solution) Goal() Goal { return s.goal }

// Value returns what the solved card is worth before its next roll: the expected final score, or the
// chance of reaching the target or of winning.
func (s *Solution) Value() float64 { return s.value }

// Exact reports whether the values assume nothing about opponents: there are none, they have finished,
// or they were solved as playing to win too. Otherwise they are taken to play for their expected score.
func (s *Solution) Exact() bool { return s.goal.isExact(s.card) }

// Expected returns the expected final score of a card that can follow the solved one, with the best
// play for points, whatever the goal.
func (s *Solution) Expected(card engine.Card) (float64, error) {
	if !s.points.covers(card.State()) {
		return 0, s.refuse(card.State())
	}
	return s.points.expected(card.State()), nil
}

func (s *Solution) refuse(state engine.State) error {
	return fmt.Errorf("the solution for %s under %s does not serve %s under %s", s.card, s.card.Rules(), state.Card(), state.Rules)
}

// States yields every state that can follow the solved card, finished ones too, with its expected points
// to come. Those include an upper bonus that is not earned yet. Upper stops at 63, and Total is 0.
func (s *Solution) States() iter.Seq2[engine.State, float64] {
	return func(yield func(engine.State, float64) bool) {
		for _, layer := range s.points.layers {
			for _, b := range layer {
				state := s.points.state(b, 0)
				for subtotal, can := range s.points.lanesOf(b).reachable {
					state.Upper = min(subtotal, engine.UpperGoal)
					if can && !yield(state, s.points.expected(state)) {
						return
					}
					if can && subtotal >= engine.UpperGoal {
						break
					}
				}
			}
		}
	}
}

// outlook returns what the states after a turn are worth for the goal.
func (s *Solution) valuation() valuation {
	if s.goal.kind == forScore {
		return s.points.valuation()
	}
	return valuation{worth: s.chance}
}
