package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type distributionOptions struct {
	cardFlags
	reportFlags
	strategies []strategy.Spec
	solver     solver.Options
}

func newDistribution(s *streams) *cobra.Command {
	var o distributionOptions
	cmd := &cobra.Command{
		Use:   "distribution",
		Short: "Give the exact chance of every final score",
		Long:  "Give the exact chance of every final score from a card, and of one, two or more Yahtzees, with no sampling.",
		Example: `  yahtzee distribution --at-least 300 --at-most 150
  yahtzee distribution --strategy optimal --strategy tips --plot scores.png
  yahtzee distribution --card ones=3,yahtzee=50 --csv scores.csv`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.cardFlags.add(cmd)
	o.reportFlags.add(cmd, "strategy,score,probability,cumulative")
	addListFlag(cmd, &o.strategies, parseExactStrategy, "strategy", "STRATEGY", strategy.Choices(true)+"; may be repeated (default optimal)")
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
	if err := s.openOutputs(o.csv, o.plot); err != nil {
		return err
	}
	o.solver.Progress = s.showProgress("Solving")
	all, err := strategy.Distribute(ctx, card, o.strategies, o.solver)
	if err != nil {
		return err
	}
	answer := report.Distributions{Card: card, AtLeast: distinct(o.atLeast), AtMost: distinct(o.atMost)}
	for i, spec := range o.strategies {
		answer.All = append(answer.All, report.Scores{Label: spec.Name(), Distribution: all[i]})
	}
	if err := o.finish(s, firstInJSON{answer}); err != nil || !o.json {
		return err
	}
	for i := 1; i < len(all); i++ {
		if err := report.JSON(s.out, answer.JSON(i)); err != nil {
			return err
		}
	}
	return nil
}

// firstInJSON is an answer whose JSON is the first strategy's. Each of the others follows on a line of its own.
type firstInJSON struct{ report.Distributions }

func (d firstInJSON) JSON() any { return d.Distributions.JSON(0) }
