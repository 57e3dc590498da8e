package solver

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Odds is the best chance of making a pattern in this turn, for a player who cares for nothing else.
type Odds struct {
	Chance float64
	// Hold is the dice to hold for that chance. Of equally good holds, it is the first by [engine.Move.Compare]. It has
	// no meaning before the first roll, after the last, or when Made is true.
	Hold engine.Dice
	// Made is whether the dice fit already.
	Made bool
}

// OddsOf returns the odds of ending the turn on a roll that fits accepts. The position's card matters only for the
// number of dice and of rolls. For the start of a turn, pass roll 0 and no dice.
func OddsOf(fits func(roll engine.Dice) bool, p engine.Position) (Odds, error) {
	started := p.Roll != 0 || p.Dice.Len() > 0
	if err := p.Check(); started && err != nil {
		return Odds{}, err
	}
	w := turn.Borrow(p.Card.Rules().Cup())
	defer w.Return()
	chance := func(dice engine.Dice) *float64 { return &w.Values()[w.Cup.Index(dice)*w.Width] }
	clear(w.Values())
	for roll := range w.Cup.Rolls() {
		if fits(roll) {
			*chance(roll) = 1
		}
	}
	if *chance(p.Dice) == 1 {
		return Odds{Chance: 1, Made: true}, nil
	}
	for left := range p.Card.State().Rolls() - p.Roll {
		if left > 0 {
			w.Choose()
		}
		w.Average()
	}
	var best Odds
	for _, hold := range w.Dice[w.NumRolls:] {
		if p.Dice.Contains(hold) && *chance(hold) > best.Chance+Tolerance {
			best = Odds{Chance: min(*chance(hold), 1), Hold: hold}
		}
	}
	return best, nil
}
