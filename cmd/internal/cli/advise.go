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
	"github.com/yahtzee/yahtzee/engine/typed"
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
		Short: "Show the best move for a roll of the dice",
		Example: `  # The first roll of a new game is 1 1 6 6 6
  yahtzee advise 11666
  # The second roll, with two boxes filled; also show the reasons
  yahtzee advise 1 1 3 4 6 --roll 2 --card ones=3,full-house=25 --explain
  # Only two boxes are open, and you need a final score of 235
  yahtzee advise 23446 --card open=large-straight+chance,upper=55,total=180,yahtzee=50 --target 235
  # Ask from another program
  echo '{"dice":"11346","roll":2}' | yahtzee advise --batch -`,
		Long: `Type the dice as digits, in any order. The program assumes the first roll of a new game. Later in
a game, give the roll with --roll and your scorecard with --card.

The answer lists the best moves. "hold 666" means that you keep three sixes and roll the other dice
again. A move's expected score is your average final score if you make that move and then play
perfectly. Its loss is how much lower that is than for the best move.`,
		SuggestFor:        []string{"advice", "hint"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case o.batch == "" || o.record != "":
				return o.run(cmd.Context(), s, strings.Join(args, " "))
			case len(args) > 0:
				return errors.New("--batch reads the dice from its file: leave out either the dice or --batch")
			}
			return o.runBatch(cmd.Context(), s)
		},
	}
	o.add(cmd)
	addRoll(cmd, &o.roll)
	addSwitch(cmd, &o.all, "all", "list every legal move, and not only the best five")
	addSwitch(cmd, &o.explain, "explain", "explain the best three moves: how the turn can end after each, and why the best one is better")
	addFlag(cmd, &o.batch, parsePath, "batch", "FILE", "", "read many positions from this file (- for standard input), one JSON object on each line, and answer each in JSON")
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
	case err != nil && strings.Contains(diceText, "="):
		return p, goal, fmt.Errorf("%s is more than the dice: put the filled boxes after --card, with commas and no spaces, "+
			"as in: yahtzee advise 11346 --card ones=3,twos=6", typed.Quote(diceText))
	case err != nil:
		return p, goal, err
	case o.record != "":
		return o.recordedPosition(s, p.Dice)
	case diceText == "":
		return p, goal, fmt.Errorf("give the %s dice, as in: yahtzee advise 11346", o.rules.Cup())
	}
	p.Card, goal, err = o.readFlags(s)
	return p, goal, cmp.Or(err, checkTyped(p, diceText))
}

// checkTyped checks a position whose dice were typed as arguments. In "11666 2", the 2 was probably meant as the roll.
func checkTyped(p engine.Position, diceText string) error {
	err, dice := p.Check(), p.Card.Rules().Cup().Len()
	if args := strings.Fields(diceText); err != nil && len(args) == 2 && len(args[0]) == dice && len(args[1]) == 1 {
		return fmt.Errorf("%w: if %[2]s is the number of the roll, write --roll %[2]s", err, args[1])
	}
	return err
}

// recordedPosition returns the position at the end of the record. If the record stops before a roll, the dice that
// were given are that roll.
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
		err = fmt.Errorf("the record ends on the dice %s, and no move follows them: add the move to the record, or use --roll to say which roll %s is", p.Dice, dice)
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
