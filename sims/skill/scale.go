package skill

import (
	"cmp"
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// Level is a point on the scale that errors are read by: what a strategy loses in a game.
type Level struct {
	Strategy string
	Errors   Estimate
}

// scaleGames give the levels to about a third of a point, in a fifth of the time that exact ones take.
const scaleGames = 5000

// NewScale returns the levels of optimal, tips and greedy under some rules, the best first. The solver
// grades their moves in the same games each time.
func NewScale(ctx context.Context, rules engine.Rules, o solver.Options) ([]Level, error) {
	config := sims.Config{Card: engine.NewCard(rules), Games: scaleGames, Workers: o.Workers, MaxMemory: o.MaxMemory, Progress: o.Progress}
	standings, err := sims.Compare(ctx, config, sims.Tips(), solver.Greedy())
	if err != nil {
		return nil, err
	}
	scale := []Level{{Strategy: strategy.Optimal}}
	for i, name := range []string{strategy.Tips, strategy.Greedy} {
		scale = append(scale, Level{name, *newEstimate(standings[i].Loss, standings[i].LossStdErr, scaleGames-1)})
	}
	slices.SortStableFunc(scale, func(a, b Level) int { return cmp.Compare(a.Errors.Value, b.Errors.Value) })
	return scale, nil
}

// Rarity is how often optimal play ends on a score or above, and on it or below.
type Rarity struct{ AtLeast, AtMost float64 }

// OptimalScores returns the exact chances of the final scores under optimal play. That takes some seconds,
// and the result is small, so keep it.
func OptimalScores(ctx context.Context, rules engine.Rules, o solver.Options) (*solver.Distribution, error) {
	card := engine.NewCard(rules)
	policy, err := solver.Optimal(ctx, card, solver.Goal{}, o.Part(0, 0))
	if err != nil {
		return nil, err
	}
	return solver.Distribute(ctx, card, policy, o)
}

// RarityOf places a final score among the [OptimalScores].
func RarityOf(final int, optimal *solver.Distribution) Rarity {
	return Rarity{optimal.AtLeast(final), optimal.AtMost(final)}
}
