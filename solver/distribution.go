package solver

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/yahtzee/yahtzee/engine"
)

// Distribution describes how games end. The zero value has no games: its chances and quantiles are 0.
type Distribution struct {
	// PMF[s] is the chance of ending on s points. Its last entry is not 0.
	PMF      []float64
	Mean, SD float64
	// UpperBonus is the chance that the upper subtotal reaches the goal of the rules.
	UpperBonus float64
	// Boxes has every box but those that were already filled on a short card.
	Boxes map[engine.Box]BoxStats
	// Yahtzees[n] is the chance that n or more of the turns to come end on five alike, in whichever box.
	// Only [Distribute] gives it: for simulated games it is all 0.
	Yahtzees [5]float64
}

// BoxStats describes what one box holds at the end of a game.
type BoxStats struct {
	Mean float64 // points, without bonuses
	Zero float64 // the chance of 0
}

// Quantile returns the lowest score such that a share p of games end on it or below.
func (d *Distribution) Quantile(p float64) int {
	if len(d.PMF) == 0 || math.IsNaN(p) {
		return 0
	}
	scores := make([]float64, len(d.PMF))
	for s := range scores {
		scores[s] = float64(s)
	}
	// The margin keeps rounding in the sums from skipping a score that reaches p exactly.
	p = min(max(p-1e-13, math.SmallestNonzeroFloat64), 1)
	return int(stat.Quantile(p, stat.Empirical, scores, d.PMF))
}

// AtLeast returns the chance of ending on n points or more.
func (d *Distribution) AtLeast(n int) float64 {
	chance := 0.0
	for s := len(d.PMF) - 1; s >= max(n, 0); s-- {
		chance += d.PMF[s]
	}
	if d.below(n) == 0 {
		return 1
	}
	return min(chance, 1)
}

// AtMost returns the chance of ending on n points or fewer.
func (d *Distribution) AtMost(n int) float64 {
	switch {
	case len(d.PMF) == 0:
		return 0
	case n >= len(d.PMF):
		return 1
	}
	return d.below(n + 1)
}

// below returns the chance of ending on fewer than n points.
func (d *Distribution) below(n int) (chance float64) {
	if n >= len(d.PMF) {
		return 1
	}
	for _, p := range d.PMF[:max(n, 0)] {
		chance += p
	}
	return min(chance, 1)
}

func (d *Distribution) chanceOf(n int) float64 {
	if n < 0 || n >= len(d.PMF) {
		return 0
	}
	return d.PMF[n]
}

// Beats returns the chance of ending above another player who has dice of their own. A tie counts half.
func (d *Distribution) Beats(other *Distribution) (chance float64) {
	for s, wins := range winPayoff(span{0, len(d.PMF) - 1}, []*Distribution{other}).values {
		chance += float64(d.PMF[s] * wins)
	}
	return chance
}
