package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type simulateOptions struct {
	runFlags
	strategy          strategy.Spec
	scores, decisions string
}

func newSimulate(s *streams) *cobra.Command {
	var o simulateOptions
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Play a strategy over many games",
		Long:  "Play a strategy over many games, and show how they end.\n\n" + strategy.Help(),
		Example: `  yahtzee simulate --games 10M --seed 1
  yahtzee simulate --strategy tips --games 100k --plot tips.png
  yahtzee simulate --games 1000 --decisions training.jsonl`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd, "1M", "score,count")
	addFlag(cmd, &o.strategy, strategy.Parse, "strategy", "STRATEGY", strategy.Optimal, "who plays")
	addFlag(cmd, &o.scores, csvFile.parsePath, "scores", "FILE", "", "write a CSV row for each game: its number, boxes, bonuses and total")
	addFlag(cmd, &o.decisions, jsonLinesFile.parsePath, "decisions", "FILE", "", "write each decision, with the value of every move, as JSON Lines")
	return cmd
}

func (o *simulateOptions) run(ctx context.Context, s *streams) error {
	run, err := o.plan(s, o.strategy)
	if err != nil {
		return err
	}
	if o.scores != "" && run.Card.Short() {
		return needsFullCard("--scores writes")
	}
	files, err := s.openOutputs(o.csv, o.plot, o.scores, o.decisions)
	if err != nil {
		return err
	}
	defer files.discard()
	writers, err := o.gameWriters(ctx, files, run)
	if err != nil {
		return err
	}
	players, err := start(ctx, run.Seed, 0, o.botTimeout, o.strategy)
	defer strategy.Stop(players...)
	if err != nil {
		return err
	}
	progress, stop := s.working("Playing")
	run.Progress = progress
	if o.decisions != "" && progress != nil { // then the writing is what takes the time
		run.Progress = nil
		writers = append(writers, func(g sims.Game) error {
			progress(float64(g.Number-run.FirstGame) / float64(run.Games))
			return nil
		})
	}
	if len(writers) > 0 {
		run.Each = eachOf(writers)
	}
	result, err := sims.Simulate(ctx, run.Config, players[0])
	stop()
	if err != nil {
		return failed(err)
	}
	simulation := report.Simulation{Run: run, Label: o.strategy.Name(), Result: result}
	if err := o.finish(files, simulation); err != nil {
		return err
	}
	return s.print(simulation, o.json)
}

// gameWriters returns a function for each output that needs every game.
func (o *simulateOptions) gameWriters(ctx context.Context, files *outputs, run report.Run) (writers []func(sims.Game) error, err error) {
	err = files.write(o.scores, func(w io.Writer) error {
		write, err := report.GameRows(w, run.Card.Rules())
		writers = append(writers, write)
		return err
	})
	if err != nil || o.decisions == "" {
		return writers, err
	}
	solution, err := solver.Solve(ctx, run.Card, solver.Goal{}, o.solver)
	decisions := files.get(o.decisions)
	return append(writers, func(g sims.Game) error {
		if decisions.unread { // Valuing every move is slow, and the other outputs wait.
			return nil
		}
		return writeDecisions(decisions, solution, g)
	}), err
}

func eachOf(writers []func(sims.Game) error) func(sims.Game) error {
	return func(g sims.Game) error {
		for _, write := range writers {
			if err := write(g); err != nil {
				return err
			}
		}
		return nil
	}
}
