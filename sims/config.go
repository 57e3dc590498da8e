package sims

import (
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

const (
	// MaxGames is the most games in one run.
	MaxGames = 1_000_000_000_000
	// lastGame is low enough for a game's number and turn to fit in the 64-bit counter of a [Stream].
	lastGame = 1_000_000_000_000_000_000
)

// Config describes a run.
type Config struct {
	// Card is the card that every game starts from, and gives the rules.
	Card engine.Card
	// Games is the number of games, from 1 to [MaxGames]. Memory does not grow with it.
	Games uint64
	// FirstGame is the number of the first game. Runs over separate ranges of games add up to exactly the result of one
	// run over them all.
	FirstGame uint64
	// Seed picks the dice.
	Seed uint64
	// Workers is the number of goroutines that share the work. 0 means one for each core.
	Workers int
	// MaxMemory is the most bytes for the games in play and for all tables.
	// With less, fewer games are played at once, which is slower and gives the same results.
	// 0 means 4 GiB. The games themselves never take more than about 200 MB.
	MaxMemory int64
	// Cache, if set, supplies the table of expected scores, so that several runs need to solve it only once.
	Cache *solver.Cache
	// Progress, if set, is told now and then what share of the work is done, from 0 to 1.
	// It is called by one goroutine at a time.
	Progress func(done float64)
	// Each, if set, is given every finished game of [Simulate], in order. An error ends the run.
	// It makes a policy's run several times slower.
	Each func(Game) error
	// EachCompared is like Each, for [Compare]. Each call gets the same game as played by every strategy.
	EachCompared func([]Game) error
	// EachMatched is like Each, for [Match]. With it, Match always solves the table that judges the rolls, and fails if
	// that does not fit in memory.
	EachMatched func(MatchGame) error
}

// Check reports what is wrong with the run, if anything.
func (c Config) Check() error {
	switch {
	case c.Games < 1 || c.Games > MaxGames:
		return fmt.Errorf("cannot play %d games: the number must be from 1 to 10^12", c.Games)
	case c.FirstGame > lastGame-c.Games:
		return fmt.Errorf("first game %d is too high: all games must be numbered below 10^18", c.FirstGame)
	case c.MaxMemory < 0:
		return fmt.Errorf("a memory limit of %d bytes is negative: use 0 for the default", c.MaxMemory)
	case c.Workers < 0 || c.Workers > solver.MaxWorkers:
		return fmt.Errorf("cannot use %d workers: the limit is 1 to %d", c.Workers, solver.MaxWorkers)
	}
	return c.Card.CheckPlayable()
}
