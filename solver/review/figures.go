package review

import "math"

// Figures are the terms of a review, in points: Final = Expected + Luck - Errors + Unseen.
type Figures struct {
	// Final is the final score or, in an unfinished game, the expected one from where the game stands.
	Final float64 `json:"final"`
	// Expected is the expected final score at the start, with the best play.
	Expected float64 `json:"expected"`
	Luck     float64 `json:"luck"`
	Errors   float64 `json:"errors"`
	// Unseen is what turns with unknown dice did to the expected final score, by luck and errors alike.
	Unseen float64 `json:"unseen"`
	// Cost is the part of Errors that is due to mistakes. The rest was given up for a better chance of winning.
	Cost float64 `json:"cost"`
}

// Rounded rounds the figures to a number of decimals, in such a way that they still add up. The rounding error goes
// into Luck, or into Unseen if no roll was known.
func (f Figures) Rounded(decimals int) Figures {
	scale := math.Pow10(decimals)
	// Rounding to integers avoids printing a negative zero.
	units := func(points float64) int { return int(math.Round(points * scale)) }
	points := func(units int) float64 { return float64(units) / scale }

	final := units(f.Final)
	expected := units(f.Expected)
	errors := units(f.Errors)
	unseen := units(f.Unseen)
	luck := final - expected + errors - unseen
	if f.Luck == 0 && f.Unseen != 0 {
		unseen += luck
		luck = 0
	}
	return Figures{points(final), points(expected), points(luck), points(errors), points(unseen), points(units(f.Cost))}
}

// Average returns the mean of each figure over some games.
func Average(games []Figures) (mean Figures) {
	count := float64(len(games))
	for _, f := range games {
		mean.Final += f.Final / count
		mean.Expected += f.Expected / count
		mean.Luck += f.Luck / count
		mean.Errors += f.Errors / count
		mean.Unseen += f.Unseen / count
		mean.Cost += f.Cost / count
	}
	return mean
}
