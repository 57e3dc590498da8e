package coach

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Aim is the goal that some values are for.
type Aim struct {
	solver.Goal
	// Exact is whether the values rest on no assumption about how others play.
	Exact bool
}

// AimOf returns the aim of a solution.
func AimOf(s *solver.Solution) Aim { return Aim{s.Goal(), s.Exact()} }

// ForPoints reports whether the values are points, and not chances.
func (a Aim) ForPoints() bool { return a.Goal == solver.Obey(a.RulesOfThumb()) }

// event names what a chance is the chance of.
func (a Aim) event() string {
	if target, ok := a.Target(); ok {
		return fmt.Sprintf("ending on %d or more", target)
	}
	return "winning"
}

func (a Aim) othersFinished() bool {
	return !slices.ContainsFunc(a.Opponents(), func(c engine.Card) bool { return !c.State().Done() })
}

// Worth says in a sentence what a value means to the owner of a card. The solver's chances are exactly 0 or 1
// only for what is impossible or certain.
func (a Aim) Worth(card engine.Card, value float64) string {
	target, forTarget := a.Target()
	switch {
	case a.ForPoints() && card.HasTotal():
		return fmt.Sprintf("Expect a final score of %.2f.", value)
	case a.ForPoints():
		return fmt.Sprintf("Expect %.2f more points.", value)
	case forTarget && card.State().Total >= target:
		return fmt.Sprintf("You have already reached %d, so play for points.", target)
	case 0 < value && value < 1:
		return fmt.Sprintf("The chance of %s is %s.", a.event(), words.Percent(value))
	case forTarget && value == 0:
		return fmt.Sprintf("%d is already out of reach, so play for points.", target)
	case forTarget:
		return fmt.Sprintf("Reaching %d is already certain with the best play.", target)
	case value == 0 && a.othersFinished():
		return "The game is already lost, so play for points."
	case value == 0:
		return "You cannot win against the play that is assumed here, so play for points."
	case a.Exact:
		return "The game is already won with the best play."
	}
	return "By this estimate, you win with the best play."
}

// Assumption says what a chance of winning, or a value under rules of thumb, takes for granted.
func (a Aim) Assumption() string {
	switch obey := a.RulesOfThumb(); {
	case obey.Len() > 0:
		return fmt.Sprintf("This is the best play that obeys %q, now and in every later turn.", obey)
	case len(a.Opponents()) == 0:
		return ""
	case !a.Exact:
		return "The chances are estimates: only a game of two that is near its end is solved exactly. A tie shares the win."
	case a.othersFinished():
		return "This is exact, since nobody else has a turn left. A tie shares the win."
	}
	return "This is exact, with both players playing to win. A tie counts half."
}
