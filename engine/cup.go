package engine

import (
	"fmt"
	"iter"
)

// Cup is the number of dice that a game is played with, from 1 to [MaxDice]. Its methods count and list the possible rolls
// and holds, and give each an index for use in tables. Get one from [Rules.Cup].
type Cup int

// String returns the number as a word, as in "five".
func (c Cup) String() string {
	return [...]string{"no", "one", "two", "three", "four", "five", "six"}[c]
}

// Len returns the number of dice.
func (c Cup) Len() int { return int(c) }

// NumSets returns the number of different rolls and holds, the empty hold included: 462 for five dice.
func (c Cup) NumSets() int { return [...]int{1, 7, 28, 84, 210, 462, numSets}[c] }

// NumRolls returns the number of different rolls: 252 for five dice.
func (c Cup) NumRolls() int { return c.NumSets() - (c - 1).NumSets() }

// Index returns the index of a roll or a hold, from 0. Sets with more dice come first, and among those, sets with higher
// dice. So the rolls have the indices below [Cup.NumRolls], and the empty hold has the last index.
func (c Cup) Index(d Dice) int { return c.NumSets() - 1 - int(d.id) }

// Sets yields every roll and every hold, in the order of [Cup.Index].
func (c Cup) Sets() iter.Seq[Dice] { return c.first(c.NumSets()) }

// Rolls yields every roll, in the order of [Cup.Index].
func (c Cup) Rolls() iter.Seq[Dice] { return c.first(c.NumRolls()) }

func (c Cup) first(n int) iter.Seq[Dice] {
	return func(yield func(Dice) bool) {
		for index := range n {
			if !yield(Dice{uint16(c.NumSets() - 1 - index)}) {
				return
			}
		}
	}
}

// Yahtzee returns the roll in which all dice show the given face.
func (c Cup) Yahtzee(face int) (roll Dice) {
	for range c.Len() {
		roll = roll.With(face)
	}
	return roll
}

// CheckRoll refuses dice that are too few or too many for a roll.
func (c Cup) CheckRoll(d Dice) error {
	if d.Len() != c.Len() {
		return fmt.Errorf("dice %s: a roll is %s dice, not %d", d, c, d.Len())
	}
	return nil
}

// highestUpper returns the most that the upper boxes can add up to.
func (c Cup) highestUpper() int { return c.Len() * oneOfEach }

const oneOfEach = 1 + 2 + 3 + 4 + 5 + 6
