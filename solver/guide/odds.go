// Package guide works out what teaches the game: the odds of a turn, and a strategy guide for any rules.
package guide

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Odds is the best chance of making a box or a pattern in this turn.
type Odds struct {
	// Box is nil if the pattern was asked for by itself.
	Box     *engine.Box
	Pattern engine.Pattern
	Chance  float64
	// Made is whether the dice fit already.
	Made bool
	// Move gives that chance. It is nil before the first roll, when the last has missed, and when the
	// dice fit but have no box that they may go in.
	Move *engine.Move
}

// BoxOdds returns the odds of each open lower box, from the top of the printed card. A position with roll 0
// and no dice is the start of a turn.
func BoxOdds(p engine.Position) ([]Odds, error) {
	var all []Odds
	for _, b := range p.Card.Rules().Order() {
		pattern, isLower := p.Card.Rules().Pattern(b)
		if !isLower || !p.Card.State().Open().Has(b) {
			continue
		}
		odds, err := PatternOdds(pattern, p)
		if err != nil {
			return nil, err
		}
		odds.Box = &b
		if odds.Made && p.CheckMove(engine.ScoreIn(b)) == nil {
			odds.Move = new(engine.ScoreIn(b))
		}
		all = append(all, odds)
	}
	return all, nil
}

// PatternOdds is like [BoxOdds], for one pattern.
func PatternOdds(pattern engine.Pattern, p engine.Position) (Odds, error) {
	cup := p.Card.Rules().Cup()
	if err := pattern.Check(cup); err != nil {
		return Odds{}, err
	}
	found, err := solver.OddsOf(pattern.Fits(cup), p)
	odds := Odds{Pattern: pattern, Chance: found.Chance, Made: found.Made}
	if p.Roll > 0 && p.Roll < p.Card.Rules().Rolls() && !found.Made {
		odds.Move = new(engine.Hold(found.Hold))
	}
	return odds, err
}
