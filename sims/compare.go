package sims

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Standing is how one strategy did in a comparison. Losses are in expected points per game.
type Standing struct {
	Result
	// Diff is the mean of its score minus that of the first strategy on the same dice.
	Diff, DiffStdErr float64
	// BeatsFirst is its chance of beating the first strategy at a table, each with dice of its own.
	// A tie counts half.
	BeatsFirst float64
	// Loss is what its moves gave up against the best ones. It estimates the distance to optimal play
	// with far less noise than the mean does.
	Loss, LossStdErr float64
	// LossByRoll, LossByTurn and LossByBox each add up to Loss. Turns count from the empty card, at
	// index 0, and a turn's losses go to the box that it ended in.
	LossByRoll [engine.LastRoll]float64
	LossByTurn []float64
	LossByBox  map[engine.Box]float64
	// Costliest has its worst decisions, the worst first, no two with the same dice and move.
	Costliest []Mistake
}

// Mistake is a decision that gave up expected points.
type Mistake struct {
	engine.Decision
	Game uint64
	Best engine.Move
	Loss float64
}

// Compare plays each strategy on the same dice, and has the solver grade every move.
func Compare(ctx context.Context, c Config, strategies ...Strategy) ([]Standing, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if len(strategies) == 0 {
		return nil, errors.New("there is no strategy to compare")
	}
	solution, err := solver.Solve(ctx, c.Card, solver.Goal{}, solver.Options{Workers: c.Workers})
	if err != nil {
		return nil, err
	}
	c.Each = nil
	t := &cardRun{run: newRun(ctx, c, len(strategies))}
	entries := make([]contestant, len(strategies))
	var firstTotals []int32
	err = t.batches(cardBatch, func(firstGame uint64, games int) error {
		firstTotals = firstTotals[:0]
		for i, s := range strategies {
			e := &entries[i]
			e.solution, e.firstGame = solution, firstGame
			if err := t.play(s, firstGame, games, &e.tally, &e.grader); err != nil {
				return err
			}
			for game := range t.slots {
				seat := &t.slots[game]
				if i == 0 {
					firstTotals = append(firstTotals, seat.total)
				}
				e.diffs[scoreLimit+seat.total-firstTotals[game]]++
				e.loss += seat.loss
				e.lossSquares += float64(seat.loss * seat.loss)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	standings := make([]Standing, len(entries))
	for i := range entries {
		if standings[i], err = entries[i].standing(c); err != nil {
			return nil, err
		}
		standings[i].BeatsFirst = standings[i].Beats(&standings[0].Distribution)
	}
	standings[0].BeatsFirst = 0.5 // exactly
	return standings, nil
}

// An entry gathers one strategy's results.
type contestant struct {
	tally
	grader
	diffs             [2 * scoreLimit]uint64 // from -scoreLimit up
	loss, lossSquares float64
}

func (e *contestant) standing(c Config) (Standing, error) {
	games := float64(c.Games)
	s := Standing{Result: *e.result(c), Loss: e.loss / games, LossByBox: map[engine.Box]float64{}, Costliest: e.costliest}
	diff, diffSD := meanAndSD(e.diffs[:], -scoreLimit)
	s.Diff, s.DiffStdErr = diff, stat.StdErr(diffSD, games)
	lossVariance := max(e.lossSquares-float64(e.loss*s.Loss), 0) / max(games-1, 1)
	s.LossStdErr = stat.StdErr(math.Sqrt(lossVariance), games)
	for roll, loss := range e.byRoll {
		s.LossByRoll[roll] = loss / games
	}
	for _, loss := range e.byTurn[:c.Card.Rules().Boxes().Len()] {
		s.LossByTurn = append(s.LossByTurn, loss/games)
	}
	for b := range c.Card.State().Open().All() {
		s.LossByBox[b] = e.byBox[b] / games
	}
	for i, m := range s.Costliest {
		choices, err := e.solution.Advise(m.Position)
		if err != nil {
			return s, err
		}
		s.Costliest[i].Best = choices[0].Move
	}
	return s, nil
}
