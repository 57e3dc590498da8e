package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

type solveOptions struct {
	question
	export string
}

func newSolve(s *streams) *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Give the value of a card before its next roll",
		Long: `Give the value of a card before its next roll, with the best play: the expected final score,
the chance of reaching a target, or the chance of winning. With --obey, also give the price of
rules of thumb: the points that obeying them costs.`,
		Example: `  yahtzee solve
  yahtzee solve --obey "take full-house"
  yahtzee solve --record game.txt
  yahtzee solve --rules yatzy --export states.csv
  yahtzee solve --card open=sixes+ls+chance,upper=45,lower=125,yahtzee=50 --target 270`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd)
	addFlag(cmd, &o.export, csvFile.parsePath, "export", "FILE", "", "write every reachable state and its expected points to come, as CSV")
	return cmd
}

func (o *solveOptions) run(ctx context.Context, s *streams) error {
	card, goal, err := o.cardAndGoal(s)
	if err != nil {
		return err
	}
	if err := s.openOutputs(o.export); err != nil {
		return err
	}
	if o.export != "" && !(coach.Aim{Goal: goal}).ForPoints() {
		return errors.New("--export writes expected points, and cannot write the chances for a target or against opponents: leave out one or the other")
	}
	if o.export != "" { // which takes the whole table, where a value could do with a part
		if _, err := o.solver.Job(ctx, solver.OptimalMemory(card, goal)); err != nil {
			return err
		}
	}
	appraisal, err := coach.Appraise(card, goal, func(goal solver.Goal) (*solver.Solution, error) {
		return o.solve(ctx, s, card, goal, o.export != "")
	})
	if err != nil {
		return err
	}
	export := func(w io.Writer) error { return report.States(ctx, w, card.Rules(), appraisal.Solution.States()) }
	if err := s.outputs.Fill(o.export, export); err != nil {
		return err
	}
	return s.print(report.Solved{Appraisal: appraisal}, o.json)
}

// cardAndGoal refuses a record in which a turn has begun, since that would make the card's value another one.
func (o *solveOptions) cardAndGoal(s *streams) (engine.Card, solver.Goal, error) {
	if o.record == "" {
		return o.readFlags(s)
	}
	game, goal, err := o.readRecord(s)
	if err != nil {
		return engine.Card{}, goal, err
	}
	p, _ := game.Position()
	if p.Roll > 0 {
		err = fmt.Errorf("%s stops in the middle of a turn, and solve values a card between turns: see %s",
			inputName(o.record), report.Command("advise", "--record", o.record))
	}
	return p.Card, goal, err
}
