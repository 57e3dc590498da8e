package solver

import (
	"math"
	"slices"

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
	// Boxes has every box, except those that were already filled on a short card, whose points are unknown.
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
	// The margin allows for rounding in the sums, which could otherwise skip a score whose share is exactly p.
	p = min(max(p-1e-13, math.SmallestNonzeroFloat64), 1)
	return int(stat.Quantile(p, stat.Empirical, scores, d.PMF))
}

// AtLeast returns the chance of ending on n points or more. It is 0 or 1 only if no game, or every game, does.
func (d *Distribution) AtLeast(n int) float64 {
	below, from := d.split(n)
	return share(from, below)
}

// AtMost is like [Distribution.AtLeast], for n points or fewer.
func (d *Distribution) AtMost(n int) float64 { return share(d.split(min(n, len(d.PMF)) + 1)) }

// split returns the chances of ending below n points, and on n or more. Each sum starts from its tail, so that tiny
// chances are not lost to rounding.
func (d *Distribution) split(n int) (below, from float64) {
	n = max(0, min(n, len(d.PMF)))
	for _, chance := range d.PMF[:n] {
		below += chance
	}
	for _, chance := range slices.Backward(d.PMF[n:]) {
		from += chance
	}
	return below, from
}

// share corrects the rounding in a chance, so that it is 1 exactly when the opposite event is impossible.
func share(chance, opposite float64) float64 {
	if opposite == 0 && chance > 0 {
		return 1
	}
	return min(chance, almostAll)
}

// BestOf returns the distribution of the highest score among some players, each with dice of their own.
// It has only the PMF, Mean and SD. There must be at least one player.
func (d *Distribution) BestOf(players int) *Distribution {
	best := &Distribution{PMF: make([]float64, len(d.PMF))}
	below := 0.0
	for score, chance := range d.PMF {
		// Add one player at a time. The best score stays at this one if the new player ends below it. It becomes this
		// one if the new player ends on it and nobody so far is above it. Unlike a difference of two powers, this stays
		// accurate for tiny chances.
		allAtMost := 1.0
		for range players {
			best.PMF[score] = float64(best.PMF[score]*below) + float64(allAtMost*chance)
			allAtMost *= below + chance
		}
		below += chance
	}
	best.sumUp()
	return best
}

// sumUp works out the mean and the standard deviation from the PMF.
func (d *Distribution) sumUp() {
	for score, chance := range d.PMF {
		d.Mean += float64(float64(score) * chance)
	}
	for score, chance := range d.PMF {
		d.SD += float64((float64(score) - d.Mean) * (float64(score) - d.Mean) * chance)
	}
	d.SD = math.Sqrt(d.SD)
}

// Beats returns the chance of ending above another player who has dice of their own. A tie counts half.
func (d *Distribution) Beats(other *Distribution) (chance float64) {
	below := 0.0
	for score, own := range d.PMF {
		level := 0.0
		if score < len(other.PMF) {
			level = other.PMF[score]
		}
		chance += float64(own * (min(below, 1) + float64(level/2)))
		below += level
	}
	return chance
}
