package sims

import (
	"context"

	"github.com/yahtzee/yahtzee/solver"
)

// Simulate plays a strategy over many games.
func Simulate(ctx context.Context, c Config, s Strategy) (*Result, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	r := newRun(ctx, c, 1)
	if policy, ok := s.(*solver.Policy); ok && !policy.UsesTotal() && c.Each == nil {
		return r.playPolicy(policy)
	}
	t, size := &cardRun{run: r}, cardBatch
	if c.Each != nil {
		size = loggedBatch
	}
	counts := new(tally)
	err := r.batches(size, func(firstGame uint64, games int) error {
		if err := t.play(s, firstGame, games, counts, nil); err != nil || c.Each == nil {
			return err
		}
		for i := range games {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := c.Each(Game{firstGame + uint64(i), t.slots[i].card, int(t.slots[i].total), c.Card, t.logs[i]}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return counts.result(c), nil
}
