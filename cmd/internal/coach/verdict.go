package coach

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// nearEnough is the most that a move may cost, in points, and still count as right.
const nearEnough = 0.05

// Verdict says how a move compares with the best for points.
type Verdict struct {
	Loss  float64
	Right bool
	// For a move with a loss, these are the best move and itself. For a best move, they are itself and the
	// best of those with a loss, if there are any.
	Better, Worse Explained
}

// Judge gives the verdict on a move.
func Judge(ctx context.Context, cache *solver.Cache, d engine.Decision, o solver.Options) (Verdict, error) {
	if err := d.Position.CheckMove(d.Move); err != nil {
		return Verdict{}, err
	}
	solution, err := cache.Solve(ctx, d.Position.Card, solver.Goal{})
	if err != nil {
		return Verdict{}, err
	}
	choices, err := solution.Advise(d.Position)
	if err != nil {
		return Verdict{}, err
	}
	loss := choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == d.Move })].Loss
	better, worse := choices[0].Move, d.Move
	if loss == 0 {
		firstWorse := slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Loss > 0 })
		better, worse = d.Move, choices[max(firstWorse, 0)].Move
	}
	v := Verdict{Loss: loss, Right: loss < nearEnough}
	if v.Better, err = explain(ctx, solution, d.Position, better, o); err != nil {
		return Verdict{}, err
	}
	v.Worse, err = explain(ctx, solution, d.Position, worse, o)
	return v, err
}
