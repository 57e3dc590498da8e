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
			case o.record != "":
				return o.runRecord(cmd.Context(), s, cmd.Flags().Changed, strings.Join(args, " "))
			case o.batch != "" && len(args) > 0:
				return errors.New("--batch reads the dice from its file, so give none beside it")
			case o.batch != "":
				return o.runBatch(cmd.Context(), s)
			case len(args) == 0:
				return fmt.Errorf("give the %s dice, as in: yahtzee advise 11346", o.rules.Cup())
			}
			return o.run(cmd.Context(), s, strings.Join(args, " "))
		},
	}
	o.add(cmd)
	addFlag(cmd, &o.roll, parseRoll, "roll", "N", "", "which roll of the turn the dice are (default 1)")
	cmd.Flags().BoolVar(&o.all, "all", false, "list every legal move")
	cmd.Flags().BoolVar(&o.explain, "explain", false, "show where the top moves lead")
	addFlag(cmd, &o.batch, parsePath, "batch", "FILE", "", "answer one JSON position a line from a file, or - for standard input")
	return cmd
}

func (o *adviseOptions) run(ctx context.Context, s *streams, diceText string) error {
	dice, err := engine.ParseDice(diceText)
	if err != nil {
		return err
	}
	card, goal, err := o.read(s)
	if err != nil {
		return err
	}
	position := engine.Position{Card: card, Dice: dice, Roll: cmp.Or(o.roll, 1)}
	if err := position.Check(); err != nil {
		return err
	}
	solution, err := s.solve(ctx, card, goal, o.solver)
	if err != nil {
		return err
	}
	advice := report.Advice{All: o.all}
	advice.Advice, err = coach.AdviseFrom(solution, position)
	if err == nil && o.explain {
		err = advice.Explain(ctx, o.solver)
	}
	if err == nil && o.roll == 0 {
		advice.Later, err = advice.LaterRolls()
	}
	if err != nil {
		return err
	}
	return s.print(advice, o.json)
}

// answer advises on one position of a batch, in JSON.
func (o *adviseOptions) answer(ctx context.Context, cache *solver.Cache, p engine.Position, goal solver.Goal) (any, error) {
	advice, err := coach.Advise(ctx, cache, p, goal)
	if err == nil && o.explain {
		err = advice.Explain(ctx, o.solver)
	}
	if err != nil {
		return nil, err
	}
	return report.Advice{Advice: advice}.JSON(), nil
}
