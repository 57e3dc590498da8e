package engine

// State is a card reduced to what the rest of the game depends on. Its methods are the rules of scoring.
type State struct {
	// With no more than four fields, the compiler keeps a State in registers.

	Rules Rules
	Marks
	// Upper is the sum of the upper boxes, without their bonus.
	Upper int
	// Total is all points so far. It includes the upper bonus from the moment that it is earned.
	Total int
}

// Marks is the part of a state that decides where a roll may go and what it earns there.
type Marks struct {
	Filled BoxSet
	// Fifty is whether extra Yahtzees earn a bonus: the rules have one, and the Yahtzee box holds 50.
	Fifty bool
}

// Score is what a roll earns in a box.
type Score struct {
	Box    Box
	Points int
	Bonus  int // the Yahtzee bonus, on top of Points
}

// Open returns the boxes that are still to be filled.
func (s State) Open() BoxSet { return s.Rules.Boxes() &^ s.Filled }

// Done reports whether every box is filled.
func (s State) Done() bool { return s.Open() == 0 }

// UpperBonus returns the upper bonus if it is earned, or else 0.
func (s State) UpperBonus() int { return when(s.Upper >= UpperGoal, s.Rules.UpperBonus()) }

// IsJoker reports whether a roll is an extra Yahtzee that a joker rule applies to.
func (s State) IsJoker(roll Dice) bool {
	return roll.fiveAlike() > 0 && s.Filled.Has(Yahtzee) && s.Rules.Joker() != JokerNone
}

// Choices returns the boxes that a roll may be scored in.
func (s State) Choices(roll Dice) BoxSet {
	open := s.Open()
	if !s.IsJoker(roll) || s.Rules.Joker() != JokerForced {
		return open
	}
	if own := open & (1 << (roll.fiveAlike() - 1)); own != 0 {
		return own
	}
	if lower := open &^ UpperBoxes; lower != 0 {
		return lower
	}
	return open
}

// Score returns what a roll earns in one of its [State.Choices].
func (s State) Score(roll Dice, b Box) Score {
	v := s.Rules.variant()
	score := Score{Box: b, Points: int(v.points[roll.id][b])}
	if face := roll.fiveAlike(); face > 0 {
		score.Bonus = when(s.Fifty, s.Rules.YahtzeeBonus())
		if s.IsJoker(roll) && s.Filled.Has(Box(face-1)) {
			score.Points = max(score.Points, int(v.jokerPoints[b]))
		}
	}
	return score
}

// After returns the state once a score is written down.
func (s State) After(score Score) State {
	s.Filled |= 1 << score.Box
	s.Total += score.Points + score.Bonus
	switch {
	case score.Box <= Sixes:
		s.Total -= s.UpperBonus()
		s.Upper += score.Points
		s.Total += s.UpperBonus()
	case score.Box == Yahtzee:
		s.Fifty = score.Points > 0 && s.Rules.YahtzeeBonus() > 0
	}
	return s
}

// Card returns the short card that has this state.
func (s State) Card() Card {
	c := Card{state: s, short: true}
	if s.Fifty {
		c.points[Yahtzee] = 50
	} else if s.Filled.Has(Yahtzee) && s.Rules.YahtzeeBonus() == 0 {
		c.unknown = yahtzeeFact
	}
	return c
}
