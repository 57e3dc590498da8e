package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Card is one player's scorecard. The zero value is a new card under the official rules.
//
// A card comes in two forms. A full card knows the points in each box. A short card knows only which boxes are open and some
// subtotals, which is quicker to type and is enough for advice.
type Card struct {
	state  State
	points [NumBoxes]uint8
	short  bool
	// Each is true if a short card leaves out that value: the upper subtotal, the total, or the points in a filled Yahtzee
	// box.
	noUpper, noTotal, noYahtzee bool
}

// NewCard returns an empty card.
func NewCard(r Rules) Card { return Card{state: State{Rules: r}} }

// Rules returns the rules that the card is played by.
func (c Card) Rules() Rules { return c.state.Rules }

// State returns the parts of the card that matter for the rest of the game. Total and Upper are 0 if a short card leaves
// them out.
func (c Card) State() State { return c.state }

// Short reports whether the card was given in short form, without each box's points.
func (c Card) Short() bool { return c.short }

// HasTotal reports whether the total so far is known. It is unknown on a short card that gives neither "total" nor "lower".
// Expected scores for such a card count only the points still to come.
func (c Card) HasTotal() bool { return !c.noTotal }

// HasUpper reports whether the upper subtotal is known, and so whether we can tell if the upper bonus was earned. A short
// card may leave out the subtotal when no later move can earn the bonus.
func (c Card) HasUpper() bool { return !c.noUpper }

// Points returns the points in a box. ok is false if the box is open or the card is short.
func (c Card) Points(b Box) (points int, ok bool) {
	if c.short || !c.state.Filled.Has(b) {
		return 0, false
	}
	return int(c.points[b]), true
}

// Lower returns the sum of the lower boxes and the Yahtzee bonuses, or 0 if a short card leaves that sum unknown.
func (c Card) Lower() int {
	if !c.hasLower() {
		return 0
	}
	return c.state.Total - c.state.Upper - c.state.UpperBonus()
}

func (c Card) hasLower() bool { return c.HasUpper() && c.HasTotal() }

// YahtzeeBonus returns the sum of the Yahtzee bonuses on a full card, or 0 for a short card.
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

// Fill returns the card with a roll scored in a box, or an error if the rules forbid that. It assumes that the turn used
// exactly the usual number of rolls. If that matters, as with saved rolls, use [Position.Fill].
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

// forget clears the values that a short card's text leaves out, so that two cards that print the same are also ==.
func (c *Card) forget() {
	c.points = [NumBoxes]uint8{Yahtzee: c.points[Yahtzee]}
	if !c.HasUpper() {
		c.state.Upper = 0
	}
	if !c.HasTotal() {
		c.state.Total = 0
	}
}

// CheckPlayable returns an error if no move can be made on the card. Either the card is finished, and the error gives its
// final score, or it was made from a state that fails [State.Check].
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
