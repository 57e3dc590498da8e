package sims

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// A run is a Config at work.
type run struct {
	Config
	ctx    context.Context
	stream Stream
	room   int64 // the bytes that are left for games

	mu                  sync.Mutex
	doneTurns, allTurns float64 // over all games
}

func newRun(ctx context.Context, c Config, strategies ...Strategy) (*run, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if len(strategies) == 0 || slices.ContainsFunc(strategies, isNil) {
		return nil, errors.New("there is no strategy to play")
	}
	c.Workers = parallel.Workers(c.Workers)
	r := &run{Config: c, ctx: ctx, stream: NewStream(c.Seed), room: cmp.Or(c.MaxMemory, math.MaxInt64)}
	r.allTurns = float64(c.Games) * float64(len(strategies)*c.Card.State().Open().Len())
	counted := map[*solver.Policy]bool{}
	for _, s := range strategies {
		if policy, ok := s.(*solver.Policy); ok && !counted[policy] {
			r.room -= policy.Memory(c.Card)
			counted[policy] = true
		}
	}
	return r, nil
}

func isNil(s Strategy) bool {
	return s == nil || s == (*solver.Policy)(nil) || s == (*solver.Winner)(nil)
}

// batches calls play for each of the fewest, even batches of at most so many games, each of which takes
// so many bytes.
func (r *run) batches(most int, gameBytes int64, play func(firstGame uint64, games int) error) error {
	// A worker has its counts, its plans and a task's decisions. The rest is for garbage.
	const workerBytes, fewestGames, roomPerByte = 1 << 20, 1 << 10, 2
	if need := workerBytes + roomPerByte*fewestGames*gameBytes; r.room < need {
		return &solver.MemoryError{Need: r.MaxMemory - r.room + need, Limit: r.MaxMemory}
	}
	r.Workers = int(min(int64(r.Workers), max(r.room/2/workerBytes, 1)))
	fitting := (r.room - int64(r.Workers)*workerBytes) / roomPerByte / gameBytes
	largest := uint64(min(int64(most), fitting))
	count := (r.Games + largest - 1) / largest
	size := (r.Games + count - 1) / count
	for done := uint64(0); done < r.Games; done += size {
		if done > 0 {
			runtime.GC() // or else the garbage of many batches would grow as large as their games
		}
		if err := play(r.FirstGame+done, int(min(size, r.Games-done))); err != nil {
			return err
		}
	}
	return nil
}

// each shares out tasks 0 to n-1 among workers. A task returns the number of turns that it played.
func (r *run) each(workers, n int, do func(ctx context.Context, worker, task int) (turns int, err error)) error {
	return parallel.Each(r.ctx, workers, n, func(ctx context.Context, worker, task int) error {
		turns, err := do(ctx, worker, task)
		if err == nil {
			r.advance(turns)
		}
		return err
	})
}

// inOrder calls do for games 0 to n-1 of a batch, until the run is cancelled.
func (r *run) inOrder(n int, do func(game int) error) error {
	for game := range n {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if err := do(game); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) advance(turns int) {
	if r.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.doneTurns += float64(turns)
		r.Progress(r.doneTurns / r.allTurns)
	}
}
