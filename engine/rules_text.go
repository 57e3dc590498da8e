package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A description defines a set of rules completely. It is comparable, so it can be a map key.
type description struct {
	base     *game // the built-in game that gives the order of the boxes
	settings settings
	lower    [NumBoxes]lowerBox
}

// ParseRules reads a game's name followed by any switches, as in "official,joker=free,rolls=4,full-house=30". The game is
// one of [Games], and defaults to the official one. A switch is one of [Switches] or the name of a lower box. A box's value
// is "off", a new pay, or a pattern and a pay, as in "two-pairs=aabb:match+10".
//
// A [Pattern] gives the dice that the roll must contain. A pay is a fixed number, or "sum" for the sum of all dice, or
// "match" for the highest sum of dice that fit the pattern. "sum" and "match" may add a number, as in "sum+20".
func ParseRules(text string) (Rules, error) {
	if last := lastParsed.Load(); last != nil && last.text == text {
		return last.rules, nil
	}
	d, err := describeRules(text)
	if err != nil {
		return Rules{}, fmt.Errorf("rules %s: %w", typed.Quote(text), err)
	}
	rules := intern(d)
	lastParsed.Store(&parsedRules{text, rules})
	return rules, nil
}

// lastParsed caches the last result of ParseRules, since every line of a batch usually names the same rules.
var lastParsed atomic.Pointer[parsedRules]

type parsedRules struct {
	text  string
	rules Rules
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
	if err := d.setAll(items); err != nil {
		return d, err
	}
	if d.lacks(Yahtzee) {
		d.settings[jokerSwitch] = uint8(JokerNone)
		d.settings[yahtzeeBonusSwitch] = 0
	}
	if nearest := d.nearestGame(); nearest.order != "" {
		d.base = nearest
	}
	return d, d.check()
}

// check refuses switches that do not go together.
func (d *description) check() error {
	if goal := int(d.settings[upperGoalSwitch]); goal > d.cup().highestUpper() {
		return fmt.Errorf("upper-goal is a whole number from 1 to %d with %s dice, not %d", d.cup().highestUpper(), d.cup(), goal)
	}
	if d.settings[savedRollsSwitch] > 0 && d.settings[bonusRollsSwitch] > 0 {
		return errors.New("a game has saved-rolls or bonus-rolls, but not both")
	}
	for b := range Box(NumBoxes) {
		if d.lacks(b) {
			continue
		}
		if err := cmp.Or(d.lower[b].pattern.Check(d.cup()), d.lower[b].checkLimit(d.cup(), d.firstRollBonus(b))); err != nil {
			return fmt.Errorf("%s: %w", b, err)
		}
	}
	return nil
}

func (d *description) cup() Cup { return Cup(d.settings[diceSwitch]) }

func (d *description) meant(b Box) Box {
	if b == FiveKind && d.lacks(b) && d.cup() == 5 {
		return Yahtzee
	}
	return b
}

// firstRollBonus returns how much more a box pays for a first roll that fits.
func (d *description) firstRollBonus(b Box) int {
	if b.Face() > 0 || b == Chance {
		return 0
	}
	return int(d.settings[firstRollBonusSwitch])
}

func (d *description) lacks(b Box) bool { return d.lower[b] == lowerBox{} }

func (d *description) joker() Joker { return Joker(d.settings[jokerSwitch]) }

// setAll applies switches such as "rolls=4".
func (d *description) setAll(items []string) error {
	seen := map[string]bool{}
	for _, item := range items {
		written, value, _ := strings.Cut(item, "=")
		name, err := d.set(written, strings.TrimSpace(value))
		if seen[name] {
			return fmt.Errorf("%s is set twice", name)
		}
		if err != nil {
			return err
		}
		seen[name] = true
	}
	if !d.lacks(Yahtzee) {
		d.lower[Yahtzee].pattern = allAlike(d.cup())
	}
	return nil
}

// set applies one switch. It returns the switch's standard name, however the user spelled it.
func (d *description) set(written, value string) (name string, err error) {
	if place := findSwitch(written); place >= 0 {
		d.settings[place], err = switches[place].parse(value)
		return switches[place].Name, err
	}
	b, err := ParseBox(written)
	if err != nil {
		return "", refuseSwitch(written)
	}
	if !strings.Contains(value, ":") && typed.Fold(written) != typed.Fold(b.String()) { // with a pattern, "5k" adds a box and is not an alias
		b = d.meant(b)
	}
	if d.lower[b], err = d.lower[b].changed(b, value, d.cup()); err != nil {
		return b.String(), fmt.Errorf("%s: %w", b, err)
	}
	return b.String(), nil
}

func refuseSwitch(name string) error {
	if typed.Fold(name) == "columns" {
		return errors.New("only games whose card has one column are supported")
	}
	var names []string
	for _, s := range switches {
		names = append(names, s.Name)
	}
	return fmt.Errorf("%s is not a switch: after the game's name you can set %s", typed.Quote(name), series.Or(append(names, "a lower box")))
}

// textOn returns the text of the rules: the name of g, and the switches that turn g into this description.
func (d *description) textOn(g *game) string {
	items := []string{g.name}
	for place, s := range switches {
		implied := d.lacks(Yahtzee) && (place == jokerSwitch || place == yahtzeeBonusSwitch)
		if !implied && d.settings[place] != g.settings[place] {
			items = append(items, s.Name+"="+s.format(d.settings[place]))
		}
	}
	for b := range Box(NumBoxes) {
		old := g.lower[b]
		if b == Yahtzee && !d.lacks(b) {
			old.pattern = d.lower[b].pattern // the number of dice sets this pattern, so it is never printed
		}
		if d.lower[b] != old {
			items = append(items, b.String()+"="+d.lower[b].changeFrom(old))
		}
	}
	return strings.Join(items, ",")
}
