package engine

import (
	"fmt"
	"math"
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
		upperBonusRow:   "bonus upperbonus uppersectionbonus",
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

// bonusTerms is the upper bonus under its terms, as in "+35 Bonus" or "Bonus if total score is 63 or over".
var bonusTerms = pattern(`^(35|50)\pL*bonus$|bonus.*63|63.*bonus`)

// kindOf returns the kind of row that a name stands for, or 0.
func kindOf(name string) rowKind {
	if name = fold(name); strings.Contains(name, "bonus") && rowKinds[name] == 0 && bonusTerms().MatchString(name) {
		return upperBonusRow
	}
	return rowKinds[name]
}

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
	if len(entries) > mostEntries {
		return Card{}, fmt.Errorf("more than %d entries are too many for one card", mostEntries)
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
	switch kind := kindOf(e.name); {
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
	n, err := strconv.ParseFloat(e.value, 64) // spreadsheets write 12.0 and 1.2E+01
	switch {
	case e.value == noValue:
		return 0, e.refuse("give its points, as in fours=12, or leave it out")
	case e.value == "-":
		return 0, e.refuse("a dash may mean crossed out or open: write 0, or nothing")
	case err != nil || n < 0 || n > 9999 || n != math.Trunc(n) || strings.ContainsAny(e.value, "xX"):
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
		for face := 1; face <= 6; face++ {
			roll := Dice{}.With(face).With(face).With(face).With(face).With(face)
			for _, s := range []State{first, last} {
				if s.Choices(roll).Has(b) && s.Score(roll, b).Points == int(d.points[b]) {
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
