package engine

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"
)

// A rulebook is a description of the rules together with lookup tables that are computed from it. It is read-only.
type rulebook struct {
	description
	game *game // the built-in game whose name starts the text
	text string

	boxes BoxSet
	order []Box
	// forExtras is the boxes that an extra Yahtzee can go in: those that can still be open once the Yahtzee box is filled.
	forExtras BoxSet
	hasSpare  bool

	points      [numSets][NumBoxes]uint8 // by Dice.id
	yahtzeeFace [numSets]uint8           // by Dice.id: the face of a Yahtzee, or 0 for other dice
	jokerPoints [7][NumBoxes]uint8       // by the face of a Yahtzee
	firstRoll   [numSets]BoxSet          // by Dice.id: the boxes in which these dice earn the first-roll bonus
	possible    [NumBoxes][]int
}

var official rulebook

// rulebooks caches the rulebooks in use, so that equal rules share one pointer and can be compared with ==. The pointers are
// weak, so an unused rulebook is still garbage collected.
var rulebooks = struct {
	sync.Mutex
	inUse map[description]weak.Pointer[rulebook]
}{inUse: map[description]weak.Pointer[rulebook]{}}

func intern(d description) Rules {
	if d == official.description {
		return Rules{}
	}
	rulebooks.Lock()
	defer rulebooks.Unlock()
	book := rulebooks.inUse[d].Value()
	if book == nil {
		book = compile(d)
		rulebooks.inUse[d] = weak.Make(book)
		runtime.AddCleanup(book, forgetRulebook, d)
	}
	return Rules{book}
}

func forgetRulebook(d description) {
	rulebooks.Lock()
	defer rulebooks.Unlock()
	if rulebooks.inUse[d].Value() == nil { // otherwise the same rules were parsed again in the meantime
		delete(rulebooks.inUse, d)
	}
}

func compile(d description) *rulebook {
	book := &rulebook{description: d, game: d.nearestGame(), order: d.printedOrder()}
	book.text = d.textOn(book.game)
	book.hasSpare = d.settings[savedRollsSwitch]+d.settings[bonusRollsSwitch] > 0
	for face := 1; face <= 6; face++ {
		book.yahtzeeFace[d.cup().Yahtzee(face).id] = uint8(face)
	}
	for _, b := range book.order {
		if !d.lacks(Yahtzee) && (book.boxes.Has(Yahtzee) || d.settings[orderSwitch] != forcedOrder) && b != Yahtzee {
			book.forExtras |= 1 << b
		}
		book.boxes |= 1 << b
		book.tabulate(b)
	}
	return book
}

// printedOrder lists the boxes from the top of the card down: the upper boxes, the game's own lower boxes, and then any that
// a switch added.
func (d *description) printedOrder() []Box {
	order := slices.Collect(UpperBoxes.All())
	for name := range strings.SplitSeq(d.base.order, ",") {
		if b, _ := boxCalled(name); !d.lacks(b) {
			order = append(order, b)
		}
	}
	for b := range Box(NumBoxes) {
		if !d.lacks(b) && !slices.Contains(order, b) {
			order = append(order, b)
		}
	}
	return order
}

// tabulate fills the tables for one box: what every roll and every joker pays in it.
func (book *rulebook) tabulate(b Box) {
	cup, lower := book.cup(), book.lower[b]
	pays := func(roll Dice) int { return b.Face() * roll.Count(b.Face()) }
	if b.Face() == 0 {
		pays = lower.scorer(cup)
	}
	if book.firstRollBonus(b) > 0 {
		fits := lower.pattern.Fits(cup)
		for roll := range cup.Rolls() {
			if fits(roll) {
				book.firstRoll[roll.id] |= 1 << b
			}
		}
	}
	most := 0
	for roll := range cup.Rolls() {
		points := pays(roll)
		book.points[roll.id][b] = uint8(points)
		book.allow(b, roll, points)
		most = max(most, points)
	}
	for face := 1; face <= 6 && book.forExtras.Has(b); face++ {
		roll := cup.Yahtzee(face)
		points := pays(roll)
		switch {
		case book.joker() == JokerBest:
			points = most
		case book.joker() != JokerNone && b.Face() == 0 && lower.counts != matchingDice:
			points = lower.pay(roll.Sum())
		}
		book.jokerPoints[face][b] = uint8(points)
		book.allow(b, roll, points)
	}
	slices.Sort(book.possible[b])
	book.possible[b] = slices.Compact(book.possible[b])
}

// allow adds a roll's points to the possible scores of a box. If the roll earns a first-roll bonus there, it adds the points
// with that bonus, and also without it if a turn can have a second roll.
func (book *rulebook) allow(b Box, roll Dice, points int) {
	earnsMore := book.firstRoll[roll.id].Has(b)
	if earnsMore {
		book.possible[b] = append(book.possible[b], points+book.firstRollBonus(b))
	}
	if !earnsMore || book.settings[rollsSwitch]+book.settings[bonusRollsSwitch] > 1 {
		book.possible[b] = append(book.possible[b], points)
	}
}
