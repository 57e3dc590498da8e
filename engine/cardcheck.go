package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/series"
)

// A draft is a card that is being parsed. Boxes are written in as they come. The other entries wait here until all boxes are
// known, and are then checked against them.
type draft struct {
	Card
	named  BoxSet
	open   *notation.Entry
	bonus  *notation.Entry
	spare  *notation.Entry
	totals []total
}

type total struct {
	notation.Entry
	kind   label.Kind
	points int
}

// ParseCard reads a full card, as in
// "ones=3,full-house=25,yahtzee=50,yahtzee-bonus=100", or a short one, as in "open=ls+chance,upper=55,total=180,yahtzee=50". "empty" and "" mean a new card, and "total=251"
// a finished one. Under rules with spare rolls, a card that is neither new nor finished must give their number, as in
// "spare=2".
//
// A card that could not occur in any game is refused. To read a card from a file, use package cardfile.
func ParseCard(r Rules, text string) (Card, error) {
	entries := notation.Split(text)
	if len(entries) > notation.MostEntries {
		return Card{}, fmt.Errorf("more than %d entries are too many for one card", notation.MostEntries)
	}
	return CardOf(r, entries)
}

// CardOf is [ParseCard] for names and values that package cardfile has found in a file.
func CardOf(r Rules, entries []notation.Entry) (Card, error) {
	d := draft{Card: NewCard(r)}
	for _, e := range entries {
		if err := d.add(e); err != nil {
			return Card{}, err
		}
	}
	if len(entries) == 1 && len(d.totals) == 1 && isWholeTotal(d.totals[0].kind) {
		d.open = &notation.Entry{Name: "open", Value: "none"}
	}
	finish := d.addYahtzeeBonus
	if d.open != nil {
		finish = d.shorten
	}
	if err := cmp.Or(finish(), d.checkTotals(), d.state.Check(), d.addSpare()); err != nil {
		return Card{}, err
	}
	return d.Card, nil
}

func isWholeTotal(kind label.Kind) bool { return kind == label.Total || kind == label.GrandTotal }

func (d *draft) add(e notation.Entry) error {
	kind := label.Of(e.Name)
	switch {
	case !kind.IsLine() || kind.IsBox():
		return d.addBox(e)
	case kind == label.Open && d.open != nil, kind == label.YahtzeeBonus && d.bonus != nil, kind == label.Spare && d.spare != nil:
		return e.Refuse("%s is named twice", e.Name)
	case kind == label.Open:
		d.open = &e
	case e.Value == "":
	case kind == label.YahtzeeBonus:
		d.bonus = &e
	case kind == label.Spare:
		d.spare = &e
	default:
		if kind == label.Total && e.Line > 0 && d.named != 0 && d.named&^UpperBoxes == 0 {
			kind = label.Subtotal // a "Total" line that has only upper boxes above it may be their subtotal
		}
		points, err := e.Points()
		d.totals = append(d.totals, total{e, kind, points})
		return err
	}
	return nil
}

func (d *draft) addBox(e notation.Entry) error {
	rules := d.Rules()
	b, err := addNamed(&d.named, rules, e.Name)
	switch {
	case err != nil:
		return e.Refuse("%w", err)
	case e.Value == "":
		return nil
	case !rules.Boxes().Has(b):
		return e.Refuse("%w", rules.checkHas(b))
	case !strings.EqualFold(e.Value, "x"):
	case b.Face() > 0 || b == Yahtzee:
		return e.Refuse("the points in %s change the advice: give them, or 0 if it was crossed out", rules.Title(b))
	default:
		e.Value = "0"
	}
	points, err := e.Points()
	if err != nil {
		return err
	}
	if can := rules.Possible(b); !slices.Contains(can, points) {
		return e.Refuse("%s holds %s", rules.Title(b), describe(can))
	}
	d.write(Score{Box: b, Points: points})
	return nil
}

