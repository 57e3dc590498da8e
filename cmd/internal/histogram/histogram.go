// Package histogram sorts final scores into bins, for the charts of the terminal, the plots and the page.
package histogram

import (
	"math"

	"github.com/yahtzee/yahtzee/solver"
)

// Bins is a range of scores in even steps that holds nearly all games.
type Bins struct {
	Low, Step, Count int
}

// NewBins returns at most so many bins, of a round width, that leave out a share of games at either end.
func NewBins(most int, leftOut float64, all ...*solver.Distribution) Bins {
	low, high := math.MaxInt, 0
	for _, d := range all {
		low = min(low, d.Quantile(leftOut))
		high = max(high, d.Quantile(1-leftOut))
	}
	var b Bins
	for _, step := range []int{1, 2, 5, 10, 20, 25, 50, 100, 200} {
		b = Bins{low / step * step, step, high/step - low/step + 1}
		if b.Count <= most {
			break
		}
	}
	return b
}

// Start returns the lowest score of a bin.
func (b Bins) Start(bin int) int { return b.Low + bin*b.Step }

// Shares returns the share of games in each bin. It is 1 only for a bin that holds them all.
func (b Bins) Shares(d *solver.Distribution) []float64 {
	shares := make([]float64, b.Count)
	for bin := range shares {
		low, end := b.Start(bin), b.Start(bin+1)
		for _, chance := range d.PMF[min(low, len(d.PMF)):min(end, len(d.PMF))] {
			shares[bin] += chance
		}
		shares[bin] = min(shares[bin], math.Nextafter(1, 0))
		if d.AtMost(low-1) == 0 && d.AtLeast(end) == 0 {
			shares[bin] = 1
		}
	}
	return shares
}
