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

// Level is a reference point for judging a player: the points that a known strategy loses to errors in an average game.
type Level struct {
	Strategy string
	Errors   estimate.Estimate
}

// scaleGames is enough games to measure a level to about a third of a point, in a fifth of the time of an exact calculation.
const scaleGames = 5000

// NewScale returns the levels of the strategies optimal, tips and greedy under some rules, the best first. It always
// simulates the same games, so the result is repeatable.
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

// Among returns the strategies on a scale that the player clearly beats, and those that are clearly ahead of the player. A
// strategy that loses nothing is ahead of everybody, so it is left out.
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

// rankingGames is enough games to tell two strategies apart if their means differ by about two points.
const rankingGames = 2000

// RankSimple returns the names of the strategies tips and greedy, the weaker first. The order depends on the rules, so it
// simulates some games. Unlike [NewScale], it does not have to solve the game first.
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
