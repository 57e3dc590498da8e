package engine

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"
)

// A rulebook is a description with all that follows from it worked out once. It never changes.
type rulebook struct {
	description
	game *game // that it is printed on
	text string

	boxes BoxSet
	order []Box
	// forExtras is the boxes that can still be open when the Yahtzee box is filled.
	forExtras BoxSet

	points      [numSets][NumBoxes]uint8 // by Dice.id
	yahtzeeFace [numSets]uint8           // by Dice.id: the face of a roll whose dice are all alike, or 0
	jokerPoints [7][NumBoxes]uint8       // by the face of five alike
	possible    [NumBoxes][]int
}

var official rulebook

// rulebooks has each rulebook that is in use, so that equal rules share one. It keeps none alive.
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
	if rulebooks.inUse[d].Value() == nil { // or else the same rules have been read again since
		delete(rulebooks.inUse, d)
	}
}

func compile(d description) *rulebook {
	book := &rulebook{description: d, game: d.nearestGame(), order: d.printedOrder()}
	book.text = d.textOn(book.game)
	for face := 1; face <= 6; face++ {
		book.yahtzeeFace[d.cup.Yahtzee(face).id] = uint8(face)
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

// printedOrder lists the upper boxes, the game's own lower ones, and then any that were added.
func (d *description) printedOrder() []Box {
	order := slices.Collect(UpperBoxes.All())
	for item := range strings.SplitSeq(d.base.switches, ",") {
		name, _, _ := strings.Cut(item, "=")
		if b, isBox := boxCalled(name); isBox && !d.lacks(b) {
			order = append(order, b)
		}
	}
	for b := range Box(NumBoxes) {
		if !d.lacks(b) && d.base.lacks(b) {
			order = append(order, b)
		}
	}
	return order
}

// tabulate works out what every roll and every joker pays in a box.
func (book *rulebook) tabulate(b Box) {
	pays := func(roll Dice) int { return b.Face() * roll.Count(b.Face()) }
	if b.Face() == 0 {
		pays = book.lower[b].scorer(book.cup)
	}
	var possible []int
	for roll := range book.cup.Rolls() {
		book.points[roll.id][b] = uint8(pays(roll))
		possible = append(possible, int(book.points[roll.id][b]))
	}
	most := slices.Max(possible)
	for face := 1; face <= 6 && book.forExtras.Has(b); face++ {
		roll := book.cup.Yahtzee(face)
		points := pays(roll)
		lower := book.lower[b]
		switch {
		case book.joker() == JokerBest:
			points = most
		case book.joker() != JokerNone && b.Face() == 0 && lower.counts != matchingDice:
			points = lower.pay(roll.Sum())
		}
		book.jokerPoints[face][b] = uint8(points)
		possible = append(possible, points)
	}
	slices.Sort(possible)
	book.possible[b] = slices.Compact(possible)
}
