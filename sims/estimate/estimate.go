// Package estimate says how far the figures from a sample of games can be trusted.
//
// Products are wrapped in float64(...), since on arm64 Go would otherwise fuse them with an addition and round differently.
// Margins can still differ between processors in their last digits, because gonum's quantile of Student's t does.
package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/yahtzee/yahtzee/solver"
)

// FewestGames is the smallest sample whose confidence interval is worth showing. With fewer games the standard deviation is
// so uncertain that the interval comes out absurdly wide, or by luck absurdly narrow.
const FewestGames = 5

// Estimate is a value measured over some games. Margin is half the width of its 95% confidence interval, by Student's t.
type Estimate struct {
	Value  float64 `json:"value"`
	Margin float64 `json:"margin"`
	Games  uint64  `json:"-"`
}

// New returns the estimate of a mean with a standard error. The margin of a single game is infinite.
func New(mean, stderr float64, games uint64) Estimate {
	return Estimate{mean, margin(stderr, float64(games)-1), games}
}

// Telling reports whether the interval rests on enough games to show it, or to draw a conclusion from it.
func (e Estimate) Telling() bool { return e.Games >= FewestGames }

// TellingShare is [Estimate.Telling] for a proportion, such as the share of games won. The interval must also lie between 0
// and 1, and have some width: a margin of 0 would look like certainty.
func (e Estimate) TellingShare() bool {
	return e.Telling() && 0 < e.Margin && e.Margin <= min(e.Value, 1-e.Value)
}

// Sign returns 1 or -1 if the figure is clearly above or below zero, and otherwise 0.
func (e Estimate) Sign() int {
	if !e.Telling() || math.Abs(e.Value) <= e.Margin+solver.Tolerance {
		return 0
	}
	return int(math.Copysign(1, e.Value))
}

// Minus returns the difference between two estimates. It adds their margins, which errs on the wide side.
func (e Estimate) Minus(other Estimate) Estimate {
	return Estimate{e.Value - other.Value, e.Margin + other.Margin, min(e.Games, other.Games)}
}

// Interval returns the two ends of the interval.
func (e Estimate) Interval() [2]float64 { return [2]float64{e.Value - e.Margin, e.Value + e.Margin} }

func margin(stderr, freedom float64) float64 {
	// More degrees of freedom than this change no digit that is shown, and make the quantile lose precision.
	const plenty = 1e7
	switch {
	case freedom < 1:
		return math.Inf(1)
	case stderr < solver.Tolerance: // the spread is only rounding error
		return 0
	}
	return float64(distuv.StudentsT{Sigma: 1, Nu: min(freedom, plenty)}.Quantile(0.975) * stderr)
}

// Mean estimates the mean of a figure, from its value in each game.
func Mean(values []float64) Estimate {
	n := float64(len(values))
	mean := average(values)
	squares := 0.0
	for _, value := range values {
		squares += float64((value - mean) * (value - mean))
	}
	return New(mean, math.Sqrt(squares/(n-1)/n), uint64(len(values)))
}

// Trend estimates the change from one game to the next, as the slope of the least-squares line. It needs three games or
// more.
func Trend(values []float64) Estimate {
	n := float64(len(values))
	mean := average(values)
	fromMiddle := func(game int) float64 { return float64(float64(2*game+1-len(values)) / 2) }
	var spread, slope, squares float64
	for game, value := range values {
		spread += float64(fromMiddle(game) * fromMiddle(game))
		slope += float64(fromMiddle(game) * (value - mean))
	}
	slope /= spread
	for game, value := range values {
		offLine := value - mean - float64(slope*fromMiddle(game))
		squares += float64(offLine * offLine)
	}
	return Estimate{slope, margin(math.Sqrt(squares/(n-2)/spread), n-2), uint64(len(values))}
}

func average(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
