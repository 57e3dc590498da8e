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
		Long: `Write a strategy guide: what each common tip costs and where to break it, the best first moves,
what each box is worth, and the odds. Every figure is solved on the spot, which takes some seconds.`,
		Example: `  yahtzee guide
  yahtzee guide --rules kniffel --html guide.html`,
		SuggestFor: []string{"tips", "strategy", "learn"},
		Args:       noArgs,
		RunE:       func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	addRules(cmd, &o.rules)
	addFlag(cmd, &o.html, htmlFile.parsePath, "html", "FILE", "", "write it as a page that prints on two sheets")
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, &o.json)
	return cmd
}

func (o *guideOptions) run(ctx context.Context, s *streams) error {
	files, err := s.openOutputs(o.html)
	if err != nil {
		return err
	}
	defer files.discard()
	var stop func()
	o.solver.Progress, stop = s.working("Solving")
	solved, err := guide.New(ctx, o.rules, o.solver)
	stop()
	if err != nil {
		return err
	}
	guide := report.Guide{Guide: solved}
	if err := files.write(o.html, guide.HTML); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	switch {
	case o.html == "" || o.json:
		return s.print(guide, o.json)
	case files.stdout != nil:
		return nil
	}
	return s.printText(func(p *report.Page) {
		p.Lead("The guide is in %s. Open it in a browser to print it.", words.Safe(o.html))
	})
}
