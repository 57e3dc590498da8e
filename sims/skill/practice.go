package skill

import (
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// A position is worth practising if a mistake in it costs at least this many points, or this much of the chance of winning.
const worthPractice, chanceWorthPractice = 0.25, 0.005

// ToPractise returns a player's mistakes that are worth another try, the costliest first.
func ToPractise(p review.Player) []review.Decision {
	return slices.DeleteFunc(p.Mistakes(), func(d review.Decision) bool {
		return d.Cost.Points < worthPractice && d.Cost.Chance < chanceWorthPractice
	})
}

// mostGamesSearched limits the search of Instructive. Only rules that leave almost no choices reach the limit.
const mostGamesSearched = 20

// Instructive returns a position to practise. It plays a game optimally, with the dice of the seed, and picks the position
// in which a simple strategy would lose most. That strategy alternates between the beginner's tips and greedy play, since
// they make different mistakes.
func Instructive(ctx context.Context, cache *solver.Cache, rules engine.Rules, seed uint64) (engine.Position, error) {
	naturals := []sims.Strategy{sims.Tips(), solver.Greedy()}
	for game := range uint64(mostGamesSearched) {
		config := sims.Config{Card: engine.NewCard(rules), Games: 1, FirstGame: game, Seed: seed, Workers: 1}
		p, loss, err := costliestMove(ctx, cache, config, naturals[(seed+game)%2])
		if err != nil || loss >= worthPractice {
			return p, err
		}
	}
	return engine.Position{}, errors.New("these rules leave too little to choose, so there is nothing to practise")
}

// costliestMove plays a game with the best moves, and returns the position in which a strategy would lose most.
func costliestMove(ctx context.Context, cache *solver.Cache, config sims.Config, s sims.Strategy) (p engine.Position, loss float64, err error) {
	solution, err := cache.Solve(ctx, config.Card, solver.Goal{})
	if err != nil {
		return p, 0, err
	}
	policy, err := cache.Optimal(ctx, config.Card)
	if err != nil {
		return p, 0, err
	}
	var decisions []engine.Decision
	config.Each = func(g sims.Game) error {
		for _, d := range g.Decisions() {
			m, err := s.Move(d.Position, 0)
			if err != nil {
				return err
			}
			decisions = append(decisions, engine.Decision{Position: d.Position, Move: m})
		}
		return nil
	}
	if _, err := sims.Simulate(ctx, config, policy); err != nil {
		return p, 0, err
	}
	losses, err := solution.Losses(decisions)
	if err != nil {
		return p, 0, err
	}
	loss = slices.Max(losses)
	return decisions[slices.Index(losses, loss)].Position, loss, nil
}
