package cli

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
)

// askRealDice asks for a roll of real dice. The result of the whole turn will do instead.
func (s *session) askRealDice(ctx context.Context, who string, p engine.Position) error {
	cup := p.Card.Rules().Cup()
	form := "BOX=POINTS"
	if p.Card.Rules().HasSpare() {
		form += ",roll=N"
	}
	prompt := fmt.Sprintf("\n%s, roll %s dice (or give just the result, as %s): ", who, cup, form)
	if p.Dice.Len() > 0 {
		prompt = fmt.Sprintf("\n%s, holding %s, roll %d more: ", who, words.Faces(p.Dice), cup.Len()-p.Dice.Len())
	} else if p.Roll > 0 {
		prompt = fmt.Sprintf("\n%s, roll all %s again: ", who, cup)
	}
	return s.ask(ctx, prompt, func(line string) error {
		if s.isResult(line) {
			return s.fill(line)
		}
		dice, err := engine.ParseDice(line)
		b, notBox := engine.ParseBox(line)
		if err != nil && notBox == nil {
			return slipped(fmt.Errorf("to fill a box without typing the dice, give the points too, as in %s=0", b))
		}
		if err != nil {
			return slipped(err)
		}
		return slipped(s.game.RollReal(dice))
	})
}

// isResult reports whether a line gives the result of a turn with real dice, as in "full-house=25".
func (s *session) isResult(line string) bool {
	_, err := engine.ParseScore(line)
	spelled := err == nil && strings.ContainsFunc(line, unicode.IsLetter)
	return s.game.NeedsRealDice() && (spelled || strings.Contains(line, "="))
}

func (s *session) fill(line string) error {
	score, err := s.game.Setup().Card.Rules().ParseScore(line)
	if err != nil {
		return slipped(err)
	}
	seat := s.game.Seat()
	if err := s.game.Fill(score); err != nil {
		return slipped(err)
	}
	card := s.game.Cards()[seat]
	s.page.Line("%s: %d in %s, for a total of %d.",
		words.Who(s.game.Setup().Players[seat].Name), score.Points, card.Rules().Title(score.Box), card.State().Total)
	return nil
}
