package sims

import (
	"context"

	"github.com/yahtzee/yahtzee/solver"
)

// Simulate plays a strategy over many games.
func Simulate(ctx context.Context, c Config, s Strategy) (*Result, error) {
	r, err := newRun(ctx, c, s)
	if err != nil {
		return nil, err
	}
	if policy, ok := s.(*solver.Policy); ok && !policy.UsesTotal() && c.Each == nil {
		return r.playPolicy(policy)
	}
	cards := r.newCardRun(c.Each != nil)
	size, gameBytes := cardBatch, cardGameBytes
	if cards.logged {
		size, gameBytes = loggedBatch, cardGameBytes+logBytes
	}
	counts := new(tally)
	err = r.batches(size, gameBytes, func(firstGame uint64, games int) error {
		if err := cards.play(s, firstGame, games, counts, nil); err != nil {
			return err
		}
		if !cards.logged {
			return nil
		}
		return r.inOrder(games, func(i int) error { return c.Each(cards.finished(firstGame, i)) })
	})
	if err != nil {
		return nil, err
	}
	return counts.result(c), nil
}