// addNamed parses a box's name and adds the box to a set. It returns an error if the box is in the set already.
func addNamed(s *BoxSet, rules Rules, name string) (Box, error) {
	b, err := rules.ParseBox(name)
	if err == nil && s.Has(b) {
		err = fmt.Errorf("%s is named twice", rules.Title(b))
	}
	*s |= 1 << b
	return b, err
}

// describe lists sorted numbers for a message, with long runs as ranges, as in "0 or 5 to 30".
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
			parts = append(parts, strconv.Itoa(numbers[0]))
			run = 1
		}
		numbers = numbers[run:]
	}
	return series.Or(parts)
}

func (d *draft) addYahtzeeBonus() error {
	e := d.bonus
	if e == nil {
		return nil
	}
	points, err := e.Points()
	each := d.Rules().YahtzeeBonus()
	switch {
	case err != nil || points == 0:
		return err
	case each == 0:
		return e.Refuse("these rules have no Yahtzee bonus")
	case !d.state.Fifty:
		return e.Refuse("a Yahtzee bonus needs %s on the card", d.yahtzeeWithPoints())
	case points%each != 0:
		return e.Refuse("Yahtzee bonuses come in steps of %d", each)
	case points > each*d.extraYahtzees():
		return e.Refuse("each Yahtzee bonus needs another box that was filled with %s alike, so this card can have %d at most", d.Rules().Cup(), each*d.extraYahtzees())
	}
	d.state.Total += points
	return nil
}

// yahtzeeWithPoints returns how a message refers to a Yahtzee box that holds points, as in "yahtzee=50".
func (c *Card) yahtzeeWithPoints() string {
	if possible := c.Rules().book().possible[Yahtzee]; len(possible) == 2 {
		return fmt.Sprintf("yahtzee=%d", possible[1])
	}
	return "yahtzee with its points"
}

// extraYahtzees counts the filled boxes whose points could have come from an extra Yahtzee, which is the most Yahtzee
// bonuses that the card can have. The order of play is unknown, so each box is tried both as the first one filled after the
// Yahtzee box and as the last.
func (d *draft) extraYahtzees() int {
	var boxes BoxSet
	for b := range (d.state.Filled & d.Rules().book().forExtras).All() {
		first, last := d.state, d.state
		first.Filled = 1 << Yahtzee
		last.Filled &^= 1 << b
		for face := 1; face <= 6; face++ {
			roll := d.Rules().Cup().Yahtzee(face)
			for _, s := range []State{first, last} {
				paid := []int{s.ScoreAt(1, roll, b).Points, s.Score(roll, b).Points}
				if s.Choices(roll).Has(b) && slices.Contains(paid, int(d.points[b])) {
					boxes |= 1 << b
				}
			}
		}
	}
	return boxes.Len()
}

func (d *draft) checkTotals() error {
	s := d.state
	bonus := d.state.UpperBonus()
	sums := map[label.Kind][]int{
		label.UpperBonus: {bonus},
		label.UpperTotal: {s.Upper, s.Upper + bonus},
		label.LowerTotal: {d.Lower()},
		label.GrandTotal: {s.Total, s.Total - bonus},
		label.Total:      {s.Total, s.Total - bonus, d.Lower()},
		label.Subtotal:   {s.Upper, s.Upper + bonus, d.Lower(), s.Total, s.Total - bonus},
	}
	for _, t := range d.totals {
		sum := sums[t.kind]
		switch {
		case slices.Contains(sum, t.points):
		case t.kind == label.UpperBonus:
			return t.Refuse("the upper boxes add up to %d, so the bonus is %d", s.Upper, bonus)
		case d.state.Filled == 0 && d.open == nil:
			return t.Refuse("a short card needs its open boxes too, as in open=ls+chance,upper=55")
		default:
			return t.Refuse("the boxes add up to %d", sum[0])
		}
	}
	return nil
}
