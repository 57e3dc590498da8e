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
		Short: "Show the final score to expect from a scorecard, with the best play",
		Example: `  # What does perfect play score on average?
  yahtzee solve
  # What does it cost to take every full house at once?
  yahtzee solve --obey "take full-house"
  # What is the chance of 270 or more, with three boxes open?
  yahtzee solve --card open=sixes+large-straight+chance,upper=45,total=170,yahtzee=50 --target 270
  # How does a saved game stand?
  yahtzee solve --record game.txt
  # Save the value of every situation in Yatzy
  yahtzee solve --rules yatzy --export states.csv`,
		Long: `This answers for the moment between two turns, before the dice are rolled. It gives the expected
final score, which is the average with perfect play. With --target it gives the chance of reaching that
score instead, and with --vs the chance of winning. With --obey it also shows how many points a rule
of thumb costs. For dice that are already rolled, use "yahtzee advise".`,
		Args: onlyFlags("--card ones=3,sixes=24"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd)
	addFlag(cmd, &o.export, csvFile.parsePath, "export", "FILE", "", "save a CSV file with every situation that can arise between turns, and the points still to expect from it")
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
	if o.export != "" { // An export needs memory for every turn, so check that first.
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

// cardAndGoal refuses a record in which a turn has begun, because the dice already rolled change the card's value.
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
		err = fmt.Errorf("%s stops in the middle of a turn, and solve answers only between turns: run %s",
			inputName(o.record), report.Command("advise", "--record", o.record))
	}
	return p.Card, goal, err
}
