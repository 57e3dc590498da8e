package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// The limits that hold under all rules.
const (
	// MaxRolls is the most rolls in a turn, without spare ones.
	MaxRolls = 4
	// MaxSpare is the most spare rolls that a player can have. It is reached by scoring the first roll in every turn before
	// the last.
	MaxSpare = (MaxRolls - 1) * (NumBoxes - 1)
	// MaxPoints is the most that a box or a bonus pays.
	MaxPoints = 200
	// MaxUpper is the highest upper subtotal.
	MaxUpper = MaxDice * oneOfEach
	// MaxTotal is an upper limit on a total. It counts the upper boxes and their bonus, all lower boxes, and a Yahtzee bonus
	// in every turn but one.
	MaxTotal = MaxUpper + MaxPoints*(1+(NumBoxes-6)+(NumBoxes-1))
)

// Joker is a rule for Yahtzees that are scored when the Yahtzee box is already filled.
type Joker uint8

const (
	// JokerForced is the official rule. The dice must go in the upper box of their face. If that box is filled, they must go
	// in an open lower box, which pays as if they fitted its pattern. Only if no lower box is open may they go in another
	// upper box.
	JokerForced Joker = iota
	// JokerFree allows any open box. If the upper box of the dice's face is filled, a lower box pays as if they fitted its
	// pattern.
	JokerFree
	// JokerNone allows any open box, scored as usual.
	JokerNone
	// JokerBest allows any open box, and that box pays its highest possible score. It applies only if the Yahtzee box holds
	// points: after a zero there, a Yahtzee is an ordinary roll.
	JokerBest
)

var jokerNames = []string{JokerForced: "forced", JokerFree: "free", JokerNone: "none", JokerBest: "best"}

// String returns "forced", "free", "none" or "best".
func (j Joker) String() string {
	if int(j) >= len(jokerNames) {
		return fmt.Sprintf("joker %d", uint8(j))
	}
	return jokerNames[j]
}

// Rules is a named game and any switches that change it, such as "yatzy,rolls=4": see [ParseRules]. The zero value is the
// official game. Two Rules that print the same are ==.
type Rules struct {
	other *rulebook // nil for the official game
}

func (r Rules) book() *rulebook {
	if r.other == nil {
		return &official
	}
	return r.other
}

// String returns the game's name, followed by the switches that differ from that game's defaults.
func (r Rules) String() string { return r.book().text }

// Game returns the name of the built-in game that these rules are based on: one of [Games].
func (r Rules) Game() string { return r.book().game.name }

// Boxes returns the boxes of the card. A game has one turn for each.
func (r Rules) Boxes() BoxSet { return r.book().boxes }

// Cup returns the number of dice that the game is played with.
func (r Rules) Cup() Cup { return r.book().cup() }

// Order returns the boxes from the top of the printed card down.
func (r Rules) Order() []Box { return slices.Clone(r.book().order) }

// ForcedOrder reports whether the boxes must be filled in their [Rules.Order].
func (r Rules) ForcedOrder() bool { return r.book().settings[orderSwitch] == forcedOrder }

// Rolls returns the usual number of rolls in a turn, from 1 to [MaxRolls]. [State.Rolls] counts spare rolls too.
func (r Rules) Rolls() int { return int(r.book().settings[rollsSwitch]) }

// SavedRolls returns the most unused rolls that a player can keep for later turns, up to [MaxSpare].
func (r Rules) SavedRolls() int { return min(int(r.book().settings[savedRollsSwitch]), MaxSpare) }

// BonusRolls returns the number of bonus rolls that each player starts with. A turn may spend one of them.
func (r Rules) BonusRolls() int { return int(r.book().settings[bonusRollsSwitch]) }

// HasSpare reports whether the rules have spare rolls: either saved rolls or bonus rolls.
func (r Rules) HasSpare() bool { return r.book().hasSpare }

// FirstRollBonus returns how much more a lower box other than Chance pays for a first roll that fits its pattern.
func (r Rules) FirstRollBonus() int { return int(r.book().settings[firstRollBonusSwitch]) }

// Joker returns the rule for extra Yahtzees.
func (r Rules) Joker() Joker { return r.book().joker() }

// UpperGoal returns the upper subtotal that earns the upper bonus.
func (r Rules) UpperGoal() int { return int(r.book().settings[upperGoalSwitch]) }

// UpperBonus returns the bonus for an upper subtotal of [Rules.UpperGoal] or more.
func (r Rules) UpperBonus() int { return int(r.book().settings[upperBonusSwitch]) }

// YahtzeeBonus returns the bonus for a Yahtzee when the Yahtzee box already holds points.
func (r Rules) YahtzeeBonus() int { return int(r.book().settings[yahtzeeBonusSwitch]) }

// rewardsFifty reports whether points in the Yahtzee box make later Yahtzees worth more than a zero does.
func (r Rules) rewardsFifty() bool { return r.YahtzeeBonus() > 0 || r.Joker() == JokerBest }

// Title returns what this game's card calls a box, as in "Aces" or "Full House".
func (r Rules) Title(b Box) string {
	if b >= NumBoxes {
		return b.String()
	}
	return cmp.Or(r.book().game.titles[b], boxNames[b].title)
}

// Remark returns a note on the common variations of this game, or "" if it has none.
func (r Rules) Remark() string { return r.book().game.remark }

// Pays describes what a box pays, as in "three alike: sum of all dice". It returns "" for a box that the game lacks.
func (r Rules) Pays(b Box) string {
	switch {
	case !r.Boxes().Has(b):
		return ""
	case b.Face() > 0:
		return fmt.Sprintf("sum of all %ds", b.Face())
	}
	return r.book().lower[b].words(r.Cup())
}

// Possible returns every number of points that a filled box can hold, in rising order. It returns nil for a box that the
// game lacks.
func (r Rules) Possible(b Box) []int {
	if !r.Boxes().Has(b) {
		return nil
	}
	return slices.Clone(r.book().possible[b])
}

// checkHas refuses a box that the game lacks.
func (r Rules) checkHas(b Box) error {
	if !r.Boxes().Has(b) {
		return fmt.Errorf("%s has no %s box", r, r.Title(b))
	}
	return nil
}
