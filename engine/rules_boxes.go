package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A lowerBox says which rolls a box pays for, and how much. The zero value is a box that the card lacks.
type lowerBox struct {
	pattern Pattern
	pay
}

// A pay is the sum of some dice, and a number on top.
type pay struct {
	counts counted
	plus   int
}

type counted uint8

const (
	noDice counted = iota
	allDice
	matchingDice
)

var countedNames = [...]string{allDice: "sum", matchingDice: "match"}

// changed returns the box after a switch: "off", a pay, or a pattern and a pay.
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
		l.pattern, payText = Pattern(strings.Repeat("a", cup.Len())), value
	case l.pattern == "":
		return l, fmt.Errorf("the game lacks this box: to add it, give a pattern and a pay, as in %s=aabb:match", b)
	default:
		payText = value
	}
	if l.pay, err = parsePay(payText); err != nil {
		return l, err
	}
	return l, cmp.Or(l.pattern.Check(cup), l.checkLimit(cup))
}

func parsePay(text string) (p pay, err error) {
	number := text
	for _, counts := range []counted{allDice, matchingDice} {
		name := countedNames[counts]
		if text == name {
			return pay{counts: counts}, nil
		}
		if rest, found := strings.CutPrefix(text, name+"+"); found {
			p.counts, number = counts, rest
		}
	}
	plus, err := strconv.ParseUint(number, 10, 16)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return p, fmt.Errorf("%s is no pay: write a number, sum, match, or one such as sum+20, after any pattern and a colon", typed.Quote(text))
	}
	p.plus = int(plus) // the highest number, if it is out of range
	return p, nil
}

func (l lowerBox) checkLimit(cup Cup) error {
	highestSum := 6 * cup.Len()
	most := l.plus
	switch {
	case l.counts == allDice:
		most += highestSum // which a joker earns, whatever the pattern
	case l.counts == matchingDice && most+highestSum > MaxPoints:
		pays := l.scorer(cup)
		for roll := range cup.Rolls() {
			most = max(most, pays(roll))
		}
	}
	if most > MaxPoints {
		return fmt.Errorf("a box pays at most %d, and this one could pay more", MaxPoints)
	}
	return nil
}

// of returns the pay for a roll that fits, given the sum of its dice and of those that match.
func (p pay) of(sum, matching int) int {
	return p.plus + [...]int{allDice: sum, matchingDice: matching}[p.counts]
}

// scorer returns the function that says what a roll pays.
func (l lowerBox) scorer(cup Cup) func(roll Dice) int {
	match := l.pattern.matcher(cup)
	return func(roll Dice) int {
		matching := match(roll)
		if matching == 0 {
			return 0
		}
		return l.of(roll.Sum(), matching)
	}
}

func (p pay) String() string {
	switch {
	case p.counts == noDice:
		return strconv.Itoa(p.plus)
	case p.plus == 0:
		return countedNames[p.counts]
	}
	return countedNames[p.counts] + "+" + strconv.Itoa(p.plus)
}

// changeFrom returns the value of the switch that turns another box into this one.
func (l lowerBox) changeFrom(old lowerBox) string {
	switch l.pattern {
	case "":
		return "off"
	case old.pattern:
		return l.String()
	}
	return string(l.pattern) + ":" + l.String()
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
