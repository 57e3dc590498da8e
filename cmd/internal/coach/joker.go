package coach

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
)

// JokerRule says in a few sentences what a joker is under some rules, or nothing if there are no jokers.
func JokerRule(r engine.Rules) []string {
	if !r.Boxes().Has(engine.Yahtzee) || r.Joker() == engine.JokerNone {
		return nil
	}
	extra := fmt.Sprintf("A joker is an extra %[1]s: %[2]s alike, rolled when the %[1]s box", r.Title(engine.Yahtzee), r.Cup())
	filled := extra + " is already filled, even with 0."
	const asIfFitting = "a lower box pays for it as if the dice fitted"
	switch {
	case r.Joker() == engine.JokerBest:
		return []string{extra + " already holds points.", "The box that it goes in pays the most that it can hold."}
	case r.ForcedOrder():
		return []string{filled, "It goes in the next box, and " + asIfFitting + "."}
	case r.Joker() == engine.JokerFree:
		return []string{filled, "It may go in any open box.", "If the upper box of its face is filled, " + asIfFitting + "."}
	}
	return []string{
		filled, "It must go in the upper box of its face.",
		"If that is filled it must go in the lower section, where " + asIfFitting + ".",
		"If that is full too, it fills another upper box with 0.",
	}
}

// NoJokers says what happens instead, under rules that have no jokers.
func NoJokers(r engine.Rules) string {
	return fmt.Sprintf("There are no jokers: %s alike fill a box like any other roll.", r.Cup())
}

// Joker says what the joker rule does with the dice in a position, or nothing if they are no joker.
func Joker(p engine.Position) string {
	state := p.Card.State()
	if !state.IsJoker(p.Dice) {
		return ""
	}
	sentences := []string{fmt.Sprintf("Joker: this is an extra %s.", state.Rules.Title(engine.Yahtzee))}
	if bonus := state.Score(p.Dice, engine.Ones).Bonus; bonus > 0 {
		sentences = append(sentences, fmt.Sprintf("It earns a bonus of %d.", bonus))
	}
	return strings.Join(append(sentences, jokerPlaces(state, p.Dice)), " ")
}

func jokerPlaces(state engine.State, dice engine.Dice) string {
	rules := state.Rules
	own := engine.Box(dice.Faces()[0] - 1)
	title := rules.Title(own)
	choices := state.Choices(dice)
	switch {
	case rules.Joker() == engine.JokerBest && rules.ForcedOrder():
		return "The next box pays the most that it can hold."
	case rules.Joker() == engine.JokerBest:
		return "Any open box will do, and pays the most that it can hold."
	case rules.ForcedOrder():
		return "It goes in the next box." + paidInFull(state, dice, "")
	case rules.Joker() == engine.JokerFree && choices.Has(own):
		state.Filled |= 1 << own
		return "Any open box will do." + paidInFull(state, dice, " only once "+title+" is filled")
	case rules.Joker() == engine.JokerFree:
		return "Any open box will do." + paidInFull(state, dice, "")
	case choices.Has(own):
		return fmt.Sprintf("It must go in %s while that box is open.", title)
	case choices&engine.UpperBoxes == 0:
		return title + " is filled, so it must go in a lower box." + paidInFull(state, dice, "")
	}
	return title + " and all lower boxes are filled, so it fills another upper box with 0."
}

// paidInFull names, in a sentence of its own, any open boxes that pay for the dice only because they are a joker.
func paidInFull(state engine.State, dice engine.Dice, condition string) string {
	var titles []string
	for b := range state.Choices(dice).All() {
		if state.Score(dice, b).Points > (engine.State{Rules: state.Rules}).Score(dice, b).Points {
			titles = append(titles, state.Rules.Title(b))
		}
	}
	switch len(titles) {
	case 0:
		return ""
	case 1:
		return " " + titles[0] + " pays in full" + condition + "."
	}
	return " " + series.And(titles) + " pay in full" + condition + "."
}
