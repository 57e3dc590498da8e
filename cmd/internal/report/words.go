package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/yahtzee/yahtzee/engine"
)

// Safe spells out the characters that a terminal would obey instead of show.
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

// Count writes a number with commas between its thousands.
func Count[N int | uint64](n N) string {
	return message.NewPrinter(language.English).Sprint(n)
}

// Plural writes a count and its noun, as in "1 game" or "1,000 games".
func Plural[N int | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// percent writes a chance, and never rounds it to certain or impossible.
func percent(chance float64) string {
	switch {
	case chance <= 0:
		return "0%"
	case chance >= 1-1e-14:
		return "100%"
	case chance < 0.00005:
		return "<0.01%"
	case chance > 0.99995:
		return ">99.99%"
	}
	return fmt.Sprintf("%.2f%%", 100*chance)
}

func points(value float64) string { return fmt.Sprintf("%.2f", value) }

// small writes a positive difference, and never rounds it to nothing.
func small(value float64) string {
	if 0 < value && value < 0.005 {
		return "<0.01"
	}
	return points(value)
}

// Faces writes dice apart, as in "1 1 6 6 6".
func Faces(d engine.Dice) string { return strings.Join(strings.Split(d.String(), ""), " ") }

// Action says what a move does, as in "hold 6 6 6 and roll 1 1 again".
func Action(p engine.Position, m engine.Move) string {
	if b, scores := m.Box(); scores {
		score := p.Card.State().Score(p.Dice, b)
		text := fmt.Sprintf("score %d in %s", score.Points, p.Card.Rules().Title(b))
		if score.Bonus > 0 {
			text += fmt.Sprintf(", with a Yahtzee bonus of %d", score.Bonus)
		}
		return text
	}
	held, _ := m.Held()
	if held.Len() == 0 {
		return "roll all five dice again"
	}
	return fmt.Sprintf("hold %s and roll %s again", Faces(held), Faces(p.Dice.Without(held)))
}

// Capital makes the first letter of an English phrase a capital.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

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
