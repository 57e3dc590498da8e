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

// gainLimit is a power of two above the most points that a game can bring.
const gainLimit = 1 << 13

const _ = uint(gainLimit - 1 - engine.MaxTotal) // does not compile if the limit is too low

// A tally counts in whole numbers, so that the order of counting makes no difference.
type tally struct {
	gains   [gainLimit]uint64 // by the points since the first card
	points  boxCounts
	bonuses uint64
}

// boxCounts counts by box and points.
type boxCounts [engine.NumBoxes][engine.MaxPoints + 1]uint64

func (t *tally) finish(gain int, final engine.State) {
	t.gains[gain]++
	if final.Upper >= final.Rules.UpperGoal() {
		t.bonuses++
	}
}

func (t *tally) add(other *tally) {
	for gain, n := range &other.gains {
		t.gains[gain] += n
	}
	t.addBoxes(&other.points)
	t.bonuses += other.bonuses
}

func (t *tally) addBoxes(other *boxCounts) {
	for b := range other {
		for points, n := range &other[b] {
			t.points[b][points] += n
		}
	}
}

// NewResult returns the statistics of games of which counts[s] ended on s points, such as those of a
// run's parts together. The counts do not tell the upper bonus or the boxes, which are left empty.
func NewResult(counts []uint64) *Result {
	r := new(Result)
	r.Boxes = map[engine.Box]solver.BoxStats{}
	games := 0.0
	for score, n := range counts {
		if n > 0 {
			r.Counts = counts[:score+1]
			games += float64(n)
		}
	}
	if games == 0 {
		return r
	}
	for _, n := range r.Counts {
		r.PMF = append(r.PMF, float64(n)/games)
	}
	r.Mean, r.SD = meanAndSD(r.Counts)
	r.StdErr = stat.StdErr(r.SD, games)
	return r
}

func (t *tally) result(c Config) *Result {
	games := float64(c.Games)
	r := NewResult(append(make([]uint64, c.Card.State().Total), t.gains[:]...))
	r.UpperBonus = float64(t.bonuses) / games
	for b := range c.Card.Rules().Boxes().All() {
		if points, ok := c.Card.Points(b); ok {
			t.points[b][points] = c.Games
		} else if c.Card.State().Filled.Has(b) {
			continue
		}
		mean, _ := meanAndSD(t.points[b][:])
		r.Boxes[b] = solver.BoxStats{Mean: mean, Zero: float64(t.points[b][0]) / games}
	}
	return r
}

// meanAndSD describes a sample in which counts[i] values are i. A sample of one has an SD of 0.
func meanAndSD(counts []uint64) (mean, sd float64) {
	values := make([]float64, len(counts))
	weights := make([]float64, len(counts))
	for i, n := range counts {
		values[i] = float64(i)
		weights[i] = float64(n)
	}
	mean, sd = stat.MeanStdDev(values, weights)
	if math.IsNaN(sd) {
		sd = 0
	}
	return mean, sd
}
