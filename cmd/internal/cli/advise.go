package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

type adviseOptions struct {
	question
	roll         int // 0 if not given
	all, explain bool
	batch        string
}

func newAdvise(s *streams) *cobra.Command {
	var o adviseOptions
	cmd := &cobra.Command{
		Use:   "advise DICE",
		Short: "Say what to do with the dice",
		Long: `Say what to do with the dice, and what every other move would cost.

Give the faces in any order. Without --card the game has just begun. A box that the card does
not name is open, and one that holds 0 is filled.`,
		Example: `  yahtzee advise 11666
  yahtzee advise 1 1 3 4 6 --roll 2 --card ones=3,full-house=25 --explain
  yahtzee advise 23446 --card open=ls+chance,upper=55,lower=125,yahtzee=50 --target 235
  echo '{"dice":"11346","roll":2}' | yahtzee advise --batch -`,
		SuggestFor:        []string{"advice", "hint"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case o.batch == "" || o.record != "":
				return o.run(cmd.Context(), s, strings.Join(args, " "))
			case len(args) > 0:
				return errors.New("--batch reads the dice from its file, so give none beside it")
			}
			return o.runBatch(cmd.Context(), s)
		},
	}
	o.add(cmd)
	addRoll(cmd, &o.roll)
	addSwitch(cmd, &o.all, "all", "list every legal move")
	addSwitch(cmd, &o.explain, "explain", "show where the top moves lead")
	addFlag(cmd, &o.batch, parsePath, "batch", "FILE", "", "answer one JSON position a line from a file, or - for standard input")
	return cmd
}

func (o *adviseOptions) run(ctx context.Context, s *streams, diceText string) error {
	position, goal, err := o.positionAndGoal(s, diceText)
	if err != nil {
		return err
	}
	solution, err := o.solve(ctx, s, position.Card, goal, false)
	if err != nil {
		return err
	}
	advice := report.Advice{All: o.all}
	advice.Advice, err = coach.AdviseFrom(solution, position)
	if err == nil && o.explain {
		err = advice.Explain(ctx, o.solver)
	}
	if err == nil && o.roll == 0 && o.record == "" {
		advice.Later, err = advice.LaterRolls()
	}
	if err != nil {
		return err
	}
	return s.print(advice, o.json)
}

func (o *adviseOptions) positionAndGoal(s *streams, diceText string) (p engine.Position, goal solver.Goal, err error) {
	p.Roll = cmp.Or(o.roll, 1)
	p.Dice, err = engine.ParseDice(diceText)
	switch {
	case err != nil:
		return p, goal, err
	case o.record != "":
		return o.recordedPosition(s, p.Dice)
	case diceText == "":
		return p, goal, fmt.Errorf("give the %s dice, as in: yahtzee advise 11346", o.rules.Cup())
	}
	p.Card, goal, err = o.readFlags(s)
	return p, goal, cmp.Or(err, p.Check())
}

// recordedPosition returns where the record stands, with the dice that it ends on or else those that were given.
func (o *adviseOptions) recordedPosition(s *streams, dice engine.Dice) (engine.Position, solver.Goal, error) {
	game, goal, err := o.readRecord(s)
	if err != nil {
		return engine.Position{}, goal, err
	}
	p, rolled := game.Position()
	if rolled {
		dice = cmp.Or(dice, p.Dice)
	}
	switch {
	case dice.Len() == 0:
		who := words.Who(game.Setup().Players[game.Seat()].Name)
		err = fmt.Errorf("the record stops before a roll: give the %s that %s rolled", diceCount(p.Card.Rules().Cup().Len()-p.Dice.Len()), who)
	case o.roll > 0 && (rolled || o.roll != p.Roll+1):
		err = game.JoinTurn(dice, o.roll)
	case !rolled:
		err = game.RollReal(dice)
	case dice != p.Dice:
		err = fmt.Errorf("the record ends on the dice %s, which wait for a move: add that move to it, or say with --roll which roll %s is", p.Dice, dice)
	}
	if err != nil {
		return p, goal, fmt.Errorf("%s: %w", inputName(o.record), err)
	}
	p, _ = game.Position()
	return p, goal, nil
}

func diceCount(n int) string {
	if n == 1 {
		return "die"
	}
	return fmt.Sprint(n, " dice")
}
