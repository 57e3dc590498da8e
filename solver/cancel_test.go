package solver_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/internal/forward"
)

type slowWork func(context.Context, solver.Options) (any, error)

func allSlowWork(t *testing.T) map[string]slowWork {
	late := cardOf("", "open=1+2+c+ls+y,upper=50,lower=50")
	solve := func(goal solver.Goal) slowWork {
		return func(ctx context.Context, o solver.Options) (any, error) { return solver.Solve(ctx, late, goal, o) }
	}
	solution := must(solver.Solve(t.Context(), late, solver.Goal{}, solver.Options{}))
	tips := []engine.RulesOfThumb{must(engine.ParseRulesOfThumb("take large-straight"))}
	return map[string]slowWork{
		"points":   solve(solver.Goal{}),
		"target":   solve(solver.Target(200)),
		"estimate": solve(solver.Win(late)),
		"duel":     solve(solver.Duel(late)),
		"win":      func(ctx context.Context, o solver.Options) (any, error) { return solver.NewWinner(ctx, late, o) },
		"distribution": func(ctx context.Context, o solver.Options) (any, error) {
			return solver.Distribute(ctx, late, solver.Greedy(), o)
		},
		"conflicts": func(ctx context.Context, o solver.Options) (any, error) {
			return forward.NewConflictSearch(late.State()).Run(must(o.Job(ctx)), solution.Points(), tips)
		},
	}
}

func TestProgressRisesToOne(t *testing.T) {
	for name, work := range allSlowWork(t) {
		var shares []float64
		report := func(done float64) { shares = append(shares, math.Round(done*1e9)/1e9) }
		must(work(t.Context(), solver.Options{Workers: 1, Progress: report}))
		last := shares[len(shares)-1]
		if !slices.IsSorted(shares) || shares[0] < 0 || last > 1 || last < 0.99 {
			t.Errorf("%s: progress went %v", name, shares)
		}
	}
}

// Each task reports its progress, so a report after the cancellation is work that went on.
func TestCancellingStopsRunningWork(t *testing.T) {
	for name, work := range allSlowWork(t) {
		for _, share := range []float64{0, 0.3, 0.7} {
			ctx, cancel := context.WithCancel(t.Context())
			late := 0
			_, err := work(ctx, solver.Options{Workers: 1, Progress: func(done float64) {
				if ctx.Err() != nil {
					late++
				}
				if done >= share {
					cancel()
				}
			}})
			if !errors.Is(err, context.Canceled) || late > 0 {
				t.Errorf("%s, cancelled at %v: %d more tasks ran, and it gave %v", name, share, late, err)
			}
		}
	}
}
