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

type matchOptions struct{ runFlags }

func newMatch(s *streams) *cobra.Command {
	var o matchOptions
	cmd := &cobra.Command{
		Use:   "match STRATEGY STRATEGY...",
		Short: "Play strategies against each other, and see which wins most",
		Long: `Play two to eight strategies against each other. Each sees the others' cards, and seats rotate from game
to game. The solver takes the luck of every roll out of the results, so that a few thousand games show
even a small edge.

` + strategy.Help(),
		Example: `  yahtzee match win optimal --games 20k
  yahtzee match "mine=bot:python3 bot.py" optimal tips --plot wins.svg`,
		ValidArgsFunction: completeStrategy,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), s, args) },
	}
	o.add(cmd, "10k", "strategy,score,count")
	cmd.Flag("plot").Usage = "draw the shares of wins to a .png, .svg or .pdf file"
	return cmd
}

func (o *matchOptions) run(ctx context.Context, s *streams, names []string) error {
	if len(names) < 2 || len(names) > engine.MaxPlayers {
		return fmt.Errorf("a match has 2 to %d strategies, not %d: try yahtzee match win optimal", engine.MaxPlayers, len(names))
	}
	specs, labels, err := parseStrategies(names)
	if err != nil {
		return err
	}
	run, err := o.planAny(s, specs)
	if err != nil {
		return err
	}
	if !run.Card.HasTotal() {
		return fmt.Errorf("totals decide a match, so the short card %s needs its total, as in total=230", run.Card)
	}
	files, err := s.openOutputs(o.csv, o.plot)
	if err != nil {
		return err
	}
	defer files.discard()
	players, err := start(ctx, run.Seed, 1, o.botTimeout, specs...)
	defer strategy.Stop(players...)
	if err != nil {
		return err
	}
	progress, stop := s.working("Playing")
	run.Progress = progress
	standings, err := sims.Match(ctx, run.Config, players...)
	stop()
	if err != nil {
		return failed(err)
	}
	match := report.Match{Run: run, Labels: labels, Standings: standings}
	if err := o.finish(files, match); err != nil {
		return err
	}
	return s.print(match, o.json)
}
