package guide

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// Step is one line of a list that is tried from the top, until a line fits the roll. The guide's opening list
// is such a list, and so is a cheat sheet.
type Step struct {
	// Holds makes the step fit any roll that contains one of them. The first that the roll contains is held.
	Holds []engine.Dice
	// Kind describes all the holds, as in "a pair".
	Kind string
	// ByName is whether Kind describes the holds fully, so that they need not be listed.
	ByName bool
	// If there are no Holds, the step fits a roll that scores AtLeast this many points in Box, and scores it there.
	Box     engine.Box
	AtLeast int
}

// Move returns the step's move for the dice after some roll, and whether the step fits them. It ignores the card, so it
// does not check that the box is open.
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
