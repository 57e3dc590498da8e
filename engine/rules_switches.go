package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Switch is a setting that house rules can change, other than a box.
type Switch struct {
	// Name is as in "upper-goal", and Title as in "Upper goal".
	Name, Title string
	// Meaning says in a phrase what it sets.
	Meaning string
	// Choices are the words that it takes. If there are none, it takes a whole number from Min to Max.
	Choices  []string
	Min, Max int
}

// The places of the switches, in the order in which rules print them.
const (
	jokerSwitch = iota
	upperBonusSwitch
	yahtzeeBonusSwitch
	upperGoalSwitch
	rollsSwitch
	orderSwitch
	numSwitches
)

// settings has the value of each switch: a number, or the place of a word among its choices.
type settings [numSwitches]uint8

const forcedOrder = 1

var switches = [numSwitches]Switch{
	jokerSwitch:        {Name: "joker", Title: "Joker", Meaning: "where extra Yahtzees may go, and what they pay", Choices: jokerNames},
	upperBonusSwitch:   {Name: "upper-bonus", Title: "Upper bonus", Meaning: "the bonus for reaching the upper goal", Max: MaxPoints},
	yahtzeeBonusSwitch: {Name: "yahtzee-bonus", Title: "Yahtzee bonus", Meaning: "the bonus for each extra Yahtzee", Max: MaxPoints},
	upperGoalSwitch:    {Name: "upper-goal", Title: "Upper goal", Meaning: "the sum of the upper boxes that earns their bonus", Min: 1, Max: usualCup.highestUpper()},
	rollsSwitch:        {Name: "rolls", Title: "Rolls", Meaning: "the rolls in a turn", Min: 1, Max: MaxRolls},
	orderSwitch:        {Name: "order", Title: "Order", Meaning: "whether boxes are filled from the top", Choices: []string{"free", forcedOrder: "forced"}},
}

// plainSettings hold where a game says nothing else.
var plainSettings = settings{jokerSwitch: uint8(JokerNone), upperGoalSwitch: 63, rollsSwitch: 3}

const usualCup Cup = 5

// Switches returns every switch but those for boxes, which [ParseRules] describes.
func Switches() []Switch {
	all := slices.Clone(switches[:])
	for i := range all {
		all[i].Choices = slices.Clone(all[i].Choices)
	}
	return all
}

// Values says in words what the switch takes, as in "1 to 4" or "free or forced".
func (s Switch) Values() string {
	if len(s.Choices) > 0 {
		return series.Or(s.Choices)
	}
	return fmt.Sprintf("%d to %d", s.Min, s.Max)
}

// In returns the switch's value under some rules, as it is written, or nothing if there is no such switch.
func (s Switch) In(r Rules) string {
	place := findSwitch(s.Name)
	if place < 0 {
		return ""
	}
	return switches[place].format(r.book().settings[place])
}

// findSwitch returns the place of a switch, or -1.
func findSwitch(name string) int {
	name = typed.Fold(name)
	return slices.IndexFunc(switches[:], func(s Switch) bool { return typed.Fold(s.Name) == name })
}

func (s Switch) format(value uint8) string {
	if len(s.Choices) > 0 {
		return s.Choices[value]
	}
	return strconv.Itoa(int(value))
}

func (s Switch) parse(text string) (uint8, error) {
	if len(s.Choices) > 0 {
		place := slices.Index(s.Choices, typed.Fold(text))
		if place < 0 {
			return 0, fmt.Errorf("%s is %s, not %s", s.Name, s.Values(), typed.Quote(text))
		}
		return uint8(place), nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < s.Min || n > s.Max {
		return 0, fmt.Errorf("%s is a whole number from %s, not %s", s.Name, s.Values(), typed.Quote(text))
	}
	return uint8(n), nil
}
