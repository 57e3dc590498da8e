package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

type compareOptions struct {
	runFlags
	scores string
	all    bool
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
	cmd.Flags().BoolVar(&o.all, "all", false, "add the spread of the scores, all parts of the losses, and the costliest moves")
	return cmd
}

func (o *compareOptions) run(ctx context.Context, s *streams, names []string) (err error) {
	if len(names) == 0 {
		return errors.New("name the strategies, as in: yahtzee compare optimal greedy tips")
	}
	specs, labels, err := parseStrategies(names)
	if err != nil {
		return err
	}
	comparison := report.Comparison{Labels: labels, All: o.all}
	if comparison.Run, err = o.plan(s, specs...); err != nil {
		return err
	}
	if o.scores != "" && comparison.Card.Short() {
		return needsFullCard("--scores writes")
	}
	files, err := s.openOutputs(o.csv, o.plot, o.scores)
	if err != nil {
		return err
	}
	defer files.discard()
	err = files.write(o.scores, func(w io.Writer) (err error) {
		comparison.EachCompared, err = report.ComparedRows(w, comparison.Card.Rules(), comparison.Labels)
		return err
	})
	if err != nil {
		return err
	}
	players, err := start(ctx, comparison.Seed, 0, o.botTimeout, specs...)
	defer strategy.Stop(players...)
	if err != nil {
		return err
	}
	var stop func()
	comparison.Progress, stop = s.working("Playing")
	comparison.Standings, err = sims.Compare(ctx, comparison.Config, players...)
	stop()
	if err != nil {
		return failed(err)
	}
	if err := o.finish(files, comparison); err != nil {
		return err
	}
	return s.print(comparison, o.json)
}
