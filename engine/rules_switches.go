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
	// Name is what users type, as in "upper-goal". Title is for display, as in "Upper goal".
	Name, Title string
	// Meaning is a phrase that says what the switch sets.
	Meaning string
	// Choices are the words that the switch accepts. If Max is not 0, it also accepts a whole number from Min to Max.
	Choices  []string
	Min, Max int
}

// The indices of the switches. Rules print their switches in this order.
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

// settings has the value of each switch. A number is stored as itself, and the word Choices[i] as i*(Max+1), so that the two
// never collide. For example, saved-rolls has a Max of 99, so "off" is 0 and "on" is 100.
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

// plainSettings are the defaults that the built-in games start from.
var plainSettings = settings{jokerSwitch: uint8(JokerNone), upperGoalSwitch: 63, rollsSwitch: 3, diceSwitch: 5}

// Switches returns every switch except those that change a box. [ParseRules] describes those.
func Switches() []Switch {
	all := slices.Clone(switches[:])
	for i := range all {
		all[i].Choices = slices.Clone(all[i].Choices)
	}
	return all
}

// Values describes the values that the switch accepts, as in "1 to 4" or "free or forced".
func (s Switch) Values() string {
	if s.Max == 0 {
		return series.Or(s.Choices)
	}
	return series.Or(append(slices.Clone(s.Choices), fmt.Sprintf("%d to %d", s.Min, s.Max)))
}

// In returns the switch's value under some rules, as a user would type it. It returns "" if no switch has this name.
func (s Switch) In(r Rules) string {
	place := findSwitch(s.Name)
	if place < 0 {
		return ""
	}
	return switches[place].format(r.book().settings[place])
}

// findSwitch returns the index of the switch with this name, or -1.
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
