package strategy

import (
	"context"
	"time"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Start returns the strategy in the form that package sims plays. Tables are not solved here, but by the run that needs
// them. The seed is used only by the random strategy. A bot is started as a process, so the caller must close it: see
// [bot.Bot.Close].
func (s Spec) Start(ctx context.Context, seed uint64, botTimeout time.Duration) (sims.Strategy, error) {
	if goal, ok := s.Goal(); ok {
		return sims.Best(goal), nil
	}
	switch s.Kind {
	case Win:
		return sims.Win(), nil
	case Random:
		return sims.Random(seed), nil
	case Bot:
		return bot.Start(ctx, s.Command, botTimeout)
	}
	return s.simple(), nil
}

// simple returns the policy of a strategy that has nothing to solve.
func (s Spec) simple() *solver.Policy {
	switch s.Kind {
	case Tips:
		return sims.Tips()
	case Sheet:
		return s.Policy
	}
	return solver.Greedy()
}

// Distribute returns the exact distribution of each strategy, which must have one: see [Spec.Exact].
func Distribute(ctx context.Context, card engine.Card, specs []Spec, o solver.Options) ([]*solver.Distribution, error) {
	var largest int64 // the strategies run one after another, so only the largest has to fit
	for _, s := range specs {
		if goal, ok := s.Goal(); ok {
			largest = max(largest, solver.OptimalMemory(card, goal)+solver.DistributionMemory(card, turn.Style{ByTotal: s.Kind == Target}))
		} else {
			largest = max(largest, s.simple().Memory(card)+solver.DistributionMemory(card, s.simple().Style()))
		}
	}
	if _, err := memory.Fit(o.MaxMemory, largest); err != nil {
		return nil, err
	}
	var all []*solver.Distribution
	for i, s := range specs {
		if i > 0 {
			memory.Release(largest)
		}
		d, err := s.distribute(ctx, card, o.Part(float64(i)/float64(len(specs)), float64(i+1)/float64(len(specs))))
		if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	return all, nil
}

func (s Spec) distribute(ctx context.Context, card engine.Card, o solver.Options) (*solver.Distribution, error) {
	const solving = 0.05 // of the time
	goal, ok := s.Goal()
	if !ok {
		return solver.Distribute(ctx, card, s.simple(), o)
	}
	policy, err := solver.Optimal(ctx, card, goal, o.Part(0, solving))
	if err != nil {
		return nil, err
	}
	return solver.Distribute(ctx, card, policy, o.Part(solving, 1))
}
