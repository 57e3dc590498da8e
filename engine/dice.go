package engine

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

const (
	// NumRolls is the number of different rolls of five dice.
	NumRolls = 252
	// NumDice is the number of different sets of up to five dice.
	NumDice = 462
)

// Dice is a set of up to five dice, in no order: a roll, or the part of one that is held.
// The zero value is no dice.
type Dice struct {
	id uint16 // a place in diceTable
}

type diceFacts struct {
	count     [7]uint8 // by face
	len, sum  uint8
	fiveAlike uint8   // their face, if they are
	with      [7]Dice // the set with one more die of each face
	packed    uint32  // the counts again, in four bits each
}

// diceTable lists every set: fewer dice first, and then lower dice first.
var diceTable = func() (table [NumDice]diceFacts) {
	ids := make(map[[7]uint8]uint16, NumDice)
	var list func(d diceFacts, missing, highest uint8)
	list = func(d diceFacts, missing, highest uint8) {
		if missing == 0 {
			table[len(ids)] = d
			ids[d.count] = uint16(len(ids))
			return
		}
		for face := uint8(1); face <= highest; face++ {
			more := d
			more.count[face]++
			more.sum += face
			if more.count[face] == 5 {
				more.fiveAlike = face
			}
			more.packed += 1 << (4 * face)
			list(more, missing-1, face)
		}
	}
	for n := range uint8(6) {
		list(diceFacts{len: n}, n, 6)
	}
	for id := range NumDice - NumRolls {
		for face := 1; face <= 6; face++ {
			count := table[id].count
			count[face]++
			table[id].with[face] = Dice{ids[count]}
		}
	}
	return table
}()

// NewDice returns the dice that show these faces.
func NewDice(faces ...int) (Dice, error) {
	if len(faces) > 5 {
		return Dice{}, fmt.Errorf("%d dice are too many: the game has five", len(faces))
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

// ParseDice reads up to five dice in any order, such as "11346", "1 1 3 4 6", "[1,1,3,4,6]" or "⚀⚀⚂⚃⚅".
// "none" is no dice.
func ParseDice(text string) (Dice, error) {
	if typed.Fold(text) == "none" {
		return Dice{}, nil
	}
	faces, err := parseFaces(text)
	if err != nil {
		return Dice{}, fmt.Errorf("dice %s: %w", typed.Quote(text), err)
	}
	d, err := NewDice(faces...)
	if err != nil {
		return Dice{}, fmt.Errorf("dice %s: %w", typed.Quote(text), err)
	}
	return d, nil
}

func parseFaces(text string) (faces []int, err error) {
	for _, r := range typed.Plain(text) {
		switch {
		case '0' <= r && r <= '9':
			faces = append(faces, int(r-'0'))
		case '⚀' <= r && r <= '⚅':
			faces = append(faces, int(r-'⚀')+1)
		case !unicode.IsSpace(r) && !strings.ContainsRune(`,;-()[]{}"'`, r):
			return nil, fmt.Errorf("%q is not a die: write the faces as digits, as in 11346", r)
		}
	}
	return faces, nil
}

// AllDice yields every set of up to five dice, in the order of [Dice.Index].
func AllDice() iter.Seq[Dice] { return diceDownTo(0) }

// AllRolls yields every roll of five dice, in the order of [Dice.Index].
func AllRolls() iter.Seq[Dice] { return diceDownTo(NumDice - NumRolls) }

func diceDownTo(last int) iter.Seq[Dice] {
	return func(yield func(Dice) bool) {
		for id := NumDice - 1; id >= last; id-- {
			if !yield(Dice{uint16(id)}) {
				return
			}
		}
	}
}

// Index numbers the sets from 0 to [NumDice]-1, for use in tables. More dice come first, and then
// higher dice, so the rolls are those below [NumRolls].
func (d Dice) Index() int { return NumDice - 1 - int(d.id) }

// Len returns the number of dice.
func (d Dice) Len() int { return int(diceTable[d.id].len) }

// Sum returns the sum of the faces.
func (d Dice) Sum() int { return int(diceTable[d.id].sum) }

// Count returns how many dice show a face from 1 to 6. It panics if the face is below 0 or above 6.
func (d Dice) Count(face int) int { return int(diceTable[d.id].count[face]) }

// Faces returns the faces in rising order.
func (d Dice) Faces() []int {
	faces := make([]int, 0, 5)
	for face := 1; face <= 6; face++ {
		for range d.Count(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

// Contains reports whether all of part is among the dice.
func (d Dice) Contains(part Dice) bool {
	// A face that is short borrows the spare top bit of its four.
	const spare = 0x88888888
	return ((diceTable[d.id].packed|spare)-diceTable[part.id].packed)&spare == spare
}

// With returns the dice and one more. It panics if there are five already, or the face is not 1 to 6.
func (d Dice) With(face int) Dice {
	more := diceTable[d.id].with[face]
	if more.id == 0 {
		panic("engine: Dice.With needs room for a die, and a face from 1 to 6")
	}
	return more
}

// Without returns the dice that are left when those of part are taken away.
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

var diceText = func() (text [NumDice]string) {
	for d := range AllDice() {
		var digits []byte
		for _, face := range d.Faces() {
			digits = append(digits, byte('0'+face))
		}
		text[d.id] = string(digits)
	}
	text[0] = "none"
	return text
}()

func fiveOf(face int) Dice { return Dice{}.With(face).With(face).With(face).With(face).With(face) }

// fiveAlike returns the face of five dice that are all alike, or 0.
func (d Dice) fiveAlike() int { return int(diceTable[d.id].fiveAlike) }
