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
	if policy := packable(s); policy != nil && c.Each == nil {
		return r.simulatePolicy(policy)
	}
	return r.simulateCards(s)
}

func (r *run) simulatePolicy(policy *solver.Policy) (*Result, error) {
	packed := &policyRun{run: r}
	counts := new(tally)
	err := r.batches(policyBatch, policyGameBytes, func(firstGame uint64, games int) error {
		return packed.play(policy, firstGame, games, counts, nil, nil)
	})
	if err != nil {
		return nil, err
	}
	return counts.result(r.Config), nil
}

func (r *run) simulateCards(s Strategy) (*Result, error) {
	cards := r.newCardRun(r.Each != nil)
	size, gameBytes := cardBatch, cardGameBytes
	if cards.logged {
		size = loggedBatch
		gameBytes = cardGameBytes + logBytes
	}
	counts := new(tally)
	err := r.batches(size, gameBytes, func(firstGame uint64, games int) error {
		if err := cards.play(s, firstGame, games, counts, nil); err != nil {
			return err
		}
		if !cards.logged {
			return nil
		}
		return r.inOrder(games, func(i int) error { return r.Each(cards.finished(firstGame, i)) })
	})
	if err != nil {
		return nil, err
	}
	return counts.result(r.Config), nil
}
