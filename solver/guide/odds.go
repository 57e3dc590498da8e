package guide

import (
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Odds is the best chance of making something in this turn, for a player who goes for that alone.
type Odds struct {
	// Title says what is to be made, as in "Full House" or "three alike".
	Title string
	// Box is nil for the odds of a bare pattern, and for an ExtraYahtzee.
	Box          *engine.Box
	ExtraYahtzee bool
	Pattern      engine.Pattern
	Chance       float64
	// Made is whether the current dice already make it.
	Made bool
	// Move is the move that gives that chance. It is nil before the first roll, when the chance is 0, and when Made is
	// true but there is no lower box to score the dice in.
	Move *engine.Move
}

// CardOdds returns the chance of scoring each open lower box in this turn, in the order of the printed card. A joker
// counts if it earns points in the box. Dice do not count if the rules force them into another box. If an extra Yahtzee
// would be a joker or earn a bonus, the chance of one is added at the end. For the start of a turn, pass roll 0 and no
// dice.
func CardOdds(p engine.Position) ([]Odds, error) {
	state := p.Card.State()
	rules := state.Rules
	all, err := lowerOdds(p, func(b engine.Box, roll engine.Dice, fits bool) bool {
		return state.Choices(roll).Has(b) && (fits || state.IsJoker(roll) && state.Score(roll, b).Points > 0)
	})
	yahtzee := rules.Cup().Yahtzee(1)
	if err != nil || !state.IsJoker(yahtzee) && state.Score(yahtzee, engine.Ones).Bonus == 0 {
		return all, err
	}
	extra, err := PatternOdds(engine.Pattern(strings.Repeat("a", rules.Cup().Len())), p)
	extra.Title = "Another " + rules.Title(engine.Yahtzee)
	extra.ExtraYahtzee = true
	return append(all, extra), err
}

// BoxOdds returns the chance of dice that fit each open lower box, whether or not the rules let them be scored there.
// Use it when the card is not known.
func BoxOdds(p engine.Position) ([]Odds, error) {
	return lowerOdds(p, func(_ engine.Box, _ engine.Dice, fits bool) bool { return fits })
}

// lowerOdds returns the odds of each open lower box. counts decides whether a roll makes a box, and is told whether the
// roll fits the box's pattern.
func lowerOdds(p engine.Position, counts func(b engine.Box, roll engine.Dice, fits bool) bool) ([]Odds, error) {
	rules := p.Card.Rules()
	var all []Odds
	for _, b := range rules.Order() {
		pattern, isLower := rules.Pattern(b)
		if !isLower || !p.Card.State().Open().Has(b) {
			continue
		}
		fits := pattern.Fits(rules.Cup())
		odds, err := find(Odds{Title: rules.Title(b), Box: &b, Pattern: pattern}, p, func(roll engine.Dice) bool { return counts(b, roll, fits(roll)) })
		if err != nil {
			return nil, err
		}
		all = append(all, odds)
	}
	return all, nil
}

// UpperOdds is like [CardOdds] for the upper boxes. A box counts as made with enough dice of its face to stay on pace
// for the usual bonus: three of five dice, or four of six.
func UpperOdds(p engine.Position) ([]Odds, error) {
	state := p.Card.State()
	dice := state.Rules.Cup().Len() - 2
	count := map[int]string{3: "Three ", 4: "Four "}[dice]
	var all []Odds
	for b := range (state.Open() & engine.UpperBoxes).All() {
		odds, err := find(Odds{Title: count + state.Rules.Title(b), Box: &b}, p, func(roll engine.Dice) bool {
			return state.Choices(roll).Has(b) && state.Score(roll, b).Points >= dice*b.Face()
		})
		if err != nil {
			return nil, err
		}
		all = append(all, odds)
	}
	return all, nil
}

// PatternOdds returns the chance of dice that fit a pattern, whatever the card.
func PatternOdds(pattern engine.Pattern, p engine.Position) (Odds, error) {
	cup := p.Card.Rules().Cup()
	if err := pattern.Check(cup); err != nil {
		return Odds{}, err
	}
	return find(Odds{Title: pattern.Words(), Pattern: pattern}, p, pattern.Fits(cup))
}

// find fills in the chance of ending the turn on a roll that counts, and the move for it.
func find(odds Odds, p engine.Position, counts func(roll engine.Dice) bool) (Odds, error) {
	found, err := solver.OddsOf(counts, p)
	odds.Chance = found.Chance
	odds.Made = found.Made
	switch {
	case found.Made && odds.Box != nil && odds.Box.Face() == 0 && p.CheckMove(engine.ScoreIn(*odds.Box)) == nil:
		odds.Move = new(engine.ScoreIn(*odds.Box))
	case !found.Made && found.Chance > 0 && p.Roll > 0:
		odds.Move = new(engine.Hold(found.Hold))
	}
	return odds, err
}
