package solver

import (
	"context"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// Cache keeps recent solutions, for a program that asks many questions. They stay within the memory limit,
// together with whatever is being solved. It is safe for concurrent use.
type Cache struct {
	options Options
	// Solves for a target or the win take turns, and so do the quick ones for the expected score.
	slow, quick parallel.Queue[Solution]

	mu     sync.Mutex
	recent []*Solution // the most recent last
}

const mostCached = 64

// NewCache returns an empty cache that solves with these options.
func NewCache(o Options) *Cache { return &Cache{options: o} }

// Solve returns a solution that serves the card, solving only if it has none. That may be the solution of
// an earlier card: for the expected score it is always that of an empty one.
func (c *Cache) Solve(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	if err := goal.check(card); err != nil {
		return nil, err
	}
	queue := &c.slow
	if goal.kind == forScore {
		queue = &c.quick
	}
	find := func() *Solution { return c.find(card, goal) }
	return queue.FindOrMake(ctx, find, func() (*Solution, error) { return c.add(ctx, card, goal) })
}

func (c *Cache) add(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	if goal.kind == forScore {
		card = engine.NewCard(card.Rules())
	}
	o := c.options
	o.makeRoom = c.makeRoom
	s, err := solve(ctx, card, goal, o, o.maxMemory()/8)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = append(slices.Delete(c.recent, 0, max(0, len(c.recent)+1-mostCached)), s)
	return s, nil
}

func (c *Cache) find(card engine.Card, goal Goal) *Solution {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, s := range slices.Backward(c.recent) {
		if s.goal.kind == goal.kind && s.serves(card.State()) && (goal.kind == forScore || s.goal == goal) {
			c.recent = append(slices.Delete(c.recent, i, i+1), s)
			return s
		}
	}
	return nil
}

// makeRoom drops the oldest solutions until so many bytes more are within the limit.
func (c *Cache) makeRoom(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, s := range slices.Backward(c.recent) {
		if bytes += s.bytes; bytes > c.options.maxMemory() {
			c.recent = slices.Delete(c.recent, 0, i+1)
			release(bytes)
			return
		}
	}
}
