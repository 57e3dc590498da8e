package engine

import (
	"errors"
	"math/big"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/sheet"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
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
	d.short, d.unknown = true, upperFact|lowerFact
	if !open.Has(Yahtzee) && d.state.Filled == 0 {
		d.unknown |= yahtzeeFact
	}
	d.state.Filled = rules.Boxes() &^ open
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
		fact, boxes, subtotal := upperFact, d.state.Filled&UpperBoxes, &d.state.Upper
		switch {
		case t.kind == label.LowerTotal:
			fact, boxes, subtotal = lowerFact, d.state.Filled&^UpperBoxes, &lower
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
	if d.totals = rest; d.state.Filled&UpperBoxes == 0 {
		d.unknown &^= upperFact
	}
	return lower, nil
}

// sums returns, as bits, what these boxes can add up to, with the Yahtzee bonuses if that box is among them.
func (d *draft) sums(boxes BoxSet) *big.Int {
	sums := big.NewInt(1)
	add := func(choices []int) {
		next := new(big.Int)
		for _, points := range choices {
			next.Or(next, new(big.Int).Lsh(sums, uint(points)))
		}
		sums = next
	}
	for b := range boxes.All() {
		if b == Yahtzee && d.unknown&yahtzeeFact == 0 {
			add([]int{int(d.points[b])})
		} else {
			add(d.Rules().Possible(b))
		}
	}
	if boxes.Has(Yahtzee) && (d.state.Fifty || d.unknown&yahtzeeFact != 0) {
		for range d.state.Filled.Len() - 1 {
			add([]int{0, d.Rules().YahtzeeBonus()})
		}
	}
	return sums
}

// checkStated asks for what a short card left out, if that would change the answer.
func (d *draft) checkStated() error {
	bonusAtStake := d.Rules().UpperBonus() > 0 && d.state.Open()&UpperBoxes != 0
	switch {
	case d.unknown&upperFact != 0 && (bonusAtStake || d.HasTotal()):
		return errors.New("the short card needs upper, the sum of the upper boxes without their bonus, as in upper=55")
	case d.unknown&yahtzeeFact != 0 && d.Rules().YahtzeeBonus() > 0 && !d.state.Done():
		return errors.New("the short card needs yahtzee=50 or yahtzee=0, since that decides whether extra Yahtzees earn a bonus")
	}
	return nil
}
