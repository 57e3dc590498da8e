package coach

import (
	"context"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// nearEnough is the most points that a move may cost and still count as right, if it costs no chance of winning.
const nearEnough = 0.05

// Comparison is the verdict on a move, and the reason for it.
type Comparison struct {
	review.Verdict
	Right bool
	// For a mistake, these are the better move and itself. For another move, they are itself and the first
	// choice that is a mistake, if there is any.
	Good, Bad Explained
	// Reason says what decides between those two.
	Reason string
}

// Judge gives the verdict on one of the choices.
func (a Advice) Judge(m engine.Move) review.Verdict { return review.Judge(a.solution, a.Choices, m) }

// Compare judges a move, and explains the verdict.
func Compare(ctx context.Context, cache *solver.Cache, a Advice, m engine.Move, o solver.Options) (c Comparison, err error) {
	p := a.Position
	if err := p.CheckMove(m); err != nil {
		return c, err
	}
	c.Verdict = a.Judge(m)
	c.Right = c.Cost.Chance == 0 && c.Cost.Points < nearEnough
	good, bad := c.Better, m
	if !c.IsMistake() {
		good = m
		if i := slices.IndexFunc(a.Choices, func(other solver.Choice) bool { return a.Judge(other.Move).IsMistake() }); i >= 0 {
			bad = a.Choices[i].Move
		}
	}
	solution := a.solution
	chanceDecides := a.Judge(bad).Cost.Chance > 0
	if !chanceDecides {
		if solution, err = cache.Solve(ctx, p.Card, solver.Goal{}); err != nil {
			return c, err
		}
	}
	if c.Good, err = explain(ctx, solution, p, good, o); err != nil {
		return c, err
	}
	if c.Bad, err = explain(ctx, solution, p, bad, o); err != nil {
		return c, err
	}
	c.Reason = c.Good.Beats(c.Bad, Rough)
	if chanceDecides {
		rules := p.Card.Rules()
		c.Reason = fmt.Sprintf("The chance of winning is %s after %s, and %s after %s.",
			words.Percent(a.Judge(good).Win), words.Doing(rules, good), words.Percent(a.Judge(bad).Win), words.Doing(rules, bad))
	}
	return c, nil
}
