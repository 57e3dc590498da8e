package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// UpperGoal is the upper subtotal that earns the upper bonus.
const UpperGoal = 63

const maxBonus = 200

// Joker is a rule for five alike that are scored when the Yahtzee box is already filled.
type Joker uint8

const (
	// JokerForced sends the dice to the upper box of their face; if that is filled, to a lower box,
	// where full house and straights pay in full; and only then to another upper box.
	JokerForced Joker = iota
	// JokerFree allows any open box. Full house and straights pay if the face's upper box is filled.
	JokerFree
	// JokerNone allows any open box, scored as usual.
	JokerNone
)

var jokerNames = []string{"forced", "free", "none"}

// String returns "forced", "free" or "none".
func (j Joker) String() string { return jokerNames[j] }

// Rules is a game and its switches. The zero value is the official game.
type Rules struct {
	bytes uint32 // see the settings
}

// A setting is a byte of Rules. A switch is stored as its exclusive or with the game's own value.
type setting uint

const (
	gameSetting setting = 8 * iota
	jokerSetting
	upperBonusSetting
	yahtzeeBonusSetting
)

func (r Rules) get(s setting) int { return int(uint8(r.bytes >> s)) }

func (r *Rules) set(s setting, value int) { r.bytes |= uint32(value) << s }

func (r Rules) variant() *variant { return variants[r.get(gameSetting)] }

// Games returns the rules of each game with no switch set: official, yatzy and yacht.
func Games() []Rules {
	games := make([]Rules, len(variants))
	for i := range games {
		games[i].set(gameSetting, i)
	}
	return games
}

// ParseRules reads a game and its switches, as in "official,joker=free,upper-bonus=50". The switches
// are joker, upper-bonus and yahtzee-bonus. If no game is named, it is the official one.
func ParseRules(text string) (Rules, error) {
	var r Rules
	seen := map[string]bool{}
	for i, part := range strings.FieldsFunc(typed.Plain(text), func(r rune) bool { return r == ',' || r == ';' }) {
		name, value, isSwitch := strings.Cut(part, "=")
		var err error
		switch name = typed.Fold(name); {
		case name == "" && !isSwitch:
		case i == 0 && !isSwitch:
			err = r.setGame(name)
		case seen[name]:
			err = fmt.Errorf("%s sets a switch twice", typed.Quote(part))
		default:
			seen[name] = true
			err = r.setSwitch(name, strings.TrimSpace(value))
		}
		if err != nil {
			return Rules{}, fmt.Errorf("rules %s: %w", typed.Quote(text), err)
		}
	}
	return r, nil
}

func (r *Rules) setGame(name string) error {
	var names []string
	for i, v := range variants {
		if names = append(names, v.name); v.name == name {
			r.set(gameSetting, i)
			return nil
		}
	}
	return fmt.Errorf("the game is %s", typed.OneOf(names))
}

func (r *Rules) setSwitch(name, value string) (err error) {
	v := r.variant()
	switch {
	case name == "upperbonus":
		err = r.setBonus(upperBonusSetting, value, v.upperBonus)
	case name != "joker" && name != "yahtzeebonus":
		err = fmt.Errorf("%s is no switch: after the game come joker, upper-bonus or yahtzee-bonus", typed.Quote(name))
	case v.yahtzeeBonus == 0:
		err = fmt.Errorf("%s has no joker and no Yahtzee bonus: its only switch is upper-bonus", v.name)
	case name == "yahtzeebonus":
		err = r.setBonus(yahtzeeBonusSetting, value, v.yahtzeeBonus)
	case !slices.Contains(jokerNames, typed.Fold(value)):
		err = fmt.Errorf("joker is %s", typed.OneOf(jokerNames))
	default:
		r.set(jokerSetting, slices.Index(jokerNames, typed.Fold(value))^int(v.joker))
	}
	return err
}

func (r *Rules) setBonus(s setting, text string, usual int) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxBonus {
		return fmt.Errorf("a bonus is a whole number from 0 to %d, not %s", maxBonus, typed.Quote(text))
	}
	r.set(s, n^usual)
	return nil
}

// String returns the game and the switches that differ from its own settings.
func (r Rules) String() string {
	text := r.Game()
	if r.get(jokerSetting) != 0 {
		text += ",joker=" + r.Joker().String()
	}
	if r.get(upperBonusSetting) != 0 {
		text += ",upper-bonus=" + strconv.Itoa(r.UpperBonus())
	}
	if r.get(yahtzeeBonusSetting) != 0 {
		text += ",yahtzee-bonus=" + strconv.Itoa(r.YahtzeeBonus())
	}
	return text
}

// Game returns "official", "yatzy" or "yacht".
func (r Rules) Game() string { return r.variant().name }

// Boxes returns the boxes of the card. A game has one turn for each.
func (r Rules) Boxes() BoxSet { return r.variant().boxes }

// Joker returns the rule for extra Yahtzees.
func (r Rules) Joker() Joker { return r.variant().joker ^ Joker(r.get(jokerSetting)) }

// UpperBonus returns the bonus for an upper subtotal of [UpperGoal] or more.
func (r Rules) UpperBonus() int { return r.variant().upperBonus ^ r.get(upperBonusSetting) }

// YahtzeeBonus returns the bonus for five alike when the Yahtzee box already holds 50.
func (r Rules) YahtzeeBonus() int { return r.variant().yahtzeeBonus ^ r.get(yahtzeeBonusSetting) }

// Title returns what this game's card calls a box, as in "Aces" or "Full House".
func (r Rules) Title(b Box) string {
	if b >= NumBoxes {
		return b.String()
	}
	return cmp.Or(r.variant().titles[b], boxNames[b].title)
}

// Pays says in words what a box pays.
func (r Rules) Pays(b Box) string {
	if b.Face() > 0 {
		return fmt.Sprintf("sum of all %ds", b.Face())
	}
	return r.variant().lower[b].pays
}

// Possible returns, in rising order, all points that a filled box can hold.
func (r Rules) Possible(b Box) []int { return slices.Clone(r.variant().possible[b]) }

// checkHas refuses a box that belongs to another game.
func (r Rules) checkHas(b Box) error {
	if !r.Boxes().Has(b) {
		return fmt.Errorf("%s has no %s box", r.Game(), r.Title(b))
	}
	return nil
}
