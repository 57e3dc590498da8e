package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
)

// runRecord advises where a record stands, as if its rules, card, roll and opponents had been given as flags.
func (o *adviseOptions) runRecord(ctx context.Context, s *streams, given func(flag string) bool, diceText string) error {
	for _, flag := range []string{"batch", "rules", "card", "vs"} {
		if given(flag) {
			return fmt.Errorf("--record gives the rules, the card and the opponents, so it cannot go with --%s", flag)
		}
	}
	game, err := readFile(s, o.record, record.Read)
	if err != nil {
		return err
	}
	t := &play.Game{Game: game}
	if err := o.enterDice(t, diceText); err != nil {
		return fmt.Errorf("%s: %w", inputName(o.record), err)
	}
	if o.exact && len(t.Opponents()) != 1 {
		return fmt.Errorf("--exact solves a game of two, and this record has %s", words.Plural(len(t.Cards()), "player"))
	}
	p, _ := t.Position()
	o.rules = p.Card.Rules()
	o.text = p.Card.String()
	o.roll = p.Roll
	if o.target == nil && len(o.obey) == 0 {
		for _, card := range t.Opponents() {
			o.vs = append(o.vs, card.String())
		}
	}
	return o.run(ctx, s, p.Dice.String())
}

// enterDice leaves five dice on the table: those that the record ends on, or else the ones that were given.
func (o *adviseOptions) enterDice(t *play.Game, text string) error {
	dice, err := engine.ParseDice(text)
	if err != nil {
		return err
	}
	p, rolled := t.Position()
	if rolled && text == "" {
		dice = p.Dice
	}
	switch {
	case t.Over():
		return errors.New("this game is finished, so no move is left: see yahtzee review")
	case dice.Len() == 0:
		who := words.Who(t.Setup().Players[t.Seat()].Name)
		return fmt.Errorf("the record stops before a roll: give the %s that %s rolled", diceCount(5-p.Dice.Len()), who)
	case o.roll > 0 && (rolled || o.roll != p.Roll+1):
		return t.JoinTurn(dice, o.roll)
	case !rolled:
		return t.RollReal(dice)
	case dice != p.Dice:
		return fmt.Errorf("the record ends on the dice %s, which wait for a move: add that move to it, or say with --roll which roll %s is", p.Dice, dice)
	}
	return nil
}

func diceCount(n int) string {
	if n == 1 {
		return "die"
	}
	return fmt.Sprint(n, " dice")
}
