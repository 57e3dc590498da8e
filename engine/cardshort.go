package engine

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/sheet"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// finishShort turns the draft into a short card: its open boxes, and what is known about the others.
func (d *draft) finishShort() error {
	rules := d.Rules()
	open, err := parseOpen(rules, *d.open)
	switch {
	case err != nil:
		return err
	case d.state.Filled&^(1<<Yahtzee) != 0 || d.bonus != nil:
		return d.open.Refuse("a short card gives only open, upper, lower and yahtzee; a full card gives the filled boxes, and no open")
	case d.state.Filled&open != 0:
		return d.open.Refuse("%s is both open and filled", rules.Title(Yahtzee))
	}
	d.short = true
	d.unknown = upperFact | lowerFact
	if (rules.Boxes() &^ open).Has(Yahtzee) && d.state.Filled == 0 {
		d.unknown |= yahtzeeFact
	}
	d.state.Filled = rules.Boxes() &^ open
	if err := d.state.Check(); err != nil {
		return err
	}
	lower, err := d.takeSubtotals()
	if err != nil {
		return err
	}
	if err := d.checkStated(); err != nil {
		return err
	}
	d.state.Total = d.state.Upper + d.state.UpperBonus() + lower
	d.forget()
	if len(d.totals) > 0 && !d.HasTotal() {
		return d.totals[0].Refuse("give upper and lower instead")
	}
	return d.checkTotals()
}

func parseOpen(rules Rules, e sheet.Entry) (open BoxSet, err error) {
	if typed.Fold(e.Value) == "none" {
		return 0, nil
	}
	for name := range strings.SplitSeq(e.Value, "+") {
		b, err := ParseBox(name)
		if err == nil {
			err = rules.checkHas(b)
		}
		if err != nil {
			return 0, e.Refuse("%w", err)
		}
		if open.Has(b) {
			return 0, e.Refuse("%s is named twice", rules.Title(b))
		}
		open |= 1 << b
	}
	return open, nil
}

// takeSubtotals moves upper and lower from the totals to be checked into the card.
func (d *draft) takeSubtotals() (lower int, err error) {
	var rest []total
	for _, t := range d.totals {
		fact := upperFact
		boxes := d.state.Filled & UpperBoxes
		subtotal := &d.state.Upper
		switch {
		case t.kind == label.LowerTotal:
			fact = lowerFact
			boxes = d.state.Filled &^ UpperBoxes
			subtotal = &lower
		case label.KindOf(t.Name) == label.Total:
			t.kind = label.GrandTotal
			fallthrough
		case t.kind != label.UpperTotal:
			rest = append(rest, t)
			continue
		}
		if d.unknown&fact == 0 {
			return 0, t.Refuse("%s is named twice", t.Name)
		}
		if d.sums(boxes).Bit(t.points) == 0 {
			return 0, t.Refuse("the filled boxes (%s) cannot add up to %d", boxes, t.points)
		}
		d.unknown &^= fact
		*subtotal = t.points
	}
	d.totals = rest
	if d.state.Filled&UpperBoxes == 0 {
		d.unknown &^= upperFact
	}
	return lower, nil
}

// sums returns, as bits, what these boxes can add up to, with the Yahtzee bonuses if that box is among them.
func (c *Card) sums(boxes BoxSet) *big.Int {
	book := c.Rules().book()
	sums := big.NewInt(1)
	add := func(choices []int) {
		next := new(big.Int)
		for _, points := range choices {
			next.Or(next, new(big.Int).Lsh(sums, uint(points)))
		}
		sums = next
	}
	for b := range boxes.All() {
		if b == Yahtzee && c.unknown&yahtzeeFact == 0 {
			add([]int{int(c.points[b])})
		} else {
			add(book.possible[b])
		}
	}
	if boxes.Has(Yahtzee) && (c.state.Fifty || c.unknown&yahtzeeFact != 0) {
		for range (c.state.Filled & book.forExtras).Len() {
			add([]int{0, c.Rules().YahtzeeBonus()})
		}
	}
	return sums
}

// someYahtzeePoints returns points above 0 for the Yahtzee box of a short card. If the rules give a
// choice, they are such that the lower boxes can add up to their sum.
func (c Card) someYahtzeePoints() (points int) {
	possible := c.Rules().book().possible[Yahtzee]
	if len(possible) == 2 {
		return possible[1]
	}
	for _, points = range possible {
		c.points[Yahtzee] = uint8(points)
		if points > 0 && c.sums(c.state.Filled&^UpperBoxes&c.Rules().Boxes()).Bit(max(c.Lower(), 0)) == 1 {
			break
		}
	}
	return points
}

// checkStated asks for what a short card left out, if that would change the answer.
func (d *draft) checkStated() error {
	bonusAtStake := d.Rules().UpperBonus() > 0 && d.state.Open()&UpperBoxes != 0
	switch {
	case d.unknown&upperFact != 0 && (bonusAtStake || d.HasTotal()):
		return errors.New("the short card needs upper, the sum of the upper boxes without their bonus, as in upper=55")
	case d.unknown&yahtzeeFact != 0 && d.Rules().rewardsFifty() && !d.state.Done():
		return fmt.Errorf("the short card needs %s or yahtzee=0, since that decides what extra Yahtzees earn", d.yahtzeeWithPoints())
	}
	return nil
}
