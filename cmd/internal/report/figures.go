package report

import (
	"math"

	"github.com/yahtzee/yahtzee/solver/review"
)

// Figures are the terms of a review: Final = Expected + Luck - Errors + Unseen.
type Figures struct {
	Final    float64 `json:"final"`
	Expected float64 `json:"expected"`
	Luck     float64 `json:"luck"`
	Errors   float64 `json:"errors"`
	Unseen   float64 `json:"unseen"`
}

// Rounded returns a player's figures to so many decimals, such that they still add up.
// Luck takes up the rounding, unless there was none.
func Rounded(p review.Player, decimals int) Figures {
	scale := math.Pow10(decimals)
	// Whole numbers have no negative zero.
	units := func(points float64) int { return int(math.Round(points * scale)) }
	points := func(units int) float64 { return float64(units) / scale }

	final := units(p.Final)
	expected := units(p.Expected)
	errors := units(p.Errors)
	unseen := units(p.Unseen)
	luck := final - expected + errors - unseen
	if p.Luck == 0 && p.Unseen != 0 {
		unseen += luck
		luck = 0
	}
	return Figures{points(final), points(expected), points(luck), points(errors), points(unseen)}
}
