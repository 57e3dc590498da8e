package sims

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A run is the state of one call of Simulate, Compare or Match.
type run struct {
	Config
	ctx    context.Context
	stream Stream
	// players has an entry for each strategy that was passed in. distinct has the same players without repeats, plus
	// any that only grade or judge.
	players, distinct []*player
	spare             int64 // the bytes that are left for games

	mu                  sync.Mutex
	doneTurns, allTurns float64 // over all games
}

func newRun(ctx context.Context, c Config, strategies ...Strategy) (*run, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if len(strategies) == 0 || slices.Contains(strategies, nil) {
		return nil, errors.New("there is no strategy to play")
	}
	r := &run{Config: c, ctx: ctx, stream: NewStream(c.Card.Rules(), c.Seed)}
	r.allTurns = float64(c.Games) * float64(len(strategies)*c.Card.State().Open().Len())
	r.Cache = cmp.Or(c.Cache, solver.NewCache(solver.Options{Workers: c.Workers, MaxMemory: c.MaxMemory}))
	for _, s := range strategies {
		r.players = append(r.players, r.enter(s))
	}
	return r, nil
}

// enter returns the player for a strategy. Equal strategies share one player, and so one set of tables.
func (r *run) enter(s Strategy) *player {
	i := slices.IndexFunc(r.distinct, func(p *player) bool { return reflect.ValueOf(s).Comparable() && p.Strategy == s })
	if i < 0 {
		i = len(r.distinct)
		r.distinct = append(r.distinct, r.newPlayer(s))
	}
	return r.distinct[i]
}

// tableBytes returns the memory of all players' tables.
func (r *run) tableBytes() (bytes int64) {
	for _, p := range r.distinct {
		bytes += p.memory
	}
	return bytes
}

// leastGameBytes is the least memory for playing: one worker and a small batch of games.
const leastGameBytes = 3 * turn.WorkspaceBytes / 2

// prepare checks that the run fits in memory, and only then solves the strategies that need it. The progress bar
// assumes that playing one turn takes as long as solving bytesInATurn bytes of a table.
func (r *run) prepare(bytesInATurn float64) error {
	var toSolve int64
	for _, p := range r.distinct {
		if p.unsolved != nil {
			toSolve += p.memory
		}
	}
	spare, err := memory.Fit(r.MaxMemory, r.tableBytes(), leastGameBytes)
	if err != nil {
		return err
	}
	r.Workers = int(min(int64(parallel.Workers(r.Workers)), 1+spare/2/turn.WorkspaceBytes))
	r.spare = spare + leastGameBytes - int64(r.Workers)*turn.WorkspaceBytes

	r.allTurns += float64(toSolve) / bytesInATurn
	options := solver.Options{Workers: r.Workers, MaxMemory: r.MaxMemory, Progress: r.Progress}
	for _, p := range r.distinct {
		if p.unsolved == nil {
			continue
		}
		start := r.doneTurns
		r.doneTurns += float64(p.memory) / bytesInATurn
		solved, err := p.unsolved.solve(r, options.Part(start/r.allTurns, r.doneTurns/r.allTurns))
		if err != nil {
			return err
		}
		*p = *r.newPlayer(solved)
	}
	return nil
}

// batches splits the games into as few batches as possible, of about equal size, and calls play for each. A batch has
// no more than most games, and fewer if memory is short at gameBytes for each game.
func (r *run) batches(most int, gameBytes int64, play func(firstGame uint64, games int) error) error {
	const roomPerByte = 2 // for garbage
	largest := uint64(max(1, min(int64(most), r.spare/roomPerByte/gameBytes)))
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

// job returns a job with this many workers, or with all the run's workers if that is 0.
func (r *run) job(workers int) parallel.Job {
	return parallel.Job{Context: r.ctx, Workers: cmp.Or(workers, r.Workers)}
}

// played moves the progress bar on by some turns.
func (r *run) played(turns int) {
	if r.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.doneTurns += float64(turns)
		r.Progress(min(r.doneTurns/r.allTurns, 1))
	}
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
