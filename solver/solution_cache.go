package solver

import (
	"context"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// Cache keeps recent solutions, for a program that asks many questions. They stay within the memory limit,
// together with whatever is being solved. It is safe for concurrent use. The zero value is an empty cache
// with the zero [Options].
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
// an earlier card: for the expected score it is always that of an empty one. So ask it for the card's own
// value with [Solution.ValueOf].
func (c *Cache) Solve(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	if err := goal.check(card); err != nil {
		return nil, err
	}
	if goal.kind != forScore {
		return c.SolveFrom(ctx, card, goal)
	}
	return c.SolveFrom(ctx, engine.NewCard(card.Rules()), goal)
}

// SolveFrom is like [Cache.Solve], but its solution may not serve earlier cards. That is much quicker for
// a late card under rules that the cache has not met. If they come up again, it solves their whole game.
func (c *Cache) SolveFrom(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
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

// Has reports whether [Cache.SolveFrom] would answer at once.
func (c *Cache) Has(card engine.Card, goal Goal) bool {
	return goal.check(card) == nil && c.find(card, goal) != nil
}

// Optimal is like [Optimal] for the expected score, but solves only if the cache must.
func (c *Cache) Optimal(ctx context.Context, card engine.Card) (*Policy, error) {
	s, err := c.SolveFrom(ctx, card, Goal{})
	if err != nil {
		return nil, err
	}
	return s.policy(), nil
}

func (c *Cache) find(card engine.Card, goal Goal) *Solution {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, s := range slices.Backward(c.recent) {
		if s.answers(card, goal) {
			c.recent = append(slices.Delete(c.recent, i, i+1), s)
			return s
		}
	}
	return nil
}

// answers reports whether a solution will do for a question.
func (s *Solution) answers(card engine.Card, goal Goal) bool {
	switch {
	case s.goal != goal || !s.serves(card.State()):
		return false
	case goal.kind != forScore:
		return true
	}
	return card.State().Filled != 0 || s.card == card // an empty card must get its own Value
}

func (c *Cache) add(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	if goal.kind == forScore && c.hasPart(card.Rules(), goal) {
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
	if len(c.recent) == mostCached {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, s)
	return s, nil
}

// hasPart reports whether a goal under some rules is solved, but not for the whole game.
func (c *Cache) hasPart(rules engine.Rules, goal Goal) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	part := false
	for _, s := range c.recent {
		if s.goal == goal && s.card.Rules() == rules {
			if s.card == engine.NewCard(rules) {
				return false
			}
			part = true
		}
	}
	return part
}

// makeRoom drops the oldest solutions until so many bytes more are within the limit.
func (c *Cache) makeRoom(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, s := range slices.Backward(c.recent) {
		bytes += s.Memory()
		if bytes > c.options.maxMemory() {
			c.recent = slices.Delete(c.recent, 0, i+1)
			release(bytes)
			return
		}
	}
}
