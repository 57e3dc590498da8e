package guide

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Par is the score that breaks even in a box, in the first turn in which the box can be filled.
type Par struct {
	Box engine.Box
	// Points is the score that leaves the expected final score unchanged. It is interpolated between the two nearest
	// possible scores, or extrapolated if even the highest is too little.
	Points float64
	// Gains has, for a zero and each score that the box can hold, what it does to the expected score.
	Gains []Gain
}

// Gain is what some points in a box add to the expected final score. Below par it is negative.
type Gain struct {
	Points int
	Change float64
}

// parOfBoxes returns the par of each box, in the order of the printed card.
func parOfBoxes(best *solver.Solution, rules engine.Rules) ([]Par, error) {
	var all []Par
	state := engine.State{Rules: rules}
	for _, b := range rules.Order() {
		par, err := parOf(best, state, b)
		if err != nil {
			return nil, err
		}
		all = append(all, par)
		if rules.ForcedOrder() { // the next box comes after this one, so fill it on pace for the bonus
			state = state.After(engine.Score{Box: b, Points: diceForBonus(rules) * b.Face()})
		}
	}
	return all, nil
}

func parOf(best *solver.Solution, state engine.State, b engine.Box) (Par, error) {
	level, err := best.Expected(state.Card())
	if err != nil {
		return Par{}, err
	}
	par := Par{Box: b}
	for _, points := range slices.Compact(append([]int{0}, state.Rules.Possible(b)...)) {
		expected, err := best.Expected(state.After(engine.Score{Box: b, Points: points}).Card())
		if err != nil {
			return Par{}, err
		}
		par.Gains = append(par.Gains, Gain{points, expected - level})
	}
	par.Points = breakEven(par.Gains)
	return par, nil
}

// breakEven returns the points at which the change is 0. It relies on the change rising with the points.
func breakEven(gains []Gain) float64 {
	if len(gains) == 1 { // a box that pays nothing
		return max(-gains[0].Change, 0)
	}
	high := 1
	for high < len(gains)-1 && gains[high].Change < 0 {
		high++
	}
	below := gains[high-1]
	above := gains[high]
	slope := (above.Change - below.Change) / float64(above.Points-below.Points)
	return max(float64(below.Points)-below.Change/slope, 0)
}
