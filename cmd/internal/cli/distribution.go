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
	exportFlags
	strategies []strategy.Spec
	atLeast    []int
	atMost     []int
	solver     solver.Options
	json       bool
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
	o.exportFlags.add(cmd, "strategy,score,probability,cumulative")
	addListFlag(cmd, &o.strategies, parseExactStrategy, "strategy", "STRATEGY", strategy.Choices(true)+"; may be repeated (default optimal)")
	addThresholds(cmd, &o.atLeast, &o.atMost)
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, &o.json)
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
	if err == nil {
		err = card.CheckPlayable()
	}
	if err != nil {
		return err
	}
	if len(o.strategies) == 0 {
		o.strategies = []strategy.Spec{{Kind: strategy.Optimal}}
	}
	files, err := s.openOutputs(o.csv, o.plot)
	if err != nil {
		return err
	}
	defer files.discard()
	var stop func()
	o.solver.Progress, stop = s.working("Solving")
	all, err := strategy.Distribute(ctx, card, o.strategies, o.solver)
	stop()
	if err != nil {
		return err
	}
	answer := report.Distributions{Card: card, AtLeast: distinct(o.atLeast), AtMost: distinct(o.atMost)}
	for i, spec := range o.strategies {
		answer.All = append(answer.All, report.Scores{Label: spec.Name(), Distribution: all[i]})
	}
	if err := o.finish(files, answer); err != nil {
		return err
	}
	if !o.json {
		return s.printText(answer.Text)
	}
	for i := range answer.All {
		if err := report.JSON(s.out, answer.JSON(i)); err != nil {
			return err
		}
	}
	return nil
}
