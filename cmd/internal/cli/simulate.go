package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

type simulateOptions struct {
	runFlags
	strategy strategy.Spec
}

func newSimulate(s *streams) *cobra.Command {
	var o simulateOptions
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Play many games with one strategy, and show the final scores",
		Example: `  # Play ten million games perfectly, with dice that can be repeated
  yahtzee simulate --games 10M --seed 1
  # Draw the scores of a player who follows the usual advice for beginners
  yahtzee simulate --strategy tips --games 100k --plot tips.png
  # Save every decision, to train a model
  yahtzee simulate --games 1000 --decisions training.csv`,
		Long: `The computer plays the games alone. The answer shows the average final score, how the scores are
spread, and what each box brings.

` + strategiesHelp(),
		Args: onlyFlags("--strategy tips --games 1000"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd, "1M", "score,count")
	addFlag(cmd, &o.strategy, strategy.Parse, "strategy", "STRATEGY", strategy.Optimal, "choose the moves with this strategy, from the list above")
	addFlag(cmd, &o.scores, csvFile.parsePath, "scores", "FILE", "", "save a CSV file with a row for each game: its number, boxes, bonuses and total")
	o.addDecisions(cmd)
	return cmd
}

func (o *simulateOptions) run(ctx context.Context, s *streams) error {
	run, err := o.begin(ctx, s, o.strategy)
	if err != nil {
		return err
	}
	if o.scores != "" {
		if run.Each, err = report.GameRows(s.outputs.Get(o.scores), run.Card.Rules()); err != nil {
			return err
		}
	}
	if o.decisions != "" {
		if err := o.logGames(ctx, s, &run); err != nil {
			return err
		}
	}
	result, err := sims.Simulate(ctx, run.Config, run.players[0])
	if err != nil {
		return err
	}
	return o.finish(s, report.Simulation{Run: run.Run, Label: run.labels[0], Result: result})
}
