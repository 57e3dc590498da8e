package states

import (
	"math"
	"math/big"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A TotalSet has every total that a game from the start can have in one state. It leaves out about a fifth of the range
// from lowest to highest: with only Full House and Yahtzee played, no total lies between 75 and 175.
type TotalSet struct {
	lower   sumSet
	rest    Span // the starting card's points, plus the upper section's
	bonuses int  // the most points from Yahtzee bonuses in upper boxes
	bonus   int  // the points for one Yahtzee bonus
}

// Next returns the lowest total that is at least x, or [math.MaxInt] if there is none.
func (t TotalSet) Next(x int) int {
	next := math.MaxInt
	for earned := 0; earned <= t.bonuses; earned += max(t.bonus, 1) {
		if need := max(x-earned-t.rest.High, 0); need < len(t.lower) {
			next = min(next, int(t.lower[need])+earned+t.rest.Low)
		}
	}
	return max(next, x)
}

// A sumSet is a set of sums, stored for quick look-up: entry n is the lowest member that is at least n.
type sumSet []int16

// TotalSet returns the totals of one lane of a block.
func (s *Space) TotalSet(b Block, lane int) TotalSet {
	lower := Block{Filled: b.Filled &^ s.Start.Filled &^ engine.UpperBoxes, Fifty: b.Fifty}
	sums, ok := s.lowerSums.Load(lower)
	if !ok {
		sums, _ = s.lowerSums.LoadOrStore(lower, s.sumsIn(lower))
	}
	return TotalSet{sums.(sumSet), s.upperTotals(b, lane), s.upperBonuses(b, lane), s.Start.Rules.YahtzeeBonus()}
}

// sumsIn returns every sum that some lower boxes can have added to the total.
func (s *Space) sumsIn(played Block) sumSet {
	members := big.NewInt(1) // bit n is set if the sum n is possible
	for b := range played.Filled.All() {
		before := members
		members = new(big.Int)
		for _, gain := range s.gainsIn(b, played.Fifty) {
			members.Or(members, new(big.Int).Lsh(before, uint(gain)))
		}
	}
	set := make(sumSet, members.BitLen())
	for sum := range slices.Backward(set) {
		if members.Bit(sum) == 1 {
			set[sum] = int16(sum)
		} else {
			set[sum] = set[sum+1]
		}
	}
	return set
}

// gainsIn returns the points, including any Yahtzee bonus, that filling a lower box can add to the total.
func (s *Space) gainsIn(b engine.Box, fifty bool) []int {
	gains := s.Start.Rules.Possible(b)
	switch {
	case b == engine.Yahtzee && s.earnsFifty && fifty:
		return gains[1:]
	case b == engine.Yahtzee && s.earnsFifty:
		return gains[:1]
	case b == engine.Yahtzee || !fifty:
		return gains
	}
	// An extra Yahtzee can score in this box in two ways: as it would early in a game, or as a joker.
	for _, filled := range []engine.BoxSet{yahtzeeBox, s.Start.Rules.Boxes() &^ (1 << b)} {
		state := engine.State{Rules: s.Start.Rules, Marks: Block{Filled: filled, Fifty: true}}
		for _, roll := range lattice.Of(state.Rules.Cup()).Yahtzees {
			if state.Choices(roll).Has(b) {
				first, later := state.ScoreAt(1, roll, b), state.Score(roll, b)
				gains = append(gains, first.Points+first.Bonus, later.Points+later.Bonus)
			}
		}
	}
	return gains
}
