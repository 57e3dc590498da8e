package guide

import (
	"cmp"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// NearMiss is a hold that comes close to making a box. Of the holds with the same chances, only one is listed.
type NearMiss struct {
	Box  engine.Box
	Hold engine.Dice
	// Chances has the chance of making the box with one roll left, with two, and so on.
	Chances []float64
}

// nearMisses returns the best two holds for each lower box.
func nearMisses(card engine.Card) ([]NearMiss, error) {
	const eachBox = 2
	var all []NearMiss
	for _, b := range card.Rules().Order() {
		pattern, isLower := card.Rules().Pattern(b)
		if !isLower || card.State().Rolls() == 1 {
			continue
		}
		var misses []NearMiss
		for dice := range card.Rules().Cup().Rolls() {
			miss, err := nearMiss(pattern, engine.Position{Card: card, Dice: dice})
			if err != nil {
				return nil, err
			}
			if miss.Chances != nil && !slices.ContainsFunc(misses, miss.isAsNear) {
				miss.Box = b
				misses = append(misses, miss)
			}
		}
		slices.SortStableFunc(misses, func(a, b NearMiss) int { return cmp.Compare(b.Chances[0], a.Chances[0]) })
		all = append(all, misses[:min(eachBox, len(misses))]...)
	}
	return all, nil
}

func (m NearMiss) isAsNear(other NearMiss) bool {
	return math.Abs(m.Chances[0]-other.Chances[0]) <= solver.Tolerance
}

// nearMiss returns the best hold for a pattern. Its Chances is nil if the dice fit already, or if the best hold depends
// on how many rolls are left.
func nearMiss(pattern engine.Pattern, p engine.Position) (miss NearMiss, err error) {
	for p.Roll = p.Card.State().Rolls() - 1; p.Roll > 0; p.Roll-- {
		odds, err := solver.OddsOf(pattern.Fits(p.Card.Rules().Cup()), p)
		if err != nil || odds.Made || miss.Chances != nil && odds.Hold != miss.Hold {
			return NearMiss{}, err
		}
		miss.Hold = odds.Hold
		miss.Chances = append(miss.Chances, odds.Chance)
	}
	return miss, nil
}
