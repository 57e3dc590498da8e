package report

import (
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
)

// adviseCommand returns the command that gives advice on a position. No part of it needs quoting.
func adviseCommand(p engine.Position) string {
	command := fmt.Sprintf("yahtzee advise %s --roll %d", p.Dice, p.Roll)
	if p.Card.Rules() != (engine.Rules{}) {
		command += " --rules " + p.Card.Rules().String()
	}
	if p.Card.State().Filled != 0 {
		command += " --card " + p.Card.String()
	}
	return command
}

// from says where games start, as in "official rules" or "yacht rules from ones=3".
func from(card engine.Card) string {
	text := card.Rules().String() + " rules"
	if card.State().Filled != 0 {
		text += ", from " + card.String()
	}
	return text
}

// scoreName says what a card's values count.
func scoreName(card engine.Card) string {
	if card.HasTotal() {
		return "Expected score"
	}
	return "Points to come"
}
