package cheatsheet

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
)

// A view is the part of a card that a sheet's conditions can depend on.
type view struct {
	open          engine.BoxSet // under a forced order, only the next box
	left          uint8
	bonusInReach  bool
	zeroInYahtzee bool // always false without a Yahtzee bonus, since the state may then not know it
}

func viewOf(s engine.State) view {
	zero := s.Rules.YahtzeeBonus() > 0 && s.Filled.Has(engine.Yahtzee) && !s.Fifty
	return view{s.Choices(engine.Dice{}), uint8(s.Open().Len()), bonusInReach(s), zero}
}

// A fact is a statement about a card, such as "Chance and Yahtzee are filled". The zero value is always true.
type fact struct {
	kind  factKind
	count uint8
	boxes engine.BoxSet
}

type factKind uint8

const (
	allFilled factKind = iota
	allOpen
	inReach
	zeroInYahtzee
	fewLeft
)

func (f fact) isTrue(v view) bool {
	switch f.kind {
	case allFilled:
		return v.open&f.boxes == 0
	case allOpen:
		return v.open&f.boxes == f.boxes
	case inReach:
		return v.bonusInReach
	case zeroInYahtzee:
		return v.zeroInYahtzee
	}
	return v.left <= f.count
}

// namedFacts returns the facts that have a fixed wording instead of a list of boxes, such as "the upper bonus is in reach".
// It leaves out those that make no sense under the rules.
func namedFacts(rules engine.Rules) []fact {
	facts := []fact{{boxes: engine.UpperBoxes}}
	if rules.UpperBonus() > 0 {
		facts = append(facts, fact{kind: inReach})
	}
	if rules.YahtzeeBonus() > 0 {
		facts = append(facts, fact{kind: zeroInYahtzee})
	}
	for count := 1; count < rules.Boxes().Len(); count++ {
		facts = append(facts, fact{kind: fewLeft, count: uint8(count)})
	}
	return facts
}

// A condition is a fact or its negation. For example, "Yahtzee or Chance is open" is the negation of
// "Yahtzee and Chance are filled".
type condition struct {
	fact
	opposite bool
	// orOwn adds "or their upper box is open": the line also applies to dice of one face whose upper box is open.
	orOwn bool
}

func anyOpen(boxes engine.BoxSet) condition {
	return condition{fact: fact{boxes: boxes}, opposite: true}
}

// allows returns the faces that a line with this condition may hold, as a set of upper boxes. It has all six if the
// condition is true. If the condition is false it has none or, with orOwn, those that are open.
func (c condition) allows(v view) engine.BoxSet {
	switch {
	case c.isTrue(v) != c.opposite:
		return engine.UpperBoxes
	case c.orOwn:
		return v.open & engine.UpperBoxes
	}
	return 0
}

// words returns the condition as the text after "if". own is the phrase for the held dice's box, such as "its upper box".
func (c condition) words(rules engine.Rules, own string) string {
	either := func(fact, opposite string) string {
		if c.opposite {
			return opposite
		}
		return fact
	}
	switch {
	case c.kind == inReach:
		return "the upper bonus is " + either("in reach", "not in reach")
	case c.kind == zeroInYahtzee:
		return rules.Title(engine.Yahtzee) + either(" has a zero", " has no zero")
	case c.kind == fewLeft:
		return either(fmt.Sprint(c.count, " or fewer"), fmt.Sprint(c.count+1, " or more")) + " boxes are left"
	case c.fact == fact{boxes: engine.UpperBoxes} && !c.orOwn:
		return either("no upper box is open", "an upper box is open")
	}
	var names []string
	if c.orOwn {
		names = append(names, own)
	}
	for _, b := range slices.DeleteFunc(rules.Order(), func(b engine.Box) bool { return !c.boxes.Has(b) }) {
		names = append(names, rules.Title(b))
	}
	subject := series.Or(names) + " is "
	if !c.opposite && len(names) > 1 {
		subject = series.And(names) + " are "
	}
	if c.kind == allOpen {
		return subject + either("open", "filled")
	}
	return subject + either("filled", "open")
}
