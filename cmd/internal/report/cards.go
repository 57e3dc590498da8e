package report

import (
	"fmt"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// adviseCommand returns the command that gives advice on a position. No part of it needs quoting.
func adviseCommand(p engine.Position, opponents ...engine.Card) string {
	parts := []string{fmt.Sprintf("yahtzee advise %s --roll %d%s", p.Dice, p.Roll, cardFlags(p.Card))}
	for _, card := range opponents {
		parts = append(parts, card.String())
	}
	return strings.Join(parts, " --vs ")
}

// cardFlags returns the flags that give a card and its rules, each after a space.
func cardFlags(card engine.Card) (flags string) {
	if card.Rules() != (engine.Rules{}) {
		flags += " --rules " + card.Rules().String()
	}
	if card.State().Filled != 0 {
		flags += " --card " + card.String()
	}
	return flags
}

// from says where games start, as in "official rules" or "yacht rules from ones=3".
func from(card engine.Card) string {
	text := card.Rules().String() + " rules"
	if card.State().Filled != 0 {
		text += ", from " + card.String()
	}
	return text
}

// rollsOfTurn says how many rolls a card's turn can have, as in "3" or "3 (and 2 spare)".
func rollsOfTurn(card engine.Card) string {
	usual := card.Rules().Rolls()
	if spare := card.State().Rolls() - usual; spare > 0 {
		return fmt.Sprintf("%d (and %d spare)", usual, spare)
	}
	return fmt.Sprint(usual)
}

// scoreName says what a card's values count.
func scoreName(card engine.Card) string {
	if card.HasTotal() {
		return "Expected score"
	}
	return "Points to come"
}

func totalSoFar(card engine.Card) string {
	if bonus := card.State().UpperBonus(); bonus > 0 {
		return fmt.Sprintf("%d, including the upper bonus of %d", card.State().Total, bonus)
	}
	return fmt.Sprint(card.State().Total)
}
