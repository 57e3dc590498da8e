package engine

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Box is a place on the card for one turn's score, such as Full House. No game has all the boxes: see [Rules.Boxes].
type Box uint8

// The boxes, in card order.
const (
	Ones Box = iota
	Twos
	Threes
	Fours
	Fives
	Sixes
	Pair
	TwoPairs
	ThreeKind
	FourKind
	FullHouse
	SmallStraight
	LargeStraight
	Yahtzee
	Chance
	ThreePairs
	FiveKind
	FullStraight
	Castle
	Tower

	// NumBoxes is the number of boxes in all games together.
	NumBoxes = 20
)

type boxName struct{ name, title string }

var boxNames = [NumBoxes]boxName{
	Ones:          {"ones", "Ones"},
	Twos:          {"twos", "Twos"},
	Threes:        {"threes", "Threes"},
	Fours:         {"fours", "Fours"},
	Fives:         {"fives", "Fives"},
	Sixes:         {"sixes", "Sixes"},
	Pair:          {"pair", "Pair"},
	TwoPairs:      {"two-pairs", "Two Pairs"},
	ThreeKind:     {"three-kind", "Three of a Kind"},
	FourKind:      {"four-kind", "Four of a Kind"},
	FullHouse:     {"full-house", "Full House"},
	SmallStraight: {"small-straight", "Small Straight"},
	LargeStraight: {"large-straight", "Large Straight"},
	Yahtzee:       {"yahtzee", "Yahtzee"},
	Chance:        {"chance", "Chance"},
	ThreePairs:    {"three-pairs", "Three Pairs"},
	FiveKind:      {"five-kind", "Five of a Kind"},
	FullStraight:  {"full-straight", "Full Straight"},
	Castle:        {"castle", "Castle"},
	Tower:         {"tower", "Tower"},
}

// ParseBox reads a box's name in any letter case. It accepts the name that [Box.String] returns ("full-house"), the names on
// printed cards in eleven languages ("Sm. Straight", "Dreierpasch", "Kåk"), and abbreviations ("3k", "6s").
func ParseBox(text string) (Box, error) {
	if b, ok := boxCalled(text); ok { // the common case, which avoids building the table of all languages
		return b, nil
	}
	if b, ok := boxCalled(string(label.Of(text))); ok {
		return b, nil
	}
	if typed.Fold(text) == "" {
		return 0, errors.New("a box's name is missing, such as sixes or full-house")
	}
	if near, ok := label.Nearest(text); ok {
		return 0, fmt.Errorf("no box is called %s: did you mean %s?", typed.Quote(text), near)
	}
	return 0, fmt.Errorf("no box is called %s: use a name such as sixes or full-house", typed.Quote(text))
}

// ParseBox is like the function [ParseBox], but also resolves names whose meaning depends on the game. For example,
// "five of a kind" means the Yahtzee box in a game with five dice and no Five of a Kind box. A name that could mean two of
// this game's boxes is refused.
func (r Rules) ParseBox(text string) (Box, error) {
	b, err := ParseBox(text)
	if rival, ok := boxCalled(string(label.Rival(text))); ok && r.Boxes().Has(rival) {
		return 0, fmt.Errorf("%s may mean %s or %s: write one of those", typed.Quote(strings.TrimSpace(text)), b, rival)
	}
	return r.book().meant(b), err
}

// boxCalled returns the box whose [Box.String] is exactly this name.
func boxCalled(name string) (Box, bool) {
	at := slices.IndexFunc(boxNames[:], func(b boxName) bool { return b.name == name })
	return Box(at), at >= 0
}

// String returns the box's name, as in "full-house".
func (b Box) String() string {
	if b >= NumBoxes {
		return fmt.Sprintf("box %d", uint8(b))
	}
	return boxNames[b].name
}

// Face returns the face that an upper box counts, or 0 for a lower box.
func (b Box) Face() int {
	if b > Sixes {
		return 0
	}
	return int(b) + 1
}

// BoxSet is a set of boxes: bit b stands for Box b.
type BoxSet uint32

// UpperBoxes is the upper section, [Ones] to [Sixes].
const UpperBoxes BoxSet = 1<<6 - 1

// Has reports whether b is in the set.
func (s BoxSet) Has(b Box) bool { return s>>b&1 != 0 }

// Len returns the number of boxes in the set.
func (s BoxSet) Len() int { return bits.OnesCount32(uint32(s)) }

// All yields the boxes in card order.
func (s BoxSet) All() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for left := uint32(s); left != 0; left &= left - 1 {
			if !yield(Box(bits.TrailingZeros32(left))) {
				return
			}
		}
	}
}

// String returns the names joined by "+", or "none".
func (s BoxSet) String() string {
	if s == 0 {
		return "none"
	}
	var names []string
	for b := range s.All() {
		names = append(names, b.String())
	}
	return strings.Join(names, "+")
}
