package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Tolerance is the distance within which two values count as tied.
const Tolerance = turn.Tolerance

// Choice is a legal move and what it is worth.
type Choice struct {
	Move engine.Move
	// Value is the move's worth for the goal, with the best play after it: the expected final score,
	// or a chance from 0 to 1.
	Value float64
	// Loss is the distance to the best value. It is 0 for the best move and those tied with it.
	Loss float64
	// Expected is the expected final score if the player plays for points after this move.
	Expected float64
}

// Advise returns every legal move in a position, the best first. It solves anew on each call.
func Advise(ctx context.Context, p engine.Position, goal Goal, o Options) ([]Choice, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	s, err := SolveTurn(ctx, p.Card, goal, o)
	if err != nil {
		return nil, err
	}
	return s.Advise(p)
}

// Advise returns the legal moves in a position, the best first. It leaves out moves that break the goal's rules of
// thumb, if it has any. Moves that tie for the goal are sorted by expected score, and then by [engine.Move.Compare].
func (s *Solution) Advise(p engine.Position) ([]Choice, error) {
	if err := s.check(p); err != nil {
		return nil, err
	}
	w := turn.Borrow(p.Card.Rules().Cup())
	defer w.Return()
	state := p.Card.State()
	moves := s.goal.obey.Moves(p)
	choices := make([]Choice, len(moves))
	valueOf := w.Valuer(s.Points(), p)
	for i, m := range moves {
		expected := points.Banked(state) + valueOf(m)
		choices[i] = Choice{Move: m, Value: expected, Expected: expected}
	}
	if s.goal.kind != forScore {
		bounds := s.bounds
		if state != s.card.State() {
			bounds = newBounds(state, s.goal)
		}
		valueOf = w.Valuer(s.values.Valuation(), p)
		for i, m := range moves {
			choices[i].Value = bounds.settle(valueOf(m), func(b *bound) int { return b.after(p, m) })
		}
	}
	best := slices.MaxFunc(choices, func(a, b Choice) int { return cmp.Compare(a.Value, b.Value) }).Value
	for i, c := range choices {
		choices[i].Loss = turn.Loss(best, c.Value)
	}
	value := func(c Choice) float64 {
		if s.goal.kind != forScore && c.Value == 1 {
			return 2 // a certain move goes before those that are nearly certain
		}
		return c.Value
	}
	rank(choices, value, func(c Choice) float64 { return c.Expected })
	return choices, nil
}

func (s *Solution) check(p engine.Position) error {
	if err := p.Check(); err != nil {
		return err
	}
	if s.values == nil || !s.values.Serves(p.Card.State()) || !s.points.Serves(p.Card.State()) {
		return s.refuse(p.Card.State())
	}
	return nil
}

// rank sorts choices by the first key, highest first. It breaks ties by each further key, and finally by move.
func rank(choices []Choice, keys ...func(Choice) float64) {
	if len(keys) == 0 {
		slices.SortFunc(choices, func(a, b Choice) int { return a.Move.Compare(b.Move) })
		return
	}
	key := keys[0]
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Compare(key(b), key(a)) })
	for len(choices) > 0 {
		tied := 1
		for tied < len(choices) && turn.Loss(key(choices[0]), key(choices[tied])) == 0 {
			tied++
		}
		if tied > 1 {
			rank(choices[:tied], keys[1:]...)
		}
		choices = choices[tied:]
	}
}
