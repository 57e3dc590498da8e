package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/guide"
)

type guideOptions struct {
	rules  engine.Rules
	html   string
	solver solver.Options
	json   bool
}

func newGuide(s *streams) *cobra.Command {
	var o guideOptions
	cmd := &cobra.Command{
		Use:   "guide",
		Short: "Write a strategy guide for any rules",
		Example: `  # Read the guide in the terminal
  yahtzee guide
  # Make a guide to Kniffel that you can print
  yahtzee guide --rules kniffel --html guide.html`,
		Long: `The guide shows how many points each common tip costs and when to ignore it, the best move for every
first roll, what each box is worth, and the odds of making it. All figures are worked out for the
rules that you choose, which takes a few seconds.`,
		SuggestFor: []string{"tips", "strategy", "learn"},
		Args:       onlyFlags("--rules yatzy"),
		RunE:       func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	addRules(cmd, &o.rules)
	addFlag(cmd, &o.html, htmlFile.parsePath, "html", "FILE", "", "save the guide as a web page that prints on two sheets of paper")
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, &o.json)
	return cmd
}

func (o *guideOptions) run(ctx context.Context, s *streams) error {
	if err := s.openOutputs(o.html); err != nil {
		return err
	}
	o.solver.Progress = s.showProgress("Solving")
	solved, err := guide.New(ctx, o.rules, o.solver)
	s.hideProgress()
	if err != nil {
		return err
	}
	answer := report.Guide{Guide: solved}
	if err := s.outputs.Fill(o.html, answer.HTML); err != nil {
		return err
	}
	if o.html == "" || o.json {
		return s.print(answer, o.json)
	}
	if err := s.outputs.Commit(); err != nil || s.outputs.TakesStdout() {
		return err
	}
	return s.printText(func(p *report.Page) {
		p.Lead("The guide is in %s. Open it in a browser to print it.", words.Safe(o.html))
	})
}
