package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Card is one player's scorecard. The zero value is a new card under the official rules.
//
// A full card knows the points of each box. A short card knows only its open boxes and subtotals.
type Card struct {
	state  State
	points [NumBoxes]uint8
	short  bool
	// These say what a short card left out: the upper subtotal, the total, and the points in a filled Yahtzee box.
	noUpper, noTotal, noYahtzee bool
}

// NewCard returns an empty card.
func NewCard(r Rules) Card { return Card{state: State{Rules: r}} }

// Rules returns the rules that the card is played by.
func (c Card) Rules() Rules { return c.state.Rules }

// State returns what the rest of the game depends on. Its Total and Upper are 0 where a short card leaves them out.
func (c Card) State() State { return c.state }

// Short reports whether the card was given in short form, without each box's points.
func (c Card) Short() bool { return c.short }

// HasTotal reports whether the points so far are known. They are not on a short card without "total"
// or "lower", and values for such a card count only the points still to come.
func (c Card) HasTotal() bool { return !c.noTotal }

// HasUpper reports whether the upper subtotal is known, and so whether the upper bonus was earned.
// A short card may leave it out once that bonus is no longer at stake.
func (c Card) HasUpper() bool { return !c.noUpper }

// Points returns what a box holds. It is not ok if the box is open or the card is short.
func (c Card) Points(b Box) (points int, ok bool) {
	if c.short || !c.state.Filled.Has(b) {
		return 0, false
	}
	return int(c.points[b]), true
}

// Lower returns the sum of the lower boxes and the Yahtzee bonuses, or 0 if a short card does not tell it.
func (c Card) Lower() int {
	if !c.hasLower() {
		return 0
	}
	return c.state.Total - c.state.Upper - c.state.UpperBonus()
}

func (c Card) hasLower() bool { return c.HasUpper() && c.HasTotal() }

// YahtzeeBonus returns the sum of the Yahtzee bonuses on a full card.
func (c Card) YahtzeeBonus() int {
	if c.short {
		return 0
	}
	bonus := c.Lower()
	for _, points := range c.points[Sixes+1:] {
		bonus -= int(points)
	}
	return bonus
}

// Fill is [Position.Fill] after the usual last roll of a turn.
func (c Card) Fill(roll Dice, b Box) (Card, error) {
	return Position{c, roll, c.Rules().Rolls()}.Fill(b)
}

func (c *Card) checkFill(roll Dice, b Box) error {
	choices := c.state.Choices(roll)
	rules := c.Rules()
	switch {
	case roll.Len() != rules.Cup().Len():
		return rules.Cup().CheckRoll(roll)
	case choices.Has(b):
		return nil
	case c.state.checkOpen(b) != nil:
		return c.state.checkOpen(b)
	case choices&UpperBoxes != 0:
		return fmt.Errorf("by the joker rule, %s must go in %s while that is open", roll, rules.Title(Box(rules.yahtzeeFace(roll)-1)))
	default:
		return fmt.Errorf("by the joker rule, %s must go in a lower box while one is open", roll)
	}
}

// With returns the card with a score written in. It checks nothing: see [State.CheckScore].
func (c Card) With(score Score) Card {
	c.write(score)
	return c
}

func (c *Card) write(score Score) {
	c.state = c.state.After(score)
	c.points[score.Box] = uint8(score.Points)
	c.dropUselessSpare()
	if c.short {
		c.forget()
	}
}

// forget drops what a short card does not state, so that equal texts make equal cards.
func (c *Card) forget() {
	c.points = [NumBoxes]uint8{Yahtzee: c.points[Yahtzee]}
	if !c.HasUpper() {
		c.state.Upper = 0
	}
	if !c.HasTotal() {
		c.state.Total = 0
	}
}

// CheckPlayable refuses a finished card, and gives its final score. It also refuses a card that was
// made from a state that fails [State.Check].
func (c Card) CheckPlayable() error {
	if err := c.state.Check(); err != nil {
		return err
	}
	switch {
	case !c.state.Done():
		return nil
	case c.HasTotal():
		return fmt.Errorf("the card is finished, with a final score of %d: no move is left", c.state.Total)
	default:
		return errors.New("the card is finished: no move is left")
	}
}

func (c Card) statesYahtzee() bool { return !c.noYahtzee && c.state.Filled.Has(Yahtzee) }

// String returns the form that [ParseCard] reads: "empty", "ones=3,yahtzee=50", or
// "open=chance,upper=55,lower=125,yahtzee=50" for a short card.
func (c Card) String() string {
	var parts []string
	add := func(name string, points int, stated bool) {
		if stated {
			parts = append(parts, name+"="+strconv.Itoa(points))
		}
	}
	switch {
	case c.state.Done() && !c.HasUpper() && c.HasTotal() && !c.statesYahtzee():
		add("total", c.state.Total, true)
	case c.short:
		parts = append(parts, "open="+c.state.Open().String())
		add("upper", c.state.Upper, c.HasUpper())
		add("lower", c.Lower(), c.hasLower())
		add("total", c.state.Total, c.HasTotal() && !c.hasLower())
		add("yahtzee", int(c.points[Yahtzee]), c.statesYahtzee())
	case c.state.Filled == 0:
		return "empty"
	default:
		for b := range c.state.Filled.All() {
			add(b.String(), int(c.points[b]), true)
		}
		add("yahtzee-bonus", c.YahtzeeBonus(), c.YahtzeeBonus() > 0)
	}
	add("spare", c.state.Spare(), c.statesSpare())
	return strings.Join(parts, ",")
}
