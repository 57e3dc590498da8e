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
		Example: `  # Compare three built-in strategies
  yahtzee compare optimal greedy tips
  # Test your own program, under the name "mine"
  yahtzee compare optimal "mine=bot:python3 bot.py" --games 10k --plot mine.svg
  # What does it cost to play for a score of 300?
  yahtzee compare optimal target:300 --games 1M`,
		Long: `Each strategy plays the same games alone, and each of its moves is compared with the best move.
The loss of a move is the number of points by which it lowers the expected final score. Losses depend
very little on luck, so they tell strategies apart in far fewer games than average scores do.

` + strategiesHelp(),
		ValidArgsFunction: completeStrategy,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), s, args) },
	}
	o.add(cmd, "100k", "strategy,score,count")
	addFlag(cmd, &o.scores, csvFile.parsePath, "scores", "FILE", "", "save a CSV file with a row for each game and strategy: its boxes, bonuses, total and loss")
	addSwitch(cmd, &o.all, "all", "also show how the scores are spread, the losses by roll, turn and box, and the costliest moves")
	return cmd
}

func (o *compareOptions) run(ctx context.Context, s *streams, names []string) error {
	if len(names) == 0 {
		return errors.New("name the strategies to compare, as in: yahtzee compare optimal greedy tips")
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
