package sims

import (
	"context"
)

// Simulate plays a strategy over many games.
func Simulate(ctx context.Context, c Config, s Strategy) (*Result, error) {
	r, err := newRun(ctx, c, s)
	if err != nil {
		return nil, err
	}
	const bytesInATurn = 2
	if err := r.prepare(bytesInATurn); err != nil {
		return nil, err
	}
	if p := r.players[0]; r.canPack(p) && c.Each == nil {
		return r.simulatePolicy(p)
	}
	return r.simulateCards(r.players[0])
}

func (r *run) simulatePolicy(p *player) (*Result, error) {
	packed := &policyRun{run: r}
	counts := new(tally)
	err := r.batches(policyBatch, policyGameBytes, func(firstGame uint64, games int) error {
		return packed.play(p, firstGame, games, counts, nil, nil)
	})
	if err != nil {
		return nil, err
	}
	return counts.result(r.Config), nil
}

func (r *run) simulateCards(p *player) (*Result, error) {
	cards := r.newCardRun(r.Each != nil)
	size, gameBytes := cardBatch, cardGameBytes
	if cards.logged {
		size = loggedBatch
		gameBytes = cardGameBytes + r.logBytes()
	}
	counts := new(tally)
	err := r.batches(size, gameBytes, func(firstGame uint64, games int) error {
		if err := cards.play(p, firstGame, games, counts, nil); err != nil {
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
