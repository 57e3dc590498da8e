package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/cheatsheet"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

type cheatsheetOptions struct {
	rules     engine.Rules
	lines     int
	out, html string
	solver    solver.Options
	json      bool
}

func newCheatsheet(s *streams) *cobra.Command {
	var o cheatsheetOptions
	cmd := &cobra.Command{
		Use:   "cheatsheet [FILE]",
		Short: "Find the best strategy that fits on a card, or rate your own",
		Long: `Search for the best cheat sheet: a short list of what to hold, and a par for each box that says where to score.
With a FILE, rate the sheet in it instead. Either way you get its exact mean score, and what each line is worth.
Other commands play a sheet as the strategy cheatsheet:FILE.`,
		Example: `  yahtzee cheatsheet --out sheet.txt --html card.html
  yahtzee cheatsheet --rules yatzy --lines 20
  yahtzee cheatsheet sheet.txt`,
		SuggestFor: []string{"sheet", "cheat", "cheat-sheet"},
		RunE: func(cmd *cobra.Command, files []string) error {
			switch {
			case len(files) > 1:
				return errors.New("cheatsheet rates one file at a time: for several, use compare with cheatsheet:FILE for each")
			case len(files) == 1 && cmd.Flags().Changed("lines"):
				return errors.New("--lines is for a search, and a FILE is only rated: give one of them")
			}
			return o.run(cmd.Context(), s, files)
		},
	}
	addRules(cmd, &o.rules)
	addFlag(cmd, &o.lines, between(cheatsheet.MinLines, cheatsheet.MaxLines, "the limit is 5 to 40 lines"), "lines", "N", "12", "the most lines of what to hold")
	addFlag(cmd, &o.out, textFile.parsePath, "out", "FILE", "", "write the sheet as text, to edit or to play")
	addFlag(cmd, &o.html, htmlFile.parsePath, "html", "FILE", "", "write it as one card to print")
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, &o.json)
	return cmd
}

func (o *cheatsheetOptions) run(ctx context.Context, s *streams, files []string) error {
	keepWithin(o.solver)
	sheets, err := parseEach(files, func(path string) (*cheatsheet.Sheet, error) { return s.readSheet(o.rules, path) })
	if err != nil {
		return err
	}
	if err := s.openOutputs(o.out, o.html); err != nil {
		return err
	}
	var answer report.Cheatsheet
	if sheets == nil {
		o.solver.Progress = s.showProgress("Searching")
		answer.Rating, err = cheatsheet.Search(ctx, o.rules, o.lines, o.solver)
	} else {
		o.solver.Progress = s.showProgress("Rating")
		answer.Rating, err = cheatsheet.Rate(ctx, sheets[0], o.solver)
	}
	s.hideProgress()
	if err != nil {
		return err
	}
	if err := errors.Join(s.outputs.Fill(o.out, answer.File), s.outputs.Fill(o.html, answer.HTML)); err != nil {
		return err
	}
	return s.print(answer, o.json)
}

func (s *streams) readSheet(rules engine.Rules, path string) (*cheatsheet.Sheet, error) {
	return readFile(s, expandHome(path), func(r io.Reader) (*cheatsheet.Sheet, error) { return cheatsheet.Read(rules, r) })
}

// readSheets gives each strategy that names a cheat sheet its policy.
func (s *streams) readSheets(rules engine.Rules, specs []strategy.Spec) error {
	for i, spec := range specs {
		if spec.Kind != strategy.Sheet {
			continue
		}
		sheet, err := s.readSheet(rules, spec.File)
		if err != nil {
			return err
		}
		specs[i].Policy = sheet.Policy()
	}
	return nil
}
