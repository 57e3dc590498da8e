// Package lattice links the sets of dice that differ by one die, such as 666 and 1666. The solver can then add or
// remove one die at a time, instead of summing over every possible reroll.
//
// A set is some dice, without regard to their order. A roll is a set with all the dice, and a hold is one with fewer.
package lattice

import (
	"maps"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// A Lattice has all the sets of dice of one game. A set is identified by its [engine.Cup.Index]: the rolls come first,
// then the holds from largest to smallest, and last the empty hold.
type Lattice struct {
	Cup engine.Cup
	// NumSets and NumRolls count the sets and the rolls. None is the index of the empty hold.
	NumSets, NumRolls, None int
	// Outcomes is the number of ways for all the dice to fall, counting their order: 7,776 for five dice.
	Outcomes float64
	// Dice has the dice of each set, by index.
	Dice []engine.Dice
	// More gives, for each hold, the six sets with one more die.
	More [][6]int
	// Less gives, for each set, the sets with one die fewer.
	Less [][]int
	// Ways is the number of orders in which each set can fall. It is 1 for a Yahtzee.
	Ways []float64
	// Groups splits the rolls into groups of at most six equally likely rolls.
	Groups [][]int
	// Yahtzees lists the rolls whose dice are all alike, the highest first.
	Yahtzees []engine.Dice
}

var known [engine.MaxDice + 1]struct {
	once    sync.Once
	lattice *Lattice
}

// Of returns the lattice for a number of dice.
func Of(cup engine.Cup) *Lattice {
	k := &known[cup]
	k.once.Do(func() { k.lattice = build(cup) })
	return k.lattice
}

func build(cup engine.Cup) *Lattice {
	n := cup.NumSets()
	l := &Lattice{
		Cup: cup, NumSets: n, NumRolls: cup.NumRolls(), None: n - 1, Dice: slices.Collect(cup.Sets()),
		More: make([][6]int, n), Less: make([][]int, n), Ways: make([]float64, n),
	}
	l.Ways[l.None] = 1
	for hold := l.None; hold >= l.NumRolls; hold-- {
		for face := range 6 {
			more := cup.Index(l.Dice[hold].With(face + 1))
			l.More[hold][face] = more
			l.Less[more] = append(l.Less[more], hold)
			l.Ways[more] += l.Ways[hold]
		}
	}

	byWays := map[float64][]int{}
	for roll, ways := range l.Ways[:l.NumRolls] {
		byWays[ways] = append(byWays[ways], roll)
		l.Outcomes += ways
	}
	for _, ways := range slices.Sorted(maps.Keys(byWays)) {
		l.Groups = slices.AppendSeq(l.Groups, slices.Chunk(byWays[ways], 6))
	}
	for _, roll := range byWays[1] {
		l.Yahtzees = append(l.Yahtzees, l.Dice[roll])
	}
	return l
}

// AllRolls returns the sets that have all the dice.
func (l *Lattice) AllRolls() []engine.Dice { return l.Dice[:l.NumRolls] }

// IsYahtzee reports whether the dice of a roll are all alike.
func (l *Lattice) IsYahtzee(roll int) bool { return l.Ways[roll] == 1 }

// RollOn rolls the dice that are not held. Given a chance for each set, it moves the chance of every hold to the rolls
// that the hold can lead to.
func (l *Lattice) RollOn(chances []float64) {
	for hold := l.None; hold >= l.NumRolls; hold-- {
		if chances[hold] == 0 {
			continue
		}
		share := float64(chances[hold] * (1.0 / 6))
		for _, more := range &l.More[hold] {
			chances[more] += share
		}
		chances[hold] = 0
	}
}
