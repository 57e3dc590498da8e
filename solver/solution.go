package solver

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Solution holds the best play from one card for one goal. It is safe for concurrent use.
// The zero value serves no card.
//
// A solution for the expected score also serves every card that can follow its own, so the solution for an empty card
// serves all cards. If that would not fit in memory, it serves only its own card, with any dice. A solution for a
// target or the win also serves only its own card.
type Solution struct {
	card   engine.Card
	goal   Goal
	points *points.Table // also breaks ties for the other goals
	values goalValues
	bounds *bounds
}

// goalValues is what a solved table says about one goal.
type goalValues interface {
	// Serves reports whether it can give advice in a state.
	Serves(engine.State) bool
	// Value returns what such a state is worth before its first roll.
	Value(engine.State) float64
	// Valuation values the states that its turn can lead to.
	Valuation() turn.Valuation
}

func newSolution(card engine.Card, goal Goal, expected *points.Table, values goalValues) *Solution {
	s := &Solution{card: card, goal: goal, points: expected, values: values}
	if goal.kind != forScore {
		s.bounds = newBounds(card.State(), goal)
	}
	return s
}

var errUnsolved = errors.New("the solution is empty: get one from Solve or a Cache")

// Goal returns the goal that was solved for.
func (s *Solution) Goal() Goal { return s.goal }

// Value returns what the solved card is worth before its next roll: the expected final score, or the
// chance of reaching the target or of winning.
func (s *Solution) Value() float64 {
	if s.values == nil {
		return 0
	}
	value := s.values.Value(s.card.State())
	if s.goal.kind == forScore {
		return value
	}
	return s.bounds.settle(value, func(b *bound) int { return b.final(s.card.State()) })
}

// Exact reports whether the values are exact. Only a chance of winning can be an estimate: see [Win].
func (s *Solution) Exact() bool { return !s.goal.isEstimate(s.card) }

// isWhole reports whether the solution has the expected score of every card that can follow its own. If not, it has
// only the cards that are one turn away, to save memory.
func (s *Solution) isWhole() bool { return s.values != nil && s.points.IsWhole() }

// Expected returns the expected final score of a card that can follow the solved one, with the best
// play for points, whatever the goal.
func (s *Solution) Expected(card engine.Card) (float64, error) {
	if s.values == nil || !s.points.Has(card.State()) {
		return 0, s.refuse(card.State())
	}
	return s.points.Value(card.State()), nil
}

func (s *Solution) refuse(state engine.State) error {
	if s.values == nil {
		return errUnsolved
	}
	return fmt.Errorf("the solution for %s under %s does not cover %s under %s: solve that card instead", s.card, s.card.Rules(), state.Card(), state.Rules)
}

// States yields every state that can follow the solved card, including finished ones, with its expected points to come.
// Those points include the upper bonus if it is not earned yet. Upper is capped at the upper goal, and Total is 0. It
// yields nothing if the solution serves only its own turn, as it does after [SolveTurn] or when memory is short.
func (s *Solution) States() iter.Seq2[engine.State, float64] {
	return func(yield func(engine.State, float64) bool) {
		if !s.isWhole() {
			return
		}
		for state := range states.New(s.card.State(), states.ByProspects).All() {
			if !yield(state, s.points.Value(state)) {
				return
			}
		}
	}
}

// Points values the states that can follow the solved card by their expected points to come. It is for code that
// works out turns itself, with package turn.
func (s *Solution) Points() turn.Valuation { return s.points.Valuation() }

// Losses returns the expected points that each decision gave up, whatever the goal. It refuses an illegal move, and a
// solution under rules of thumb. If decisions with the same [engine.Marks] and upper subtotal are adjacent, it is much
// faster than calling Advise for each.
func (s *Solution) Losses(decisions []engine.Decision) ([]float64, error) {
	switch {
	case s.values == nil:
		return nil, errUnsolved
	case s.goal.obey.Len() > 0:
		return nil, errors.New("losses are measured against the best play: solve without rules of thumb")
	}
	for _, d := range decisions {
		if err := d.Position.Check(); err != nil {
			return nil, err
		}
		if err := d.Position.CheckMove(d.Move); err != nil {
			return nil, fmt.Errorf("%s with %s: %w", d.Move, d.Position, err)
		}
		if !s.points.Serves(d.Position.Card.State()) {
			return nil, s.refuse(d.Position.Card.State())
		}
	}
	w := turn.Borrow(s.card.Rules().Cup())
	defer w.Return()
	return w.Losses(s.Points(), decisions), nil
}

// follow visits each way in which the turn can end after a move.
func (s *Solution) follow(p engine.Position, m engine.Move, visit func(dice engine.Dice, score engine.Score, chance float64)) error {
	if b, scores := m.Box(); scores {
		visit(p.Dice, p.Score(b), 1)
		return nil
	}
	held, _ := m.Held()
	return (&Policy{solved{s}}).follow(p.Card.State(), p.Roll, held, visit)
}

// bonusChance returns the chance of the upper bonus from each state, with the best play for points.
func (s *Solution) bonusChance(ctx context.Context, o Options) (func(engine.State) float64, error) {
	job, err := o.Job(ctx, s.points.Bytes(), s.points.SolvingBytes())
	if err != nil {
		return nil, err
	}
	return s.points.BonusChance(job)
}
