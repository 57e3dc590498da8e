package engine

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/typed"
)

const (
	// MaxDice is the most dice that a set can have. A game may use fewer: see [Rules.Cup].
	MaxDice = 6
	// numSets is the number of different sets of up to MaxDice dice.
	numSets = 924
)

// Dice is a set of dice, in no order: a roll, or the part of one that is held. The zero value is no dice.
type Dice struct {
	id uint16 // an index into diceTable
}

type diceFacts struct {
	counts   uint32 // how many dice show each face, in four bits per face
	len, sum uint8
	with     [7]Dice // with[face] is this set plus one die of that face
}

// diceTable describes every set of dice. Sets with fewer dice come first, and among those, sets with lower dice.
var diceTable = func() (table [numSets]diceFacts) {
	ids := make(map[uint32]uint16, numSets)
	var list func(d diceFacts, missing, highest uint8)
	list = func(d diceFacts, missing, highest uint8) {
		if missing == 0 {
			table[len(ids)] = d
			ids[d.counts] = uint16(len(ids))
			return
		}
		for face := uint8(1); face <= highest; face++ {
			list(diceFacts{counts: d.counts + 1<<(4*face), len: d.len + 1, sum: d.sum + face}, missing-1, face)
		}
	}
	for n := range uint8(MaxDice + 1) {
		list(diceFacts{}, n, 6)
	}
	for id := range Cup(MaxDice - 1).NumSets() {
		for face := 1; face <= 6; face++ {
			table[id].with[face] = Dice{ids[table[id].counts+1<<(4*face)]}
		}
	}
	return table
}()

// NewDice returns the dice that show these faces.
func NewDice(faces ...int) (Dice, error) {
	if len(faces) > MaxDice {
		return Dice{}, fmt.Errorf("%d dice are more than any game has", len(faces))
	}
	var d Dice
	for _, face := range faces {
		if face < 1 || face > 6 {
			return Dice{}, fmt.Errorf("a die shows 1 to 6, not %d", face)
		}
		d = diceTable[d.id].with[face]
	}
	return d, nil
}

// ParseDice reads dice in any order, such as "11346", "1 1 3 4 6", "[1,1,3,4,6]" or "⚀⚀⚂⚃⚅".
// "none" is no dice.
func ParseDice(text string) (Dice, error) {
	if typed.Fold(text) == "none" {
		return Dice{}, nil
	}
	var faces []int
	for _, r := range typed.Plain(text) {
		switch {
		case '0' <= r && r <= '9':
			faces = append(faces, int(r-'0'))
		case '⚀' <= r && r <= '⚅':
			faces = append(faces, int(r-'⚀')+1)
		case !unicode.IsSpace(r) && !strings.ContainsRune(`,;-()[]{}"'`, r):
			return Dice{}, fmt.Errorf("dice %s: %q is not a die: write the faces as digits, as in 11346", typed.Quote(text), r)
		}
	}
	d, err := NewDice(faces...)
	if err != nil {
		return Dice{}, fmt.Errorf("dice %s: %w", typed.Quote(text), err)
	}
	return d, nil
}

// Len returns the number of dice.
func (d Dice) Len() int { return int(diceTable[d.id].len) }

// Sum returns the sum of the faces.
func (d Dice) Sum() int { return int(diceTable[d.id].sum) }

// Count returns how many dice show a face from 1 to 6.
func (d Dice) Count(face int) int { return int(diceTable[d.id].counts >> (4 * uint(face) % 32) % 16) }

// Faces returns the faces in rising order.
func (d Dice) Faces() []int {
	faces := make([]int, 0, MaxDice)
	for face := 1; face <= 6; face++ {
		for range d.Count(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

// Contains reports whether all of part is among the dice.
func (d Dice) Contains(part Dice) bool {
	// Subtract all six counts at once. No count uses the top bit of its four, so set that bit first: it is cleared only if
	// part has more dice of that face.
	const spare = 0x88888888
	return ((diceTable[d.id].counts|spare)-diceTable[part.id].counts)&spare == spare
}

// With returns the set plus one die of the given face. It panics if the set already has [MaxDice] dice, or the face is not 1
// to 6.
func (d Dice) With(face int) Dice {
	more := diceTable[d.id].with[face]
	if more.id == 0 {
		panic("engine: Dice.With needs room for a die, and a face from 1 to 6")
	}
	return more
}

// Without returns the dice that are left after removing part. For example, 11346 without 13 is 146.
func (d Dice) Without(part Dice) Dice {
	var left Dice
	for face := 1; face <= 6; face++ {
		for range d.Count(face) - part.Count(face) {
			left = left.With(face)
		}
	}
	return left
}

// String returns the faces in rising order, as in "11346", or "none".
func (d Dice) String() string { return diceText[d.id] }

var diceText = func() (text [numSets]string) {
	for d := range Cup(MaxDice).Sets() {
		var digits []byte
		for _, face := range d.Faces() {
			digits = append(digits, byte('0'+face))
		}
		text[d.id] = string(digits)
	}
	text[0] = "none"
	return text
}()
