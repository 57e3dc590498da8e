package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
)

// Joker says what the joker rule does with the dice in a position, or nothing if they are no joker.
func Joker(p engine.Position) string {
	state := p.Card.State()
	rules := p.Card.Rules()
	if !state.IsJoker(p.Dice) {
		return ""
	}
	own := engine.Box(p.Dice.Faces()[0] - 1)
	title := rules.Title(own)
	choices := state.Choices(p.Dice)
	switch {
	case rules.Joker() == engine.JokerBest && rules.ForcedOrder():
		return "Joker: the next box pays the most that it can hold."
	case rules.Joker() == engine.JokerBest:
		return "Joker: any open box will do, and pays the most that it can hold."
	case rules.ForcedOrder():
		return "Joker: the dice go in the next box." + paidInFull(state, p.Dice, "")
	case rules.Joker() == engine.JokerFree && choices.Has(own):
		state.Filled |= 1 << own
		return "Joker: any open box will do." + paidInFull(state, p.Dice, " only once "+title+" is filled")
	case rules.Joker() == engine.JokerFree:
		return "Joker: any open box will do." + paidInFull(state, p.Dice, "")
	case choices.Has(own):
		return fmt.Sprintf("Joker: an extra %s must go in %s while that box is open.", rules.Title(engine.Yahtzee), title)
	case choices&engine.UpperBoxes == 0:
		return fmt.Sprintf("Joker: %s is filled, so it must go in a lower box.", title) + paidInFull(state, p.Dice, "")
	}
	return fmt.Sprintf("Joker: %s and all lower boxes are filled, so an upper box takes a zero.", title)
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
