package plot

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

// roundTicks marks at most so many multiples of 1, 2 or 5 times a power of ten, from least up.
func roundTicks(low, high, least, most float64, label func(float64) string) (ticks []plot.Tick) {
	step := least
	for i := 0; (high-low)/step > most; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for n := math.Ceil(low / step); n*step <= high; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: label(n * step)})
	}
	return ticks
}

// scoreTicks marks round scores.
func scoreTicks(low, high float64) []plot.Tick {
	return roundTicks(low, high, 1, 12, func(score float64) string { return strconv.Itoa(int(score)) })
}

// percentTicks marks shares as percentages.
func percentTicks(low, high float64) []plot.Tick {
	low, high = max(low, 0), min(high, 1) // an axis has room beyond the possible shares
	return roundTicks(low, high, 0.001, 7, func(share float64) string { return strconv.FormatFloat(100*share, 'g', 4, 64) + "%" })
}

// decadeTicks marks powers of ten as chances: 1 in 10, 1 in 100 and so on.
func decadeTicks(low, _ float64) []plot.Tick {
	ticks := []plot.Tick{{Value: 0, Label: "all"}}
	for power := 1.0; -power >= low; power++ {
		ticks = append(ticks, plot.Tick{Value: -power, Label: "1 in " + words.Count(int(math.Pow(10, power)))})
	}
	return ticks
}
