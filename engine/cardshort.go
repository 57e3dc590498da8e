package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var errNeedsUpper = errors.New("the short card needs upper, the sum of the upper boxes without their bonus, as in upper=55")

// shorten finishes a draft that has an "open" entry, which makes it a short card.
func (d *draft) shorten() error {
	rules := d.Rules()
	open, err := parseOpen(rules, d.open.Value)
	switch {
	case err != nil:
		return d.open.Refuse("%w", err)
	case d.state.Filled&^(1<<Yahtzee) != 0 || d.bonus != nil:
		return d.open.Refuse("a short card gives only open, upper, yahtzee, and total or lower; a full card gives the filled boxes, and no open")
	case d.state.Filled&open != 0:
		return d.open.Refuse("%s is both open and filled", rules.Title(Yahtzee))
	}
	filled := rules.Boxes() &^ open
	d.short = true
	d.noYahtzee = filled.Has(Yahtzee) && !d.state.Filled.Has(Yahtzee)
	d.state.Filled = filled
	return cmp.Or(d.state.Check(), d.takeSums(), d.checkStated())
}

func parseOpen(rules Rules, text string) (open BoxSet, err error) {
	if typed.Fold(text) == "none" {
		return 0, nil
	}
	for name := range strings.SplitSeq(text, "+") {
		b, err := addNamed(&open, rules, name)
		if err := cmp.Or(err, rules.checkHas(b)); err != nil {
			return 0, err
		}
	}
	return open, nil
}

// takeSums copies a short card's "upper", and its "lower" or "total", into the state. It refuses sums that the filled boxes
// cannot make. On a short card, "total" always means the total of the whole card.
func (d *draft) takeSums() error {
	given := map[label.Kind]total{}
	for i, t := range d.totals {
		if isWholeTotal(t.kind) {
			t.kind = label.GrandTotal
		}
		if _, isRepeated := given[t.kind]; isRepeated {
			return t.Refuse("%s is named twice", t.Name)
		}
		d.totals[i], given[t.kind] = t, t
	}
	upper, hasUpper := given[label.UpperTotal]
	lower, hasLower := given[label.LowerTotal]
	whole, hasWhole := given[label.GrandTotal]
	_, hasBonus := given[label.UpperBonus]
	upperBoxes, lowerBoxes := d.state.Filled&UpperBoxes, d.state.Filled&^UpperBoxes
	d.noUpper = !hasUpper && upperBoxes != 0
	d.noTotal = !hasLower && !hasWhole
	d.state.Upper, d.state.Total = upper.points, whole.points
	switch {
	case hasUpper && d.sums(upperBoxes).Bit(upper.points) == 0:
		return upper.Refuse("the filled boxes (%s) cannot add up to %d", upperBoxes, upper.points)
	case hasLower && d.sums(lowerBoxes).Bit(lower.points) == 0:
		return lower.Refuse("the filled boxes (%s) cannot add up to %d", lowerBoxes, lower.points)
	case d.noUpper && (hasLower || hasBonus):
		return errNeedsUpper
	case hasLower:
		d.state.Total = upper.points + d.state.UpperBonus() + lower.points
	case hasWhole && !d.canTotal(whole.points):
		return whole.Refuse("the filled boxes and their bonuses cannot add up to %d", whole.points)
	}
	return nil
}

// canTotal reports whether the filled boxes and their bonuses can add up to this many points.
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

// sums returns the totals that some boxes can add up to, as a bit set: bit n is set if n points are possible. If the Yahtzee
// box is among the boxes, the totals include possible Yahtzee bonuses.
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
		if b == Yahtzee && !c.noYahtzee {
			add([]int{int(c.points[b])})
		} else {
			add(book.possible[b])
		}
	}
	if boxes.Has(Yahtzee) && (c.state.Fifty || c.noYahtzee) {
		for range (c.state.Filled & book.forExtras).Len() {
			add([]int{0, c.Rules().YahtzeeBonus()})
		}
	}
	return sums
}

// someYahtzeePoints picks points for the Yahtzee box of a short card, when all that is known is that the box is not zero.
// Usually only one value is possible, such as 50. If the rules allow several, it picks one that agrees with the card's lower
// subtotal.
func (c Card) someYahtzeePoints() (points int) {
	possible := c.Rules().book().possible[Yahtzee]
	if len(possible) == 2 || c.Lower() <= 0 { // There is no choice, or no subtotal to agree with.
		return possible[len(possible)-1]
	}
	for _, points = range possible {
		c.points[Yahtzee] = uint8(points)
		if points > 0 && c.sums(c.state.Filled&^UpperBoxes&c.Rules().Boxes()).Bit(max(c.Lower(), 0)) == 1 {
			break
		}
	}
	return points
}

// checkStated refuses a short card that leaves out a value on which the best move depends.
func (d *draft) checkStated() error {
	bonusAtStake := d.Rules().UpperBonus() > 0 && d.state.Open()&UpperBoxes != 0
	switch {
	case !d.HasUpper() && bonusAtStake:
		return errNeedsUpper
	case d.noYahtzee && d.Rules().rewardsFifty() && !d.state.Done():
		return fmt.Errorf("the short card needs %s or yahtzee=0, since that decides what extra Yahtzees earn", d.yahtzeeWithPoints())
	}
	return nil
}
