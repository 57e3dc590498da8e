// Package coach decides what to say about a position.
package coach

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Advise answers for one position, from the cache if it can.
func Advise(ctx context.Context, cache *solver.Cache, p engine.Position, goal solver.Goal) (report.Advice, error) {
	if err := p.Check(); err != nil {
		return report.Advice{}, err
	}
	solution, err := cache.Solve(ctx, p.Card, goal)
	if err != nil {
		return report.Advice{}, err
	}
	return report.Advise(solution, p)
}
