package sims

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

const (
	// MaxGames is the most games in one run.
	MaxGames = 1_000_000_000_000
	// lastGame keeps a game's number and its turn within the 64 bits of a draw.
	lastGame = 1_000_000_000_000_000_000
)

// Config describes a run.
type Config struct {
	// Card is the card that every game starts from, and gives the rules.
	Card engine.Card
	// Games is the number of games, from 1 to [MaxGames]. Memory does not grow with it.
	Games uint64
	// FirstGame is the number of the first. Runs over separate ranges add up to the single run exactly.
	FirstGame uint64
	// Seed picks the dice.
	Seed uint64
	// Workers is the number of goroutines that share the work. 0 means one for each core.
	Workers int
	// Progress, if set, is told now and then what share of the work is done, from 0 to 1.
	// It is called by one goroutine at a time.
	Progress func(done float64)
	// Each, if set, is given every finished game of [Simulate], in order. An error ends the run.
	// It makes a policy's run several times slower.
	Each func(Game) error
}

// Check reports what is wrong with the run, if anything.
func (c Config) Check() error {
	switch {
	case c.Games < 1 || c.Games > MaxGames:
		return fmt.Errorf("%d games: a run has 1 to 10^12", c.Games)
	case c.FirstGame > lastGame-c.Games:
		return fmt.Errorf("first game %d: games are numbered below 10^18", c.FirstGame)
	case c.Workers < 0 || c.Workers > solver.MaxWorkers:
		return fmt.Errorf("%d workers: the limit is 1 to %d", c.Workers, solver.MaxWorkers)
	}
	return c.Card.CheckPlayable()
}

// A run is a Config at work.
type run struct {
	Config
	ctx    context.Context
	stream Stream

	mu          sync.Mutex
	done, turns float64 // over all games
}

func newRun(ctx context.Context, c Config, strategies int) *run {
	c.Workers = parallel.Workers(c.Workers)
	turns := float64(c.Games) * float64(strategies*c.Card.State().Open().Len())
	return &run{Config: c, ctx: ctx, stream: NewStream(c.Seed), turns: turns}
}

// batches calls play for each of the fewest, even batches of at most so many games.
func (r *run) batches(most int, play func(firstGame uint64, games int) error) error {
	count := (r.Games + uint64(most) - 1) / uint64(most)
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

func (r *run) advance(turns int) {
	if r.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done += float64(turns)
		r.Progress(r.done / r.turns)
	}
}
