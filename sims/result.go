package sims

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Result is the statistics of a run. Its Distribution is that of the games played.
type Result struct {
	solver.Distribution
	// StdErr is the standard error of the mean.
	StdErr float64
	// Counts[s] is the number of games that ended on s points. Its last entry is not 0.
	Counts []uint64
}

// scoreLimit is above every total: the highest, with both bonuses at 200, is 2,940.
const scoreLimit = 1 << 12

// A tally counts in whole numbers, so that the order of counting makes no difference.
type tally struct {
	totals  [scoreLimit]uint64
	points  [16][64]uint64 // by box and points
	bonuses uint64
}

func (t *tally) finish(total, upper int) {
	t.totals[total]++
	if upper >= engine.UpperGoal {
		t.bonuses++
	}
}

func (t *tally) add(other *tally) {
	for total, n := range &other.totals {
		t.totals[total] += n
	}
	for b := range other.points {
		for points, n := range &other.points[b] {
			t.points[b][points] += n
		}
	}
	t.bonuses += other.bonuses
}

func (t *tally) result(c Config) *Result {
	games := float64(c.Games)
	r := &Result{Counts: t.totals[:]}
	for r.Counts[len(r.Counts)-1] == 0 {
		r.Counts = r.Counts[:len(r.Counts)-1]
	}
	for _, n := range r.Counts {
		r.PMF = append(r.PMF, float64(n)/games)
	}
	r.Mean, r.SD = meanAndSD(r.Counts, 0)
	r.StdErr = stat.StdErr(r.SD, games)
	r.UpperBonus = float64(t.bonuses) / games
	r.Boxes = map[engine.Box]solver.BoxStats{}
	for b := range c.Card.Rules().Boxes().All() {
		if points, ok := c.Card.Points(b); ok {
			t.points[b][points] = c.Games
		} else if c.Card.State().Filled.Has(b) {
			continue
		}
		mean, _ := meanAndSD(t.points[b][:], 0)
		r.Boxes[b] = solver.BoxStats{Mean: mean, Zero: float64(t.points[b][0]) / games}
	}
	return r
}

// meanAndSD describes a sample in which counts[i] values are low+i. A sample of one has an SD of 0.
func meanAndSD(counts []uint64, low int) (mean, sd float64) {
	values, weights := make([]float64, len(counts)), make([]float64, len(counts))
	for i, n := range counts {
		values[i], weights[i] = float64(low+i), float64(n)
	}
	if mean, sd = stat.MeanStdDev(values, weights); math.IsNaN(sd) {
		sd = 0
	}
	return mean, sd
}
