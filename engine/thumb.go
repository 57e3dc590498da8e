package engine

import (
	"fmt"
	"slices"
)

// maxRulesOfThumb is the most rules of thumb that a player obeys at once.
const maxRulesOfThumb = 64

// RulesOfThumb are limits that a player puts on their own moves, such as "take full-house" or "no chance before 7": see
// [ParseRulesOfThumb]. The zero value allows every move. Two values that print the same are ==.
type RulesOfThumb struct {
	rules [maxRulesOfThumb]ruleOfThumb
	count int
}

// A ruleOfThumb matches some scores, and says either to take them at once or to avoid them.
type ruleOfThumb struct {
	take   bool
	under  uint8 // the rule matches only scores below this
	before uint8 // the rule applies only before this turn
	boxes  BoxSet
	while  BoxSet // if not empty, the rule applies only while one of these boxes is open
}

// The values of under and before for a rule that does not set them. They are too high to limit anything.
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

// Moves returns the legal moves that obey the rules of thumb, in the order of [Move.Compare].
func (r RulesOfThumb) Moves(p Position) []Move {
	if r.count == 0 {
		return p.Moves()
	}
	narrowing := r.In(p.Card.state)
	return slices.DeleteFunc(p.Moves(), func(m Move) bool { return !narrowing.Allows(p.Card.state, p.Roll, p.Dice, m) })
}

// In returns the combined effect of the rules that apply in the turn that starts from a state.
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

// AreSpent reports whether the rules can have no effect for the rest of the game, because each one has expired or names only
// filled boxes.
func (r *RulesOfThumb) AreSpent(s State) bool {
	return !slices.ContainsFunc(r.rules[:r.count], func(rule ruleOfThumb) bool { return rule.holdsIn(s) && rule.boxes&s.Open() != 0 })
}

// Narrowing is the combined effect of rules of thumb in one turn. The zero value allows every move. It is comparable.
type Narrowing struct {
	named                  BoxSet
	hasTake                bool
	strikeUnder, takeUnder [NumBoxes]uint8
}

// Strikes reports whether a "no" rule matches a score. If so, it also matches every lower score in that box. It panics if
// the box is not below [NumBoxes].
func (n *Narrowing) Strikes(score Score) bool { return score.Points < int(n.strikeUnder[score.Box]) }

// Takes reports whether a "take" rule matches a score. A score of 0 never matches. It panics if the box is not below
// [NumBoxes].
func (n *Narrowing) Takes(score Score) bool {
	return score.Points > 0 && score.Points < int(n.takeUnder[score.Box])
}

// Allows reports whether a legal move obeys the rules of thumb.
func (n *Narrowing) Allows(s State, roll int, dice Dice, m Move) bool {
	b, scores := m.Box()
	// Fast path: without a "take" rule, a move can disobey only if a "no" rule matches its own score.
	if !n.hasTake && (!scores || !n.Strikes(s.ScoreAt(roll, dice, b))) {
		return true
	}
	boxes, taken := n.Choices(s, roll, dice)
	if scores {
		return boxes.Has(b)
	}
	return !taken
}

// Choices returns the boxes among a roll's [State.Choices] that the rules of thumb allow. taken is true if a "take" rule
// matches, so that the player must score now. If the "no" rules would forbid every box, they are ignored.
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
