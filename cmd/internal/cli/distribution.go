package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type distributionOptions struct {
	cardFlags
	reportFlags
	strategies []strategy.Spec
	bestOf     int // 0 if not given
	solver     solver.Options
}

func newDistribution(s *streams) *cobra.Command {
	var o distributionOptions
	cmd := &cobra.Command{
		Use:   "distribution [SCORE...]",
		Short: "Show the exact chance of every final score, and how lucky a score is",
		Example: `  # How lucky is 312?
  yahtzee distribution 312
  # What score usually wins a game of four?
  yahtzee distribution --best-of 4
  # What does playing for 300 cost, and how does it change the scores?
  yahtzee distribution --strategy optimal --strategy target:300 --plot scores.png
  # How likely is a bad game?
  yahtzee distribution --at-most 150
  # Save every chance for a spreadsheet, with two boxes already filled
  yahtzee distribution --card ones=3,yahtzee=50 --csv scores.csv`,
		Long: `The chances are calculated, not simulated. They assume perfect play from a new scorecard, unless
you give --strategy or --card. The answer also has the chances of rolling one, two or more Yahtzees.
For each SCORE that you name, it shows the chance of that score or more, as --at-least does.`,
		SuggestFor:        []string{"statistics", "stats", "luck", "percentile"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			scores, err := parseEach(args, strategy.ParseScore)
			if err != nil {
				return fmt.Errorf("%w: distribution takes scores, as --at-least does, and a strategy after --strategy", err)
			}
			o.atLeast = append(o.atLeast, scores...)
			return o.run(cmd.Context(), s)
		},
	}
	o.cardFlags.add(cmd)
	o.reportFlags.add(cmd, "strategy,score,probability,cumulative")
	addListFlag(cmd, &o.strategies, parseExactStrategy, "strategy", "STRATEGY",
		"choose the moves this way: "+strategy.Choices(true)+`; "yahtzee simulate --help" explains them; may be repeated (default optimal)`)
	addFlag(cmd, &o.bestOf, between(1, 10_000, "the limit is 1 to 10,000 players"), "best-of", "N", "", "also show the highest score among N players, which is the same as your best score in N games")
	addSolverFlags(cmd, &o.solver)
	return cmd
}

func parseExactStrategy(text string) (strategy.Spec, error) {
	spec, err := strategy.Parse(text)
	if !spec.Exact() {
		err = fmt.Errorf("%q has no exact distribution: choose %s, or use simulate", text, strategy.Choices(true))
	}
	return spec, err
}

func (o *distributionOptions) run(ctx context.Context, s *streams) error {
	card, err := o.card(s)
	if err != nil {
		return err
	}
	if len(o.strategies) == 0 {
		o.strategies = []strategy.Spec{{Kind: strategy.Optimal}}
	}
	if err := s.readSheets(card.Rules(), o.strategies); err != nil {
		return err
	}
	if err := s.openOutputs(o.csv, o.plot); err != nil {
		return err
	}
	keepWithin(o.solver)
	o.solver.Progress = s.showProgress("Solving")
	all, err := strategy.Distribute(ctx, card, o.strategies, o.solver)
	if err != nil {
		return err
	}
	answer := report.Distributions{Card: card, AtMost: distinct(o.atMost), Players: o.bestOf}
	for i, spec := range o.strategies {
		answer.All = append(answer.All, report.Scores{Label: spec.Name(), Distribution: all[i], Exact: true})
		if o.bestOf > 0 {
			answer.Best = append(answer.Best, report.Scores{Label: spec.Name(), Distribution: all[i].BestOf(o.bestOf), Exact: true})
		}
		if spec.Kind == strategy.Target {
			o.atLeast = append(o.atLeast, spec.Target)
		}
	}
	answer.AtLeast = distinct(o.atLeast)
	if answer.Baseline, err = o.baseline(ctx, card, answer.All[0]); err != nil {
		return err
	}
	if err := o.finish(s, answer); err != nil || !o.json {
		return err
	}
	for i := 1; i < len(all); i++ { // Each further strategy has a line of its own.
		if err := report.JSON(s.out, answer.StrategyJSON(i)); err != nil {
			return err
		}
	}
	return nil
}

// baseline returns the mean that the text compares each strategy with. That is the first strategy's, or the optimal
// mean if the first plays for a target.
func (o *distributionOptions) baseline(ctx context.Context, card engine.Card, first report.Scores) (report.Baseline, error) {
	if o.strategies[0].Kind != strategy.Target {
		return report.Baseline{Label: first.Label, Mean: first.Mean}, nil
	}
	quietly := o.solver
	quietly.Progress = nil
	best, err := solver.Solve(ctx, card, solver.Goal{}, quietly)
	if err != nil {
		return report.Baseline{}, err
	}
	return report.Baseline{Label: strategy.Optimal, Mean: best.Value()}, nil
}
