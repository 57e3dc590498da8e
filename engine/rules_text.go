package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A description is all that tells one set of rules from another.
type description struct {
	base     *game // that gives the order of the boxes
	cup      Cup
	settings settings
	lower    [NumBoxes]lowerBox
}

// A part is what one switch sets: a setting by its place or, after those, a box.
type part int

func boxPart(b Box) part { return part(numSwitches + int(b)) }

func (p part) box() (b Box, ok bool) { return Box(p - numSwitches), p >= numSwitches }

func (p part) String() string {
	if b, isBox := p.box(); isBox {
		return b.String()
	}
	return switches[p].Name
}

// ParseRules reads a game and then any switches, as in "official,joker=free,rolls=4,full-house=30".
// The game is one of [Games], and the official one if none is named. Besides the [Switches], a lower box
// takes "off", a new pay, or a pattern and a pay, as in "two-pairs=aabb:match+10".
//
// A pattern is dice that the roll must contain: letters for different faces, or the faces themselves,
// with "/" between alternatives; or "any". A pay is a number; "sum", of all five dice; or "match", the
// highest sum of dice that fit the pattern. The last two may add a number.
func ParseRules(text string) (Rules, error) {
	d, err := describeRules(text)
	if err != nil {
		return Rules{}, fmt.Errorf("rules %s: %w", typed.Quote(text), err)
	}
	return intern(d), nil
}

func describeRules(text string) (d description, err error) {
	items := strings.FieldsFunc(typed.Plain(text), func(r rune) bool { return r == ',' || r == ';' })
	items = slices.DeleteFunc(items, func(item string) bool { return typed.Fold(item) == "" && !strings.Contains(item, "=") })
	g := games[0]
	if len(items) > 0 && !strings.Contains(items[0], "=") {
		if g, err = findGame(items[0]); err != nil {
			return d, err
		}
		items = items[1:]
	}
	d = g.description
	if _, err := d.setAll(items); err != nil {
		return d, err
	}
	if d.lacks(Yahtzee) {
		d.settings[jokerSwitch] = uint8(JokerNone)
		d.settings[yahtzeeBonusSwitch] = 0
	}
	return d, nil
}

func (d *description) lacks(b Box) bool { return d.lower[b] == lowerBox{} }

func (d *description) joker() Joker { return Joker(d.settings[jokerSwitch]) }

// setAll sets switches such as "rolls=4", and returns what they named.
func (d *description) setAll(items []string) (named []part, err error) {
	for _, item := range items {
		name, value, _ := strings.Cut(item, "=")
		p, err := findPart(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(named, p) {
			return nil, fmt.Errorf("%s is set twice", p)
		}
		if err := d.set(p, strings.TrimSpace(value)); err != nil {
			return nil, err
		}
		named = append(named, p)
	}
	return named, nil
}

func findPart(name string) (part, error) {
	for b := range Box(NumBoxes) { // which spares the built-in games the search through all languages
		if name == b.String() {
			return boxPart(b), nil
		}
	}
	if place := findSwitch(name); place >= 0 {
		return part(place), nil
	}
	if b, err := ParseBox(name); err == nil {
		return boxPart(b), nil
	}
	switch typed.Fold(name) {
	case "dice", "columns":
		return 0, errors.New("only games of five dice and one column are covered")
	}
	var names []string
	for _, s := range switches {
		names = append(names, s.Name)
	}
	return 0, fmt.Errorf("%s is no switch: after the game come %s", typed.Quote(name), series.Or(append(names, "a lower box")))
}

func (d *description) set(p part, value string) (err error) {
	b, isBox := p.box()
	if !isBox {
		d.settings[p], err = switches[p].parse(value)
		return err
	}
	if d.lower[b], err = d.lower[b].changed(b, value, d.cup); err != nil {
		return fmt.Errorf("%s: %w", b, err)
	}
	return nil
}

func (d *description) differsIn(p part, other *description) bool {
	if b, isBox := p.box(); isBox {
		return d.lower[b] != other.lower[b]
	}
	return d.settings[p] != other.settings[p]
}

// textOn returns a game's name and the switches that turn it into the description.
func (d *description) textOn(g *game) string {
	items := []string{g.name}
	for p := range part(numSwitches + NumBoxes) {
		implied := d.lacks(Yahtzee) && (p == jokerSwitch || p == yahtzeeBonusSwitch)
		if implied || !d.differsIn(p, &g.description) {
			continue
		}
		if b, isBox := p.box(); isBox {
			items = append(items, p.String()+"="+d.lower[b].changeFrom(g.lower[b]))
		} else {
			items = append(items, p.String()+"="+switches[p].format(d.settings[p]))
		}
	}
	return strings.Join(items, ",")
}
