package cli

import (
	"context"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
)

// readRecord reads the game that --record names, and fills in the question as if its rules, card and
// opponents had been given as flags.
func (q *question) readRecord(s *streams, given func(flag string) bool) (*play.Game, error) {
	for _, flag := range []string{"batch", "rules", "card", "vs"} {
		if given(flag) {
			return nil, fmt.Errorf("--record gives the rules, the card and the opponents, so it cannot go with --%s", flag)
		}
	}
	game, err := readFile(s, q.record, record.Read)
	if err != nil {
		return nil, err
	}
	t := &play.Game{Game: game}
	switch {
	case t.Over():
		return nil, fmt.Errorf("%s: this game is finished, so no move is left: see yahtzee review", inputName(q.record))
	case q.exact && len(t.Opponents()) != 1:
		return nil, fmt.Errorf("--exact solves a game of two, and this record has %s", words.Plural(len(t.Cards()), "player"))
	}
	p, _ := t.Position()
	q.rules = p.Card.Rules()
	q.text = p.Card.String()
	if q.target == nil && len(q.obey) == 0 {
		for _, card := range t.Opponents() {
			q.vs = append(q.vs, card.String())
		}
	}
	return t, nil
}

// runRecord advises where a record stands.
func (o *adviseOptions) runRecord(ctx context.Context, s *streams, given func(flag string) bool, diceText string) error {
	t, err := o.readRecord(s, given)
	if err != nil {
		return err
	}
	if err := o.enterDice(t, diceText); err != nil {
		return fmt.Errorf("%s: %w", inputName(o.record), err)
	}
	p, _ := t.Position()
	o.roll = p.Roll
	return o.run(ctx, s, p.Dice.String())
}

// enterDice leaves a whole roll on the table: those that the record ends on, or else the ones that were given.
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
	case dice.Len() == 0:
		who := words.Who(t.Setup().Players[t.Seat()].Name)
		return fmt.Errorf("the record stops before a roll: give the %s that %s rolled", diceCount(p.Card.Rules().Cup().Len()-p.Dice.Len()), who)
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
