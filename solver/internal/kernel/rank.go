package kernel

import (
	"math"
	"unsafe"

	"github.com/yahtzee/yahtzee/engine"
)

// TagBits is the size of a tag, which is a number that identifies a move.
const TagBits = 9

// Rank packs a value and a move's tag into one number, so that the kernel's maximum also tells which move is best.
// Ranks compare by their values first, and then by their tags.
func Rank(value float64, tag uint64) float64 {
	// Adding 2^20 rounds the value to a multiple of 2^-32, and puts that multiple in the low bits. After the shift the
	// bits still form a positive float, and positive floats compare as their bits do.
	return math.Float64frombits(math.Float64bits(value+1<<20)<<TagBits + tag)
}

// RankHolds sets each hold to the [Rank] of its worth in worths. tags has an entry for each lane of each hold.
func (v *Vectors) RankHolds(worths *Vectors, tags []uint64) {
	first := v.NumRolls * v.Width
	v.rank(&v.values[first], &worths.values[first], len(v.Values())-first, &tags[:len(v.Values())-first][0])
}

// ReadMoves sets the move of each roll from the tag of its rank in one lane. This is much of the work of making a plan,
// so it is unrolled and avoids bounds checks. The number of rolls is a multiple of six, for five dice and for six.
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
