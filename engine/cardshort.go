package engine

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var errNeedsUpper = errors.New("the short card needs upper, the sum of the upper boxes without their bonus, as in upper=55")

// finishShort turns the draft into a short card: its open boxes, and what is known about the others.
func (d *draft) finishShort() error {
	rules := d.Rules()
	open, err := parseOpen(rules, *d.open)
	switch {
	case err != nil:
		return err
	case d.state.Filled&^(1<<Yahtzee) != 0 || d.bonus != nil:
		return d.open.Refuse("a short card gives only open, upper, yahtzee, and total or lower; a full card gives the filled boxes, and no open")
	case d.state.Filled&open != 0:
		return d.open.Refuse("%s is both open and filled", rules.Title(Yahtzee))
	}
	d.short = true
	d.unknown = upperFact | totalFact
	if (rules.Boxes() &^ open).Has(Yahtzee) && d.state.Filled == 0 {
		d.unknown |= yahtzeeFact
	}
	d.state.Filled = rules.Boxes() &^ open
	if err := d.state.Check(); err != nil {
		return err
	}
	if err := d.checkSumsOnce(); err != nil {
		return err
	}
	if err := d.takeSums(); err != nil {
		return err
	}
	if err := d.checkStated(); err != nil {
		return err
	}
	d.forget()
	return d.checkTotals()
}

func parseOpen(rules Rules, e notation.Entry) (open BoxSet, err error) {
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

// checkSumsOnce refuses a sum that is given twice. On a short card, "total" is always that of the whole card.
func (d *draft) checkSumsOnce() error {
	seen := map[label.Kind]bool{}
	for i := range d.totals {
		t := &d.totals[i]
		if isWholeTotal(t.kind) {
			t.kind = label.GrandTotal
		}
		if seen[t.kind] {
			return t.Refuse("%s is named twice", t.Name)
		}
		seen[t.kind] = true
	}
	return nil
}

// takeSums moves upper, and lower or else total, from the totals that are to be checked into the card.
func (d *draft) takeSums() error {
	upperBoxes, lowerBoxes := d.state.Filled&UpperBoxes, d.state.Filled&^UpperBoxes
	if upperBoxes == 0 {
		d.unknown &^= upperFact
	}
	if upper, ok := d.take(label.UpperTotal); ok {
		if d.sums(upperBoxes).Bit(upper.points) == 0 {
			return upper.Refuse("the filled boxes (%s) cannot add up to %d", upperBoxes, upper.points)
		}
		d.unknown &^= upperFact
		d.state.Upper = upper.points
	}
	if lower, ok := d.take(label.LowerTotal); ok {
		switch {
		case d.sums(lowerBoxes).Bit(lower.points) == 0:
			return lower.Refuse("the filled boxes (%s) cannot add up to %d", lowerBoxes, lower.points)
		case !d.HasUpper():
			return errNeedsUpper
		}
		d.unknown &^= totalFact
		d.state.Total = d.state.Upper + d.state.UpperBonus() + lower.points
	} else if whole, ok := d.take(label.GrandTotal); ok {
		if !d.canTotal(whole.points) {
			return whole.Refuse("the filled boxes and their bonuses cannot add up to %d", whole.points)
		}
		d.unknown &^= totalFact
		d.state.Total = whole.points
	}
	for _, t := range d.totals {
		if t.kind == label.UpperBonus && !d.HasUpper() {
			return errNeedsUpper
		}
	}
	return nil
}

// take removes the total of a kind, if the card gives one.
func (d *draft) take(kind label.Kind) (t total, ok bool) {
	at := slices.IndexFunc(d.totals, func(t total) bool { return t.kind == kind })
	if at < 0 {
		return t, false
	}
	t = d.totals[at]
	d.totals = slices.Delete(d.totals, at, at+1)
	return t, true
}

// canTotal reports whether the filled boxes and all bonuses can add up to a total.
func (d *draft) canTotal(points int) bool {
	uppers, lowers := d.sums(d.state.Filled&UpperBoxes), d.sums(d.state.Filled&^UpperBoxes)
	for upper := range uppers.BitLen() {
		lower := points - upper - State{Rules: d.Rules(), Upper: upper}.UpperBonus()
		isAsStated := !d.HasUpper() || upper == d.state.Upper
		if isAsStated && uppers.Bit(upper) == 1 && lower >= 0 && lowers.Bit(lower) == 1 {
			return true
		}
	}
	return false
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
	case !d.HasUpper() && bonusAtStake:
		return errNeedsUpper
	case d.unknown&yahtzeeFact != 0 && d.Rules().rewardsFifty() && !d.state.Done():
		return fmt.Errorf("the short card needs %s or yahtzee=0, since that decides what extra Yahtzees earn", d.yahtzeeWithPoints())
	}
	return nil
}
