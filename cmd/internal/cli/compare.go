package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

type compareOptions struct {
	runFlags
	all bool
}

func newCompare(s *streams) *cobra.Command {
	var o compareOptions
	cmd := &cobra.Command{
		Use:   "compare STRATEGY...",
		Short: "Play strategies on the same dice, and show where each loses points",
		Long: `Play strategies on the same dice. The solver grades every move, which measures the points that a
strategy gives up far more finely than its mean does, and shows where it loses them.

` + strategy.Help(),
		Example: `  yahtzee compare optimal greedy tips
  yahtzee compare optimal "mine=bot:python3 bot.py" --games 10k --plot mine.svg
  yahtzee compare optimal target:300 --games 1M`,
		ValidArgsFunction: completeStrategy,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), s, args) },
	}
	o.add(cmd, "100k", "strategy,score,count")
	addFlag(cmd, &o.scores, csvFile.parsePath, "scores", "FILE", "", "write a CSV row for each game and strategy: its boxes, bonuses, total and loss")
	addSwitch(cmd, &o.all, "all", "add the spread of the scores, all parts of the losses, and the costliest moves")
	return cmd
}

func (o *compareOptions) run(ctx context.Context, s *streams, names []string) error {
	if len(names) == 0 {
		return errors.New("name the strategies, as in: yahtzee compare optimal greedy tips")
	}
	specs, err := parseEach(names, strategy.Parse)
	if err != nil {
		return err
	}
	run, err := o.begin(ctx, s, specs...)
	if err != nil {
		return err
	}
	if o.scores != "" {
		if run.EachCompared, err = report.ComparedRows(s.outputs.Get(o.scores), run.Card.Rules(), run.labels); err != nil {
			return err
		}
	}
	standings, err := sims.Compare(ctx, run.Config, run.players...)
	if err != nil {
		return err
	}
	return o.finish(s, report.Comparison{Run: run.Run, Labels: run.labels, Standings: standings, All: o.all})
}
