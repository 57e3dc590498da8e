package sims

import (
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
	gains   [gainLimit]uint64 // games, by the points scored in this run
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

// newResult returns the statistics of games of which counts[s] ended on s points. UpperBonus and Boxes cannot be worked
// out from the counts, and are left empty.
func newResult(counts []uint64) *Result {
	for len(counts) > 0 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	scores := countedSample(counts)
	r := &Result{StdErr: scores.stdErr(), Counts: counts}
	r.Mean, r.SD = scores.mean(), scores.sd()
	r.Boxes = map[engine.Box]solver.BoxStats{}
	for _, n := range counts {
		r.PMF = append(r.PMF, float64(n)/float64(scores.count))
	}
	return r
}

func (t *tally) result(c Config) *Result {
	games := float64(c.Games)
	r := newResult(append(make([]uint64, c.Card.State().Total), t.gains[:]...))
	r.UpperBonus = float64(t.bonuses) / games
	for b := range c.Card.Rules().Boxes().All() {
		if points, ok := c.Card.Points(b); ok {
			t.points[b][points] = c.Games
		} else if c.Card.State().Filled.Has(b) {
			continue
		}
		points := countedSample(t.points[b][:])
		r.Boxes[b] = solver.BoxStats{Mean: points.mean(), Zero: float64(t.points[b][0]) / games}
	}
	return r
}
