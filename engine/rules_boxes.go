package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A lowerBox says which rolls a box pays for, and how much. The zero value is a box that the card lacks.
type lowerBox struct {
	pattern Pattern
	counts  string // which dice are added up: noDice, allDice or matchingDice
	plus    int    // fixed points, added to that sum
}

// The values of lowerBox.counts. They are also the words that the text of the rules uses.
const (
	noDice       = ""
	allDice      = "sum"
	matchingDice = "match"
)

// changed returns the box after applying a switch to it. The value is "off", a new pay such as "30", or a pattern and a pay
// such as "aabb:match".
func (l lowerBox) changed(b Box, value string, cup Cup) (_ lowerBox, err error) {
	value = strings.ToLower(strings.Join(strings.Fields(value), ""))
	patternText, payText, hasPattern := strings.Cut(value, ":")
	switch {
	case b.Face() > 0:
		return l, errors.New("an upper box cannot be changed: it always pays the sum of its face")
	case value == "off":
		return lowerBox{}, nil
	case hasPattern && b == Yahtzee:
		return l, fmt.Errorf("this box always takes %s alike: give only its pay, as in yahtzee=100", cup)
	case hasPattern:
		if l.pattern, err = ParsePattern(patternText); err != nil {
			return l, err
		}
	case b == Yahtzee:
		l.pattern, payText = allAlike(cup), value
	case l.pattern == "":
		return l, fmt.Errorf("the game lacks this box: to add it, give a pattern and a pay, as in %s=aabb:match", b)
	default:
		payText = value
	}
	l.counts, l.plus, err = parsePay(payText)
	return l, err
}

// allAlike returns the pattern of a Yahtzee.
func allAlike(cup Cup) Pattern { return Pattern(strings.Repeat("a", cup.Len())) }

var payForm = typed.Pattern(`^(?:(sum|match)(?:\+(\d+))?|(\d+))$`)

func parsePay(text string) (counts string, plus int, err error) {
	parts := payForm().FindStringSubmatch(text)
	if parts == nil {
		return "", 0, fmt.Errorf("%s does not say what the box pays: write a number, sum, match, or either plus a number, as in sum+20; any pattern goes in front, as in aabb:match", typed.Quote(text))
	}
	plus, _ = strconv.Atoi(parts[2] + parts[3]) // Atoi gives 0 for no digits, and the largest int for too many
	return parts[1], min(plus, MaxPoints+1), nil
}

func (l lowerBox) checkLimit(cup Cup, firstRollBonus int) error {
	highestSum := 6 * cup.Len()
	most := l.plus
	switch {
	case l.counts == allDice:
		most += highestSum // a joker can earn this sum, whatever the pattern
	case l.counts == matchingDice && most+highestSum+firstRollBonus > MaxPoints:
		pays := l.scorer(cup)
		for roll := range cup.Rolls() {
			most = max(most, pays(roll))
		}
	}
	switch {
	case most > MaxPoints:
		return fmt.Errorf("a box pays at most %d, and this one could pay more", MaxPoints)
	case most+firstRollBonus > MaxPoints:
		return fmt.Errorf("a box pays at most %d, and with the first-roll bonus this one could pay more", MaxPoints)
	}
	return nil
}

// pay returns the points for a roll that fits the pattern, given the sum of the dice that the box counts.
func (l lowerBox) pay(sum int) int {
	if l.counts == noDice {
		return l.plus
	}
	return sum + l.plus
}

// scorer returns a function that gives a roll's points in this box.
func (l lowerBox) scorer(cup Cup) func(roll Dice) int {
	match := l.pattern.matcher(cup)
	return func(roll Dice) int {
		switch matching := match(roll); {
		case matching == 0:
			return 0
		case l.counts == matchingDice:
			return l.pay(matching)
		}
		return l.pay(roll.Sum())
	}
}

// changeFrom returns the switch value that turns old into this box. It is the inverse of changed.
func (l lowerBox) changeFrom(old lowerBox) string {
	pay := strconv.Itoa(l.plus)
	if l.counts != noDice {
		pay = strings.TrimSuffix(l.counts+"+"+pay, "+0")
	}
	switch l.pattern {
	case "":
		return "off"
	case old.pattern:
		return pay
	}
	return string(l.pattern) + ":" + pay
}

// words says what the box pays, as in "three alike: sum of all dice".
func (l lowerBox) words(cup Cup) string {
	dice := l.pattern.Words()
	amount := "their sum"
	switch {
	case l.counts == noDice:
		return fmt.Sprintf("%s: %d", dice, l.plus)
	case l.counts == allDice && !l.pattern.takesAllDice(cup):
		amount = "sum of all dice"
	case l.pattern == "aa":
		dice = "the highest pair"
		amount = "its sum"
	}
	if l.plus > 0 {
		amount += fmt.Sprintf(" plus %d", l.plus)
	}
	return dice + ": " + amount
}
