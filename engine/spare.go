package engine

import "fmt"

// This file has the rules of spare rolls: extra rolls that a player may spend when a turn's usual rolls are used up. They
// are either saved rolls, left over from earlier turns, or bonus rolls, a fixed supply for the whole game.

// Spare returns the number of spare rolls that the player has at the start of the turn.
func (s State) Spare() int { return s.Rules.BonusRolls() + int(s.Saved) }

// WithSpare returns the state with another number of spare rolls, from 0 to [MaxSpare].
func (s State) WithSpare(spare int) State {
	s.Saved = int8(spare - s.Rules.BonusRolls())
	return s
}

// WithSpare returns the card with another number of spare rolls. It checks nothing.
func (c Card) WithSpare(spare int) Card {
	c.state = c.state.WithSpare(spare)
	c.dropUselessSpare()
	return c
}

// Rolls returns the most rolls that this turn can have, including spare ones. After the last roll the player must score.
func (s State) Rolls() int {
	if s.Rules.BonusRolls() > 0 {
		return s.Rules.Rolls() + min(s.Spare(), 1)
	}
	return s.Rules.Rolls() + int(s.Saved)
}

// SpareAfter returns how many spare rolls are left if the turn ends after the given roll, counted from 1.
func (s State) SpareAfter(roll int) int {
	unused := s.Rules.Rolls() - roll
	if s.Rules.BonusRolls() > 0 {
		return s.Spare() + min(unused, 0)
	}
	return min(s.Spare()+unused, s.Rules.SavedRolls())
}

// SpareIn returns the fewest and the most spare rolls that the player can have after the given number of further turns.
func (s State) SpareIn(turns int) (fewest, most int) {
	switch {
	case turns == 0:
		return s.Spare(), s.Spare()
	case s.Rules.BonusRolls() > 0:
		return max(s.Spare()-turns, 0), s.Spare()
	}
	return 0, min(s.Spare()+turns*(s.Rules.Rolls()-1), s.Rules.SavedRolls())
}

// checkSpare refuses a number of spare rolls that a player cannot have in this turn.
func (s State) checkSpare(spare int) error {
	fewest, most := State{Rules: s.Rules}.SpareIn(s.Filled.Len())
	switch {
	case fewest <= spare && spare <= most:
		return nil
	case !s.Rules.HasSpare():
		return fmt.Errorf("%s has no spare rolls", s.Rules)
	case fewest == most:
		return fmt.Errorf("in turn %d the number of spare rolls is %d, not %d", s.Filled.Len()+1, most, spare)
	}
	return fmt.Errorf("in turn %d the number of spare rolls is %d to %d, not %d", s.Filled.Len()+1, fewest, most, spare)
}

// statesSpare reports whether the card's text includes its spare rolls. A new or a finished card leaves them out.
func (c *Card) statesSpare() bool {
	return c.Rules().HasSpare() && c.state.Filled != 0 && !c.state.Done()
}

// dropUselessSpare resets the spare rolls of a finished card, so that two cards that print the same are also ==.
func (c *Card) dropUselessSpare() {
	if c.state.Saved != 0 && c.state.Done() {
		c.state.Saved = 0
	}
}

// addSpare checks the "spare" entry and writes it on the card. The boxes must be written in first.
func (d *draft) addSpare() error {
	if d.spare == nil && d.statesSpare() {
		_, most := State{Rules: d.Rules()}.SpareIn(d.state.Filled.Len())
		return fmt.Errorf("the card needs spare, the number of spare rolls at the start of this turn, as in spare=%d", min(most, 2))
	}
	if d.spare == nil {
		return nil
	}
	spare, err := d.spare.Points()
	if err != nil {
		return d.spare.Refuse("spare rolls are a whole number, such as 0 or 2")
	}
	if err := d.state.checkSpare(spare); err != nil {
		return d.spare.Refuse("%w", err)
	}
	d.Card = d.WithSpare(spare)
	return nil
}
