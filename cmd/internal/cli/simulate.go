package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type simulateOptions struct {
	runFlags
	strategy strategy.Spec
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
		solution, err := solver.Solve(ctx, run.Card, solver.Goal{}, o.solver)
		if err != nil {
			return err
		}
		run.Config = withDecisions(run.Config, solution, s.outputs.Get(o.decisions))
	}
	result, err := sims.Simulate(ctx, run.Config, run.players[0])
	if err != nil {
		return err
	}
	return o.finish(s, report.Simulation{Run: run.Run, Label: run.labels[0], Result: result})
}

// withDecisions returns a run that also writes a line for each decision, with the advice for it.
// That is far slower than playing, so the progress is that of the writing.
func withDecisions(plain sims.Config, solution *solver.Solution, out *outfile.File) sims.Config {
	run := plain
	run.Progress = nil
	run.Each = func(g sims.Game) error {
		plain.Progress(float64(g.Number-run.FirstGame) / float64(run.Games))
		if err := writeDecisions(out, solution, g); err != nil || plain.Each == nil {
			return err
		}
		return plain.Each(g)
	}
	return run
}

func writeDecisions(out *outfile.File, solution *solver.Solution, g sims.Game) error {
	if out.Unread() { // The other outputs should not wait for lines that nobody reads.
		return nil
	}
	for _, d := range g.Decisions() {
		advice, err := coach.AdviseFrom(solution, d.Position)
		if err != nil {
			return err
		}
		if err := report.Decision(out, g, advice, d.Move); err != nil {
			return err
		}
	}
	return nil
}
