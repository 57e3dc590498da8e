package solver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// Solve works out the best play from a card.
func Solve(ctx context.Context, card engine.Card, goal Goal, o Options) (*Solution, error) {
	cache := NewCache(o)
	return solveByFirstThatFits(ctx, card, goal, order{cache: cache}, order{cache: cache, brief: true})
}

// SolveTurn is [Solve] for a caller who asks only about the card's own turn. In a large game it takes less than half
// the memory.
func SolveTurn(ctx context.Context, card engine.Card, goal Goal, o Options) (*Solution, error) {
	return (&order{cache: NewCache(o), brief: true}).solve(ctx, card, goal)
}

// solveByFirstThatFits tries each order in turn, until one fits in memory. If none does, it returns the last error.
func solveByFirstThatFits(ctx context.Context, card engine.Card, goal Goal, orders ...order) (s *Solution, err error) {
	for _, o := range orders {
		s, err = o.solve(ctx, card, goal)
		if _, tooLarge := errors.AsType[*memory.Error](err); !tooLarge {
			break
		}
	}
	return s, err
}

// Cache keeps the tables that it has solved, for a program that asks many questions. It drops old tables so that the
// rest, together with whatever is being solved, stay within the memory limit. It is safe for concurrent use. The zero
// value is an empty cache with the zero [Options].
type Cache struct {
	options Options
	// Each queue runs one solve at a time. Solves for the expected score are quick, and have their own queue so that
	// they need not wait behind a solve for a target or the win.
	slow, quick parallel.Queue[Solution]

	mu         sync.Mutex
	recent     []table // the most recent last
	timetables map[seating]Timetable
}

const mostCached = 64

// NewCache returns an empty cache that solves with these options.
func NewCache(o Options) *Cache { return &Cache{options: o} }

// Solve gives the same values as the function [Solve], but solves only the tables that the cache lacks. The first time
// that it meets some rules, it solves just from the given card, which is quick late in a game. When the same rules keep
// coming up, it solves their whole game.
func (c *Cache) Solve(ctx context.Context, card engine.Card, goal Goal) (*Solution, error) {
	queue := &c.slow
	if goal.kind == forScore {
		queue = &c.quick
	}
	find := func() *Solution { return c.find(card, goal) }
	return queue.FindOrMake(ctx, find, func() (*Solution, error) {
		generous := order{cache: c, keep: c.limit() / 8, looksAhead: true}
		return solveByFirstThatFits(ctx, card, goal, generous, order{cache: c}, order{cache: c, brief: true})
	})
}

// SolveWhole is like [Cache.Solve] for the expected score, but its solution always serves every later card too. If that
// does not fit in memory, it returns an error.
func (c *Cache) SolveWhole(ctx context.Context, card engine.Card) (*Solution, error) {
	find := func() *Solution {
		if s := c.find(card, Goal{}); s != nil && s.isWhole() {
			return s
		}
		return nil
	}
	return c.quick.FindOrMake(ctx, find, func() (*Solution, error) {
		return solveByFirstThatFits(ctx, card, Goal{}, order{cache: c, looksAhead: true}, order{cache: c})
	})
}

// Has reports whether [Cache.Solve] would answer at once.
func (c *Cache) Has(card engine.Card, goal Goal) bool { return c.find(card, goal) != nil }

// Optimal is like the function [Optimal] for the expected score, but uses a cached table if there is one.
func (c *Cache) Optimal(ctx context.Context, card engine.Card) (*Policy, error) {
	s, err := c.SolveWhole(ctx, card)
	if err != nil {
		return nil, err
	}
	return &Policy{solved{s}}, nil
}

func (c *Cache) limit() int64 { return cmp.Or(c.options.MaxMemory, memory.DefaultLimit) }

// find returns the solution if the cache has all the tables that it needs, and otherwise nil.
func (c *Cache) find(card engine.Card, goal Goal) *Solution {
	if goal.check(card) != nil {
		return nil
	}
	o := order{cache: c, onlyLooks: true, brief: true}
	solution := o.gather(card, goal)
	if o.incomplete {
		return nil
	}
	return solution()
}

// pick returns the most recently used table that fits accepts, or nil. It marks that table as just used.
func (c *Cache) pick(fits func(table) bool) table {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, t := range slices.Backward(c.recent) {
		if fits(t) {
			c.recent = append(slices.Delete(c.recent, i, i+1), t)
			return t
		}
	}
	return nil
}

func (c *Cache) tables() []table {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.recent)
}

func (c *Cache) add(t table) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = append(slices.Delete(c.recent, 0, max(0, len(c.recent)+1-mostCached)), t)
}

// makeRoom drops the least recently used tables until this many more bytes fit within the limit.
func (c *Cache) makeRoom(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, t := range slices.Backward(c.recent) {
		bytes += t.Bytes()
		if bytes > c.limit() {
			c.recent = slices.Delete(c.recent, 0, i+1)
			memory.Release(bytes)
			return
		}
	}
}
