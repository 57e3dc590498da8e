package engine

import "fmt"

// State is the part of a card that matters for the rest of the game. Its methods implement the rules of scoring.
type State struct {
	// Keep this to four fields: with more, the compiler no longer keeps a State in registers.

	Rules Rules
	Marks
	// Upper is the sum of the upper boxes, without their bonus.
	Upper int
	// Total is all points so far. It includes the upper bonus from the moment that it is earned.
	Total int
}

// Marks is a state without its sums. It alone decides how many rolls a turn has, which boxes a roll may go in, and what the
// roll earns there.
type Marks struct {
	Filled BoxSet
	// Fifty is true if the Yahtzee box holds points (usually 50) and that makes later Yahtzees worth more, through a Yahtzee
	// bonus or [JokerBest]. Under other rules it is always false.
	Fifty bool
	// Saved is how many more spare rolls the player has than a new card does. It is negative once bonus rolls
	// are spent. See [State.Spare].
	Saved int8
}

// Check returns an error if a state that was built by hand cannot be played or solved. It checks the range of Upper and
// Total, but not whether they agree with the filled boxes or with each other.
func (s State) Check() error {
	switch {
	case s.Filled&^s.Rules.Boxes() != 0:
		return fmt.Errorf("%s has no box for %s", s.Rules, s.Filled&^s.Rules.Boxes())
	case s.Upper < 0 || s.Upper > s.Rules.Cup().highestUpper():
		return fmt.Errorf("an upper subtotal is 0 to %d, not %d", s.Rules.Cup().highestUpper(), s.Upper)
	case s.Total < 0 || s.Total > MaxTotal:
		return fmt.Errorf("a total is 0 to %d, not %d", MaxTotal, s.Total)
	case s.Fifty && !s.Filled.Has(Yahtzee):
		return fmt.Errorf("the %s box is open, so it holds no points", s.Rules.Title(Yahtzee))
	case s.Saved != 0 && s.checkSpare(s.Spare()) != nil:
		return s.checkSpare(s.Spare())
	case s.Rules.ForcedOrder():
		return s.checkOrder()
	}
	return nil
}

func (s State) checkOrder() error {
	order := s.Rules.book().order
	for _, b := range order[s.Filled.Len():] {
		if s.Filled.Has(b) {
			return fmt.Errorf("with order=forced the boxes are filled from the top, so %s cannot be filled while %s is open",
				s.Rules.Title(b), s.Rules.Title(s.topOpenBox()))
		}
	}
	return nil
}

// checkOpen refuses a box that cannot be filled in this turn, whatever the dice.
func (s State) checkOpen(b Box) error {
	switch {
	case s.Filled.Has(b):
		return fmt.Errorf("%s is already filled", s.Rules.Title(b))
	case s.Rules.ForcedOrder() && s.Open().Has(b) && b != s.topOpenBox():
		return fmt.Errorf("the boxes are filled from the top, and %s is next", s.Rules.Title(s.topOpenBox()))
	}
	return s.Rules.checkHas(b)
}

// topOpenBox returns the first open box of the printed card, or the last box of a finished one.
func (s State) topOpenBox() (b Box) {
	for _, b = range s.Rules.book().order {
		if !s.Filled.Has(b) {
			break
		}
	}
	return b
}

// Open returns the boxes that are still to be filled.
func (s State) Open() BoxSet { return s.Rules.Boxes() &^ s.Filled }

// Done reports whether every box is filled.
func (s State) Done() bool { return s.Open() == 0 }

// UpperBonus returns the upper bonus if it is earned, or else 0.
func (s State) UpperBonus() int {
	if s.Upper < s.Rules.UpperGoal() {
		return 0
	}
	return s.Rules.UpperBonus()
}

// yahtzeeFace returns the face of a roll whose dice are all alike, or 0.
func (r Rules) yahtzeeFace(roll Dice) int { return int(r.book().yahtzeeFace[roll.id]) }

// IsJoker reports whether a roll is an extra Yahtzee that a joker rule applies to.
func (s State) IsJoker(roll Dice) bool {
	if s.Rules.yahtzeeFace(roll) == 0 || !s.Filled.Has(Yahtzee) {
		return false
	}
	joker := s.Rules.Joker()
	return joker != JokerNone && (joker != JokerBest || s.Fifty)
}

// Choices returns the boxes that a roll may be scored in. All rolls but a Yahtzee have the same choices.
func (s State) Choices(roll Dice) BoxSet {
	open := s.Open()
	if s.Rules.ForcedOrder() {
		return open & (1 << s.topOpenBox())
	}
	if s.Rules.yahtzeeFace(roll) == 0 || !s.Filled.Has(Yahtzee) || s.Rules.Joker() != JokerForced {
		return open
	}
	if own := open & (1 << (s.Rules.yahtzeeFace(roll) - 1)); own != 0 {
		return own
	}
	if lower := open &^ UpperBoxes; lower != 0 {
		return lower
	}
	return open
}

// Score returns what a roll earns in a box, which must be one of its [State.Choices]. The result depends on the state only
// if the roll is a Yahtzee. Score ignores first-roll bonuses and spare rolls: for those, use [State.ScoreAt]. It panics if
// the box is not below [NumBoxes].
func (s State) Score(roll Dice, b Box) Score {
	book := s.Rules.book()
	score := Score{Box: b, Points: int(book.points[roll.id][b])}
	face := s.Rules.yahtzeeFace(roll)
	if face == 0 {
		return score
	}
	if s.Fifty {
		score.Bonus = s.Rules.YahtzeeBonus()
	}
	if s.IsJoker(roll) && (book.joker() == JokerBest || s.Filled.Has(Box(face-1))) {
		score.Points = max(score.Points, int(book.jokerPoints[face][b]))
	}
	return score
}

// ScoreAt is like [State.Score], but also takes the number of the roll, counted from 1. It adds any first-roll bonus, and
// sets [Score.Roll] under rules with spare rolls.
func (s State) ScoreAt(roll int, dice Dice, b Box) Score {
	book := s.Rules.book()
	score := s.Score(dice, b)
	if roll == 1 && book.firstRoll[dice.id].Has(b) {
		score.Points += book.firstRollBonus(b)
	}
	if book.hasSpare {
		score.Roll = roll
	}
	return score
}

// After returns the state once a score is written down.
func (s State) After(score Score) State {
	if score.Roll != 0 {
		s = s.WithSpare(s.SpareAfter(score.Roll))
	}
	s.Filled |= 1 << score.Box
	s.Total += score.Points + score.Bonus
	switch {
	case score.Box <= Sixes:
		s.Total -= s.UpperBonus()
		s.Upper += score.Points
		s.Total += s.UpperBonus()
	case score.Box == Yahtzee:
		s.Fifty = score.Points > 0 && s.Rules.rewardsFifty()
	}
	return s
}

// Card returns a short card with this state. If the state fails [State.Check], the card fails [Card.CheckPlayable].
func (s State) Card() Card {
	c := Card{state: s, short: true}
	c.dropUselessSpare()
	if s.Fifty {
		c.points[Yahtzee] = uint8(c.someYahtzeePoints())
	} else if s.Filled.Has(Yahtzee) && !s.Rules.rewardsFifty() {
		c.noYahtzee = true
	}
	return c
}
