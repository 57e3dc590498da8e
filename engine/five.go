package engine

import "iter"

// The sizes of a game of five dice.
const (
	NumRolls = 252
	NumDice  = 462
	// LastRoll is the usual number of rolls in a turn.
	LastRoll = 3
)

// AllDice yields every set of up to five dice.
func AllDice() iter.Seq[Dice] { return usualCup.Sets() }

// AllRolls yields every roll of five dice.
func AllRolls() iter.Seq[Dice] { return usualCup.Rolls() }

// Index is [Cup.Index] for five dice.
func (d Dice) Index() int { return NumDice - 1 - int(d.id) }
