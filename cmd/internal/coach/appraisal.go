package coach

import (
	"time"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// An Appraisal is what a card is worth before its next roll.
type Appraisal struct {
	Card     engine.Card
	Aim      Aim
	Solution *solver.Solution
	Value    float64
	// Expected is the expected final score, if play is for points instead.
	Expected float64
	// Price is the points that rules of thumb cost, if there are any.
	Price *float64
	// Seconds is the time that solving took.
	Seconds float64
}

// Appraise values a card, with a function that solves it for any goal.
func Appraise(card engine.Card, goal solver.Goal, solve func(solver.Goal) (*solver.Solution, error)) (Appraisal, error) {
	start := time.Now()
	solution, err := solve(goal)
	if err != nil {
		return Appraisal{}, err
	}
	a := Appraisal{Card: card, Aim: AimOf(solution), Solution: solution, Value: solution.Value(), Seconds: time.Since(start).Seconds()}
	if goal.RulesOfThumb().Len() > 0 {
		free, err := solve(solver.Goal{})
		if err != nil {
			return a, err
		}
		a.Price = new(guide.Price(free, solution))
	}
	a.Expected, err = solution.Expected(card)
	return a, err
}
