package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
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
	variant uint8
	// The switches, as differences from the variant's own settings.
	joker                    Joker
	upperBonus, yahtzeeBonus int16
}

// Games returns the rules of each game with no switch set: official, yatzy and yacht.
func Games() []Rules {
	games := make([]Rules, len(variants))
	for i := range games {
		games[i].variant = uint8(i)
	}
	return games
}

// ParseRules reads a game and its switches, as in "official,joker=free,upper-bonus=50". The switches
// are joker, upper-bonus and yahtzee-bonus. If no game is named, it is the official one.
func ParseRules(text string) (Rules, error) {
	var r Rules
	seen := map[string]bool{}
	for i, part := range strings.FieldsFunc(plain(text), func(r rune) bool { return r == ',' || r == ';' }) {
		name, value, isSwitch := strings.Cut(part, "=")
		var err error
		switch name = fold(name); {
		case name == "" && !isSwitch:
		case i == 0 && !isSwitch:
			err = r.setGame(name)
		case seen[name]:
			err = fmt.Errorf("%s sets a switch twice", quote(part))
		default:
			seen[name] = true
			err = r.setSwitch(name, strings.TrimSpace(value))
		}
		if err != nil {
			return Rules{}, fmt.Errorf("rules %s: %w", quote(text), err)
		}
	}
	return r, nil
}

func (r *Rules) setGame(name string) error {
	var names []string
	for i, v := range variants {
		if names = append(names, v.name); v.name == name {
			r.variant = uint8(i)
			return nil
		}
	}
	return fmt.Errorf("the game is %s", oneOf(names))
}

func (r *Rules) setSwitch(name, value string) (err error) {
	v := variants[r.variant]
	switch {
	case name == "upperbonus":
		r.upperBonus, err = parseBonus(value, v.upperBonus)
	case name != "joker" && name != "yahtzeebonus":
		err = fmt.Errorf("%s is no switch: after the game come joker, upper-bonus or yahtzee-bonus", quote(name))
	case v.yahtzeeBonus == 0:
		err = fmt.Errorf("%s has no joker and no Yahtzee bonus: its only switch is upper-bonus", v.name)
	case name == "yahtzeebonus":
		r.yahtzeeBonus, err = parseBonus(value, v.yahtzeeBonus)
	case !slices.Contains(jokerNames, fold(value)):
		err = fmt.Errorf("joker is %s", oneOf(jokerNames))
	default:
		r.joker = Joker(slices.Index(jokerNames, fold(value))) - v.joker
	}
	return err
}

func parseBonus(text string, usual int) (difference int16, err error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxBonus {
		return 0, fmt.Errorf("a bonus is a whole number from 0 to %d, not %s", maxBonus, quote(text))
	}
	return int16(n - usual), nil
}

// String returns the game and the switches that differ from its own settings.
func (r Rules) String() string {
	text := r.Game()
	if r.joker != 0 {
		text += ",joker=" + r.Joker().String()
	}
	if r.upperBonus != 0 {
		text += ",upper-bonus=" + strconv.Itoa(r.UpperBonus())
	}
	if r.yahtzeeBonus != 0 {
		text += ",yahtzee-bonus=" + strconv.Itoa(r.YahtzeeBonus())
	}
	return text
}

// Game returns "official", "yatzy" or "yacht".
func (r Rules) Game() string { return variants[r.variant].name }

// Boxes returns the boxes of the card. A game has one turn for each.
func (r Rules) Boxes() BoxSet { return variants[r.variant].boxes }

// Joker returns the rule for extra Yahtzees.
func (r Rules) Joker() Joker { return variants[r.variant].joker + r.joker }

// UpperBonus returns the bonus for an upper subtotal of [UpperGoal] or more.
func (r Rules) UpperBonus() int { return variants[r.variant].upperBonus + int(r.upperBonus) }

// YahtzeeBonus returns the bonus for five alike when the Yahtzee box already holds 50.
func (r Rules) YahtzeeBonus() int { return variants[r.variant].yahtzeeBonus + int(r.yahtzeeBonus) }

// Title returns what this game's card calls a box, as in "Aces" or "Full House".
func (r Rules) Title(b Box) string {
	if b >= NumBoxes {
		return b.String()
	}
	return cmp.Or(variants[r.variant].titles[b], boxNames[b].title)
}

// Pays says in words what a box pays.
func (r Rules) Pays(b Box) string {
	if b.Face() > 0 {
		return fmt.Sprintf("the sum of the %ds", b.Face())
	}
	return variants[r.variant].lower[b].pays
}

// Possible returns, in rising order, all points that a filled box can hold.
func (r Rules) Possible(b Box) []int { return slices.Clone(variants[r.variant].possible[b]) }

// checkHas refuses a box that belongs to another game.
func (r Rules) checkHas(b Box) error {
	if !r.Boxes().Has(b) {
		return fmt.Errorf("%s has no %s box", r.Game(), r.Title(b))
	}
	return nil
}
