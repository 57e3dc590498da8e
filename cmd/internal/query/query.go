// Package query has the questions of advise and solve, and their answers, as JSON. The command line and the site's
// yahtzee.js share it, so it must stay light: it prints nothing, and reads no files.
package query

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/solver"
)

// An Answerer answers the lines of a batch. It is safe for concurrent use.
type Answerer struct {
	Cache *solver.Cache
	Usual Defaults
	// Explain is whether advice shows where the top moves lead, which is worked out with the Options.
	Explain bool
	Options solver.Options
}

// Answer returns the [Advice] for a line or, if that stands before the first roll, the [Appraisal] of its card.
func (a Answerer) Answer(ctx context.Context, line []byte) (any, error) {
	p, goal, err := Parse(line, a.Usual)
	if err != nil {
		return nil, err
	}
	if p.Roll == 0 && p.Dice.Len() == 0 {
		appraisal, err := coach.Appraise(p.Card, goal, func(goal solver.Goal) (*solver.Solution, error) { return a.Cache.Solve(ctx, p.Card, goal) })
		return NewAppraisal(appraisal), err
	}
	advice, err := coach.Advise(ctx, a.Cache, p, goal)
	if err == nil && a.Explain {
		err = advice.Explain(ctx, a.Options)
	}
	return NewAdvice(advice), err
}
