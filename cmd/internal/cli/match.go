package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

func newMatch(s *streams) *cobra.Command {
	o := runFlags{together: true}
	cmd := &cobra.Command{
		Use:   "match STRATEGY STRATEGY...",
		Short: "Play strategies against each other, and show which wins most",
		Example: `  # Does playing to win beat playing for points?
  yahtzee match win optimal --games 20k
  # Let your own program, under the name "mine", play against two others
  yahtzee match "mine=bot:python3 bot.py" optimal tips --plot wins.svg`,
		Long: `Two to eight strategies play at one table. Each sees the others' scorecards, and they take turns to
go first. The program measures how lucky each roll was and corrects the results for it, so a few
thousand games are enough to show even a small advantage.

` + strategiesHelp(),
		ValidArgsFunction: completeStrategy,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.match(cmd.Context(), s, args) },
	}
	o.add(cmd, "10k", "strategy,score,count")
	o.addDecisions(cmd)
	cmd.Flag("plot").Usage = "save a chart of how often each strategy wins, as a .png, .svg or .pdf file"
	return cmd
}

func (f *runFlags) match(ctx context.Context, s *streams, names []string) error {
	if len(names) < 2 || len(names) > engine.MaxPlayers {
		return fmt.Errorf("a match has 2 to %d strategies, not %d: name them as in yahtzee match win optimal", engine.MaxPlayers, len(names))
	}
	specs, err := parseEach(names, strategy.Parse)
	if err != nil {
		return err
	}
	run, err := f.begin(ctx, s, specs...)
	if err != nil {
		return err
	}
	if !run.Card.HasTotal() {
		return fmt.Errorf("totals decide a match, so the short card %s needs its total, as in total=230", run.Card)
	}
	if f.decisions != "" {
		f.logMatch(s, &run)
	}
	standings, err := sims.Match(ctx, run.Config, run.players...)
	if err != nil {
		return err
	}
	return f.finish(s, report.Match{Run: run.Run, Labels: run.labels, Standings: standings})
}
