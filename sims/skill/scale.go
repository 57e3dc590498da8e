package skill

import (
	"cmp"
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/estimate"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// Level is a point on the scale that errors are read by: what a strategy loses in a game.
type Level struct {
	Strategy string
	Errors   estimate.Estimate
}

// scaleGames give the levels to about a third of a point, in a fifth of the time that exact ones take.
const scaleGames = 5000

// NewScale returns the levels of optimal, tips and greedy under some rules, the best first. The solver
// grades their moves in the same games each time.
func NewScale(ctx context.Context, cache *solver.Cache, rules engine.Rules, o solver.Options) ([]Level, error) {
	config := sims.Config{Card: engine.NewCard(rules), Games: scaleGames, Workers: o.Workers, MaxMemory: o.MaxMemory, Progress: o.Progress, Cache: cache}
	standings, err := sims.Compare(ctx, config, sims.Tips(), solver.Greedy())
	if err != nil {
		return nil, err
	}
	scale := []Level{{strategy.Optimal, estimate.New(0, 0, scaleGames)}}
	for i, name := range []string{strategy.Tips, strategy.Greedy} {
		scale = append(scale, Level{name, estimate.New(standings[i].Loss, standings[i].LossStdErr, scaleGames)})
	}
	slices.SortStableFunc(scale, func(a, b Level) int { return cmp.Compare(a.Errors.Value, b.Errors.Value) })
	return scale, nil
}

// Among returns the strategies of a scale that somebody clearly plays better than, and clearly worse than.
// Everybody is worse than a strategy that loses nothing, so that one is left out.
func (s Skill) Among(scale []Level) (beaten, ahead []string) {
	for _, level := range scale {
		switch sign := level.Errors.Minus(*s.Errors).Sign(); {
		case sign > 0:
			beaten = append(beaten, level.Strategy)
		case sign < 0 && level.Errors.Value > 0:
			ahead = append(ahead, level.Strategy)
		}
	}
	return beaten, ahead
}

// rankingGames tell two strategies apart if their means differ by two points or so.
const rankingGames = 2000

// RankSimple returns the names of the two simple strategies, the weaker first. That depends on the rules, so
// they play some games. Unlike [NewScale], it need not solve the game first.
func RankSimple(ctx context.Context, rules engine.Rules, workers int) (*[2]string, error) {
	config := sims.Config{Card: engine.NewCard(rules), Games: rankingGames, Workers: workers}
	greedy, err := sims.Simulate(ctx, config, solver.Greedy())
	if err != nil {
		return nil, err
	}
	tips, err := sims.Simulate(ctx, config, sims.Tips())
	if err != nil {
		return nil, err
	}
	if greedy.Mean <= tips.Mean {
		return &[2]string{strategy.Greedy, strategy.Tips}, nil
	}
	return &[2]string{strategy.Tips, strategy.Greedy}, nil
}
