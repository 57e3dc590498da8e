package engine

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// Box is one line of a card. No game uses them all: see [Rules.Boxes].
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

	// NumBoxes is the number of boxes in all games together.
	NumBoxes = 15
)

// boxNames gives each box's name, its title, and what else people call it, in folded form.
var boxNames = [NumBoxes]struct{ name, title, others string }{
	Ones:          {"ones", "Ones", "1 1s ace aces einser einsen 1er"},
	Twos:          {"twos", "Twos", "2 2s deuces zweier zweien 2er"},
	Threes:        {"threes", "Threes", "3 3s dreier dreien 3er"},
	Fours:         {"fours", "Fours", "4 4s vierer vieren 4er"},
	Fives:         {"fives", "Fives", "5 5s funfer fuenfer funfen 5er"},
	Sixes:         {"sixes", "Sixes", "6 6s sechser sechsen 6er"},
	Pair:          {"pair", "Pair", "onepair 1pair 1p"},
	TwoPairs:      {"two-pairs", "Two Pairs", "twopair 2pairs 2pair 2p"},
	ThreeKind:     {"three-kind", "Three of a Kind", "3k 3kind 3ofakind 3ofkind threeofkind 3oak dreierpasch 3erpasch"},
	FourKind:      {"four-kind", "Four of a Kind", "4k 4kind 4ofakind 4ofkind fourofkind 4oak viererpasch 4erpasch"},
	FullHouse:     {"full-house", "Full House", "fh"},
	SmallStraight: {"small-straight", "Small Straight", "ss smstraight smlstraight sstraight lowstraight kleinestrasse klstrasse"},
	LargeStraight: {"large-straight", "Large Straight", "ls lgstraight lrgstraight lgestraight lstraight bigstraight highstraight grossestrasse grstrasse"},
	Yahtzee:       {"yahtzee", "Yahtzee", "y yatzy yacht kniffel 5k 5ofakind fiveofakind"},
	Chance:        {"chance", "Chance", "c choice"},
}

var boxByName = func() map[string]Box {
	byName := map[string]Box{}
	for b, names := range boxNames {
		for _, name := range append(strings.Fields(names.others), fold(names.name), fold(names.title)) {
			byName[name] = Box(b)
		}
	}
	return byName
}()

// ParseBox reads a box's name in any letter case: its own ("full-house"), that on a printed English or
// German card ("Sm. Straight", "Dreierpasch"), or a short one ("3k", "6s").
func ParseBox(text string) (Box, error) {
	name := fold(text)
	if b, ok := boxByName[name]; ok {
		return b, nil
	}
	if name == "" {
		return 0, errors.New("a box's name is missing, such as sixes or full-house")
	}
	closest, _ := nearest(name)
	return 0, fmt.Errorf("no box is called %s: did you mean %s?", quote(text), closest)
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
type BoxSet uint16

// UpperBoxes is the upper section, [Ones] to [Sixes].
const UpperBoxes BoxSet = 1<<6 - 1

// Has reports whether b is in the set.
func (s BoxSet) Has(b Box) bool { return s>>b&1 != 0 }

// Len returns the number of boxes in the set.
func (s BoxSet) Len() int { return bits.OnesCount16(uint16(s)) }

// All yields the boxes in card order.
func (s BoxSet) All() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for left := uint16(s); left != 0; left &= left - 1 {
			if !yield(Box(bits.TrailingZeros16(left))) {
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
