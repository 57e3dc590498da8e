package guide

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// Step is one line of a list that is tried from the top, until a line fits the roll. The guide's opening list
// is such a list, and so is a cheat sheet.
type Step struct {
	// Holds fit a roll that contains one of them, and the first such is held. They are of one Kind.
	Holds []engine.Dice
	Kind  string
	// ByName is whether the Kind says which the holds are, so that they need no listing.
	ByName bool
	// Without holds, the step fits a roll that pays AtLeast so many points in Box, and it is scored there.
	Box     engine.Box
	AtLeast int
}

// Move returns what the step says to do with the dice after some roll, if it fits them. It leaves the card aside.
func (s Step) Move(rules engine.Rules, roll int, dice engine.Dice) (m engine.Move, fits bool) {
	if s.Holds == nil {
		return engine.ScoreIn(s.Box), engine.State{Rules: rules}.ScoreAt(roll, dice, s.Box).Points >= s.AtLeast
	}
	for _, hold := range s.Holds {
		if dice.Contains(hold) {
			return engine.Hold(hold), true
		}
	}
	return m, false
}

// Text says what the step does, as in "Hold a pair: 66, 55".
func (s Step) Text(rules engine.Rules) string {
	var holds []string
	for _, dice := range s.Listed() {
		holds = append(holds, dice.String())
	}
	return strings.TrimSuffix(s.Words(rules)+": "+strings.Join(holds, ", "), ": ")
}

// Words is [Step.Text] without the dice that it lists.
func (s Step) Words(rules engine.Rules) string {
	title, possible := rules.Title(s.Box), rules.Possible(s.Box)
	switch {
	case s.holdsNothing():
		return fmt.Sprintf("Roll all %s again", rules.Cup())
	case s.Holds != nil:
		return "Hold " + s.Kind
	case s.AtLeast <= possible[0]:
		return "Score " + title + ", whatever it pays"
	case possible[0] == 0 && s.AtLeast <= possible[1]:
		return "Score " + title + " if you have it"
	}
	return fmt.Sprintf("Score %s if it pays %d or more", title, s.AtLeast)
}

// Listed returns the dice to show after the step's words.
func (s Step) Listed() []engine.Dice {
	if s.ByName || s.holdsNothing() {
		return nil
	}
	return s.Holds
}

func (s Step) holdsNothing() bool { return s.Holds != nil && s.Holds[0].Len() == 0 }
