package engine

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A rowKind is a line of a card that is not a box.
type rowKind int

const (
	openRow rowKind = iota + 1
	yahtzeeBonusRow
	upperBonusRow
	upperRow
	lowerRow
	grandRow
	totalRow // of its section, or of the whole card
)

var rowKinds = func() map[string]rowKind {
	kinds := map[string]rowKind{}
	for kind, names := range map[rowKind]string{
		openRow:         "open",
		yahtzeeBonusRow: "yahtzeebonus yahtzeebonuses bonusyahtzee bonusyahtzees ybonus yb kniffelbonus",
		upperBonusRow:   "bonus upperbonus uppersectionbonus bonusiftotalscoreis63orover bonusbei63odermehr",
		upperRow: "upper uppertotal totalupper uppersubtotal uppersum uppersection uppersectiontotal totaluppersection " +
			"totalofuppersection obererteil gesamtobererteil summeoben zwischensumme",
		lowerRow: "lower lowertotal totallower lowersubtotal lowersum lowersection lowersectiontotal totallowersection " +
			"totaloflowersection untererteil gesamtuntererteil summeunten",
		grandRow: "grandtotal finalscore finaltotal endsumme gesamtsumme",
		totalRow: "total totals totalscore subtotal sum summe gesamt",
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

// A draft is a card whose entries are being checked against the rules and each other.
type draft struct {
	Card
	named  BoxSet
	open   *entry
	bonus  *entry
	totals []total
}

type total struct {
	entry
	kind   rowKind
	points int
}

func buildCard(r Rules, entries []entry) (Card, error) {
	d := draft{Card: NewCard(r)}
	for _, e := range entries {
		if err := d.add(e); err != nil {
			return Card{}, err
		}
	}
	finish := d.finishFull
	if d.open != nil {
		finish = d.finishShort
	}
	if err := finish(); err != nil {
		return Card{}, err
	}
	return d.Card, nil
}

func (d *draft) add(e entry) error {
	switch kind := rowKinds[fold(e.name)]; {
	case kind == 0:
		return d.addBox(e)
	case kind == openRow && d.open != nil, kind == yahtzeeBonusRow && d.bonus != nil:
		return e.refuse("%s is named twice", e.name)
	case kind == openRow:
		d.open = &e
	case e.value == "":
	case kind == yahtzeeBonusRow:
		d.bonus = &e
	default:
		points, err := e.points()
		if kind == totalRow && d.named&^UpperBoxes == 0 {
			kind = upperRow
		}
		d.totals = append(d.totals, total{e, kind, points})
		return err
	}
	return nil
}

func (e entry) points() (int, error) {
	whole, fraction, _ := strings.Cut(e.value, ".")
	n, err := strconv.ParseUint(strings.TrimPrefix(whole, "+"), 10, 16)
	switch {
	case e.value == noValue:
		return 0, e.refuse("give its points, as in fours=12, or leave it out")
	case err != nil || strings.Trim(fraction, "0") != "":
		return 0, e.refuse("points are a whole number, such as 0 or 12")
	}
	return int(n), nil
}

func (d *draft) addBox(e entry) error {
	rules := d.Rules()
	b, err := ParseBox(e.name)
	if err == nil && e.value != "" {
		err = rules.checkHas(b)
	}
	switch {
	case err != nil:
		return e.refuse("%w", err)
	case e.value == "" && b == Yahtzee && d.named == 0:
		return nil // the sheet's title, or else an open box
	case d.named.Has(b):
		return e.refuse("%s is named twice", rules.Title(b))
	}
	d.named |= 1 << b
	switch {
	case e.value == "":
		return nil
	case !strings.EqualFold(e.value, "x"):
	case b.Face() > 0 || b == Yahtzee:
		return e.refuse("the points in %s change the advice: give them, or 0 if it was crossed out", rules.Title(b))
	default:
		e.value = "0"
	}
	points, err := e.points()
	if err != nil {
		return err
	}
	if can := rules.Possible(b); !slices.Contains(can, points) {
		return e.refuse("%s holds %s", rules.Title(b), describe(can))
	}
	d.write(Score{Box: b, Points: points})
	return nil
}

// describe lists numbers, with long runs as ranges.
func describe(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		if run > 6 {
			parts = append(parts, fmt.Sprintf("%d to %d", numbers[0], numbers[run-1]))
		} else {
			parts, run = append(parts, strconv.Itoa(numbers[0])), 1
		}
		numbers = numbers[run:]
	}
	return oneOf(parts)
}

func (d *draft) finishFull() error {
	if d.bonus != nil {
		if err := d.addYahtzeeBonus(*d.bonus); err != nil {
			return err
		}
	}
	return d.checkTotals()
}

func (d *draft) addYahtzeeBonus(e entry) error {
	points, err := e.points()
	switch each := d.Rules().YahtzeeBonus(); {
	case err != nil || points == 0:
		return err
	case each == 0:
		return e.refuse("these rules have no Yahtzee bonus")
	case !d.state.Fifty:
		return e.refuse("a Yahtzee bonus needs yahtzee=50 on the card")
	case points%each != 0:
		return e.refuse("Yahtzee bonuses come in steps of %d", each)
	case points > each*d.extraYahtzees():
		return e.refuse("each bonus comes with a box that five alike were scored in, so this card can have %d at most", each*d.extraYahtzees())
	}
	d.state.Total += points
	return nil
}

// extraYahtzees counts the boxes whose points can have come from an extra Yahtzee.
func (d *draft) extraYahtzees() int {
	var boxes BoxSet
	for b := range (d.state.Filled &^ (1 << Yahtzee)).All() {
		first, last := d.state, d.state
		first.Filled, last.Filled = 1<<Yahtzee, last.Filled&^(1<<b)
		for roll := range AllRolls() {
			for _, s := range []State{first, last} {
				if roll.fiveAlike() > 0 && s.Choices(roll).Has(b) && s.Score(roll, b).Points == int(d.points[b]) {
					boxes |= 1 << b
				}
			}
		}
	}
	return boxes.Len()
}

func (d *draft) checkTotals() error {
	s, bonus := d.state, d.state.UpperBonus()
	sums := map[rowKind][]int{
		upperBonusRow: {bonus},
		upperRow:      {s.Upper, s.Upper + bonus},
		lowerRow:      {d.Lower()},
		grandRow:      {s.Total, s.Total - bonus},
		totalRow:      {s.Total, s.Total - bonus, d.Lower()},
	}
	for _, t := range d.totals {
		switch sum := sums[t.kind]; {
		case slices.Contains(sum, t.points):
		case t.kind == upperBonusRow:
			return t.refuse("the upper boxes add up to %d, so the bonus is %d", s.Upper, bonus)
		case d.state.Filled == 0:
			return t.refuse("a short card needs its open boxes too, as in open=ls+chance,upper=55")
		default:
			return t.refuse("the boxes add up to %d", sum[0])
		}
	}
	return nil
}

// finishShort turns the draft into a short card: its open boxes, and what is known about the others.
func (d *draft) finishShort() error {
	rules := d.Rules()
	open, err := parseOpen(rules, *d.open)
	switch {
	case err != nil:
		return err
	case d.state.Filled&^(1<<Yahtzee) != 0 || d.bonus != nil:
		return d.open.refuse("a short card gives only open, upper, lower and yahtzee; a full card gives the filled boxes, and no open")
	case d.state.Filled&open != 0:
		return d.open.refuse("%s is both open and filled", rules.Title(Yahtzee))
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
		return d.totals[0].refuse("give upper and lower instead")
	}
	return d.checkTotals()
}

func parseOpen(rules Rules, e entry) (open BoxSet, err error) {
	if fold(e.value) == "none" {
		return 0, nil
	}
	for name := range strings.SplitSeq(e.value, "+") {
		b, err := ParseBox(name)
		if err == nil {
			err = rules.checkHas(b)
		}
		if err != nil {
			return 0, e.refuse("%w", err)
		}
		if open.Has(b) {
			return 0, e.refuse("%s is named twice", rules.Title(b))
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
		switch name := fold(t.name); {
		case t.kind == lowerRow:
			fact, boxes, subtotal = lowerFact, d.state.Filled&^UpperBoxes, &lower
		case rowKinds[name] == totalRow:
			t.kind = grandRow
			fallthrough
		case t.kind != upperRow:
			rest = append(rest, t)
			continue
		}
		if d.unknown&fact == 0 {
			return 0, t.refuse("%s is named twice", t.name)
		}
		if d.sums(boxes).Bit(t.points) == 0 {
			return 0, t.refuse("the filled boxes (%s) cannot add up to %d", boxes, t.points)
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
