package kernel

import (
	"math"
	"unsafe"

	"github.com/yahtzee/yahtzee/engine"
)

// TagBits is the size of a tag.
const TagBits = 9

// Rank returns a number with a move's tag in its lowest bits, so that the kernel's maximum also finds the best
// move. Ranks are in the order of their values, and of their tags where the values are tied.
func Rank(value float64, tag uint64) float64 {
	// Adding 2^20 rounds the value to 2^-32, and makes the bits count in those steps. Shifted up, they
	// are still those of a positive number, and positive numbers are in the order of their bits.
	return math.Float64frombits(math.Float64bits(value+1<<20)<<TagBits + tag)
}

// RankHolds gives each hold the [Rank] of its worth in other vectors. There is a tag for each lane of each hold.
func (v *Vectors) RankHolds(worths *Vectors, tags []uint64) {
	first := v.NumRolls * v.Width
	v.rank(&v.values[first], &worths.values[first], len(v.Values())-first, &tags[:len(v.Values())-first][0])
}

// ReadMoves looks up the move of each roll, by the tag of its rank in one lane. It is a good part of the work of
// making a plan, so it does without bounds checks. The rolls of five dice, and those of six, come in sixes.
func (v *Vectors) ReadMoves(moves []engine.Move, lane int, byTag *[1 << TagBits]engine.Move) {
	at, stride := unsafe.Pointer(&v.values[lane]), 8*v.Width
	next := func() engine.Move {
		rank := *(*uint64)(at)
		at = unsafe.Add(at, stride)
		return byTag[rank%(1<<TagBits)]
	}
	for first := 0; first < v.NumRolls; first += 6 {
		six := (*[6]engine.Move)(moves[first:])
		six[0] = next()
		six[1] = next()
		six[2] = next()
		six[3] = next()
		six[4] = next()
		six[5] = next()
	}
}
