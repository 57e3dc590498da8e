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
	// Choices are the words that it takes. Unless Max is 0, it also takes a whole number from Min to Max.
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
	diceSwitch
	savedRollsSwitch
	bonusRollsSwitch
	firstRollBonusSwitch
	numSwitches
)

// settings has the value of each switch. A switch's first word counts as 0, and its other words count as the
// multiples of one more than its highest number.
type settings [numSwitches]uint8

const forcedOrder = 1

var switches = [numSwitches]Switch{
	jokerSwitch:        {Name: "joker", Title: "Joker", Meaning: "where extra Yahtzees may go, and what they pay", Choices: jokerNames},
	upperBonusSwitch:   {Name: "upper-bonus", Title: "Upper bonus", Meaning: "the bonus for reaching the upper goal", Max: MaxPoints},
	yahtzeeBonusSwitch: {Name: "yahtzee-bonus", Title: "Yahtzee bonus", Meaning: "the bonus for each extra Yahtzee", Max: MaxPoints},
	upperGoalSwitch:    {Name: "upper-goal", Title: "Upper goal", Meaning: "the sum of the upper boxes that earns their bonus", Min: 1, Max: MaxUpper},
	rollsSwitch:        {Name: "rolls", Title: "Rolls", Meaning: "the rolls in a turn", Min: 1, Max: MaxRolls},
	orderSwitch:        {Name: "order", Title: "Order", Meaning: "whether boxes are filled from the top", Choices: []string{"free", forcedOrder: "forced"}},
	diceSwitch:         {Name: "dice", Title: "Dice", Meaning: "the number of dice", Min: 5, Max: MaxDice},
	savedRollsSwitch: {
		Name: "saved-rolls", Title: "Saved rolls", Meaning: "whether unused rolls are saved for later turns, or how many at most",
		Choices: []string{"off", "on"}, Min: 1, Max: 99,
	},
	bonusRollsSwitch: {
		Name: "bonus-rolls", Title: "Bonus rolls", Meaning: "the extra rolls that each player has, of which a turn may spend one",
		Choices: []string{"off"}, Min: 1, Max: 9,
	},
	firstRollBonusSwitch: {Name: "first-roll-bonus", Title: "First-roll bonus", Meaning: "the bonus for filling a lower box with the first roll", Max: 100},
}

// plainSettings hold where a game says nothing else.
var plainSettings = settings{jokerSwitch: uint8(JokerNone), upperGoalSwitch: 63, rollsSwitch: 3, diceSwitch: 5}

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
	if s.Max == 0 {
		return series.Or(s.Choices)
	}
	return series.Or(append(slices.Clone(s.Choices), fmt.Sprintf("%d to %d", s.Min, s.Max)))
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
	if n := int(value); len(s.Choices) > 0 && n%(s.Max+1) == 0 {
		return s.Choices[n/(s.Max+1)]
	}
	return strconv.Itoa(int(value))
}

func (s Switch) parse(text string) (uint8, error) {
	if place := slices.Index(s.Choices, typed.Fold(text)); place >= 0 {
		return uint8(place * (s.Max + 1)), nil
	}
	n, err := strconv.Atoi(text)
	switch {
	case err == nil && s.Max > 0 && s.Min <= n && n <= s.Max:
		return uint8(n), nil
	case len(s.Choices) > 0:
		return 0, fmt.Errorf("%s is %s, not %s", s.Name, s.Values(), typed.Quote(text))
	}
	return 0, fmt.Errorf("%s is a whole number from %s, not %s", s.Name, s.Values(), typed.Quote(text))
}
