// Package lattice links the sets of up to five dice that differ by one die. A set is known by its
// [engine.Dice.Index]: the rolls come first, then ever smaller holds, and last no dice at all.
package lattice

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

const (
	// Size is the number of sets.
	Size = engine.NumDice
	// Rolls is the number of sets of five dice.
	Rolls = engine.NumRolls
	// None is the set of no dice.
	None = Size - 1
	// Outcomes is the number of ways in which five dice can fall.
	Outcomes = 6 * 6 * 6 * 6 * 6
)

var (
	// Dice is each set.
	Dice [Size]engine.Dice
	// More gives, for each hold, the six sets with one more die.
	More [Size][6]int
	// Less gives, for each set, those with one die fewer.
	Less [Size][]int
	// Ways is the number of orders in which each set can fall.
	Ways [Size]float64
	// Sixes parts the rolls into groups of six that are equally likely.
	Sixes [][]int
)

func init() {
	for d := range engine.AllDice() {
		Dice[d.Index()] = d
	}
	Ways[None] = 1
	for hold := None; hold >= Rolls; hold-- {
		for face := range 6 {
			more := Dice[hold].With(face + 1).Index()
			More[hold][face] = more
			Less[more] = append(Less[more], hold)
			Ways[more] += Ways[hold]
		}
	}
	rolls := make([]int, Rolls)
	for r := range rolls {
		rolls[r] = r
	}
	slices.SortStableFunc(rolls, func(a, b int) int { return cmp.Compare(Ways[a], Ways[b]) })
	Sixes = slices.Collect(slices.Chunk(rolls, 6))
}
