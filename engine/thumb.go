package engine

import (
	"fmt"
	"slices"
)

// MaxRulesOfThumb is the most rules of thumb that a player obeys at once.
const MaxRulesOfThumb = 64

// RulesOfThumb narrow a player's own choices, as [ParseRulesOfThumb] reads them. The zero value narrows
// nothing. Those that print the same are equal.
type RulesOfThumb struct {
	rules [MaxRulesOfThumb]ruleOfThumb
	count int
}

// A ruleOfThumb names some ways to score, and says to take them or to leave them.
type ruleOfThumb struct {
	take   bool
	under  uint8 // points
	before uint8 // a turn
	boxes  BoxSet
	while  BoxSet // one of which must be open, unless there are none
}

// The limits of a rule that states none.
const (
	anyPoints = MaxPoints + 1
	anyTurn   = NumBoxes + 1
)

func (r ruleOfThumb) holdsIn(s State) bool {
	turn := s.Filled.Len() + 1
	return turn < int(r.before) && (r.while == 0 || r.while&s.Open() != 0)
}

// Len returns the number of rules.
func (r RulesOfThumb) Len() int { return r.count }

// Check refuses a rule with a box that the game lacks.
func (r RulesOfThumb) Check(game Rules) error {
	for _, rule := range r.rules[:r.count] {
		for b := range (rule.boxes | rule.while).All() {
			if err := game.checkHas(b); err != nil {
				return fmt.Errorf(`the rule of thumb "%s": %w: name one that it has, as in "no sixes under 18"`, rule, err)
			}
		}
	}
	return nil
}

// Moves returns the legal moves that obey, in the order of [Move.Compare].
func (r RulesOfThumb) Moves(p Position) []Move {
	if r.count == 0 {
		return p.Moves()
	}
	narrowing := r.In(p.Card.state)
	return slices.DeleteFunc(p.Moves(), func(m Move) bool { return !narrowing.Allows(p.Card.state, p.Roll, p.Dice, m) })
}

// In returns what the rules come to in the turn that starts from a state.
func (r *RulesOfThumb) In(s State) (n Narrowing) {
	for _, rule := range r.rules[:r.count] {
		if !rule.holdsIn(s) {
			continue
		}
		under := &n.strikeUnder
		if rule.take {
			under, n.hasTake = &n.takeUnder, true
		}
		for b := range rule.boxes.All() {
			under[b] = max(under[b], rule.under)
		}
		n.named |= rule.boxes
	}
	return n
}

// AreSpent reports whether the rules narrow no turn from a state on: each has expired, or names only filled boxes.
func (r *RulesOfThumb) AreSpent(s State) bool {
	return !slices.ContainsFunc(r.rules[:r.count], func(rule ruleOfThumb) bool { return rule.holdsIn(s) && rule.boxes&s.Open() != 0 })
}

// Narrowing is what rules of thumb come to in one turn. The zero value narrows nothing. It is comparable.
type Narrowing struct {
	named                  BoxSet
	hasTake                bool
	strikeUnder, takeUnder [NumBoxes]uint8
}

// Strikes reports whether a "no" rule names a score. Then it names fewer points in that box too.
// It panics if the box is not below [NumBoxes].
func (n *Narrowing) Strikes(score Score) bool { return score.Points < int(n.strikeUnder[score.Box]) }

// Takes reports whether a score pays points, and a "take" rule names it.
// It panics if the box is not below [NumBoxes].
func (n *Narrowing) Takes(score Score) bool {
	return score.Points > 0 && score.Points < int(n.takeUnder[score.Box])
}

// Allows reports whether a legal move obeys.
func (n *Narrowing) Allows(s State, roll int, dice Dice, m Move) bool {
	b, scores := m.Box()
	// Without a "take" rule, only a score that is struck out can disobey. That spares a look at the other boxes.
	if !n.hasTake && (!scores || !n.Strikes(s.ScoreAt(roll, dice, b))) {
		return true
	}
	boxes, taken := n.Choices(s, roll, dice)
	if scores {
		return boxes.Has(b)
	}
	return !taken
}

// Choices returns what is left of a roll's [State.Choices], and whether the roll is taken: then the turn
// must end now. Where the "no" rules would leave nothing, they strike out nothing.
func (n *Narrowing) Choices(s State, roll int, dice Dice) (boxes BoxSet, taken bool) {
	boxes = s.Choices(dice)
	var struck, wanted BoxSet
	for b := range (boxes & n.named).All() {
		score := s.ScoreAt(roll, dice, b)
		if n.Strikes(score) {
			struck |= 1 << b
		}
		if n.Takes(score) {
			wanted |= 1 << b
		}
	}
	if struck != boxes {
		boxes &^= struck
	}
	if boxes&wanted != 0 {
		return boxes & wanted, true
	}
	return boxes, false
}
