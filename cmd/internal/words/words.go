// Package words writes numbers, dice and moves as the program's sentences do, in the terminal and on the page.
package words

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine"
)

// Safe escapes control characters, so that a user's text cannot send commands to a terminal.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\u200d' {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// Capital makes the first letter of an English phrase a capital.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Who returns what to call a player.
func Who(name string) string { return cmp.Or(name, "You") }

// Faces writes dice apart, as in "1 1 6 6 6".
func Faces(d engine.Dice) string { return strings.Join(strings.Split(d.String(), ""), " ") }

// Action says what a move does, as in "hold 6 6 6 and roll 1 1 again" or "score 25 in Full House".
func Action(p engine.Position, m engine.Move) string {
	b, scores := m.Box()
	held, _ := m.Held()
	spending := ""
	if p.Roll >= p.Card.Rules().Rolls() {
		spending = ", using a spare roll"
	}
	switch {
	case scores:
		return scoring(p, p.Score(b))
	case held.Len() == 0:
		return fmt.Sprintf("roll all %s dice again%s", p.Card.Rules().Cup(), spending)
	}
	return fmt.Sprintf("hold %s and roll %s again%s", Faces(held), Faces(p.Dice.Without(held)), spending)
}

func scoring(p engine.Position, score engine.Score) string {
	state := p.Card.State()
	text := fmt.Sprintf("score %d in %s", score.Points, state.Rules.Title(score.Box))
	if more := score.Points - state.Score(p.Dice, score.Box).Points; more > 0 {
		text += fmt.Sprintf(" (%d of them for the first roll)", more)
	}
	if score.Bonus > 0 {
		text += fmt.Sprintf(", with a Yahtzee bonus of %d", score.Bonus)
	}
	if after := state.After(score); after.Spare() > state.Spare() && !after.Done() {
		text += ", and save " + Plural(after.Spare()-state.Spare(), "roll")
	}
	return text
}

// Doing names a move briefly, as in "holding 6 6 6" or "scoring Full House".
func Doing(rules engine.Rules, m engine.Move) string {
	b, scores := m.Box()
	held, _ := m.Held()
	switch {
	case scores:
		return "scoring " + rules.Title(b)
	case held.Len() == 0:
		return fmt.Sprintf("rolling all %s dice again", rules.Cup())
	}
	return "holding " + Faces(held)
}

// Under names any rules but the default, as in " under yatzy rules", to stand at the end of a clause.
func Under(rules engine.Rules) string {
	if rules == (engine.Rules{}) {
		return ""
	}
	return fmt.Sprintf(" under %s rules", rules)
}
