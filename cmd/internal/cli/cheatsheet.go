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
		Short: "Make a cheat sheet that fits on one page, or rate your own",
		Example: `  # Find a sheet, and save it as text and as a page to print
  yahtzee cheatsheet --out sheet.txt --html card.html
  # Find a longer sheet for Yatzy
  yahtzee cheatsheet --rules yatzy --lines 20
  # Rate a sheet that you have edited
  yahtzee cheatsheet sheet.txt`,
		Long: `A cheat sheet is a way to play that is simple enough to follow at the table. It has a short list of
which dice to hold, and a par for each box: a typical score, against which you judge where to score.

Without a FILE, the program searches for the best sheet. With a FILE, it rates the sheet in that file.
Either way it shows the sheet's exact average score, and how many points each line is worth.
To have another command play by a sheet, give it the strategy cheatsheet:FILE.`,
		SuggestFor: []string{"sheet", "cheat", "cheat-sheet"},
		RunE: func(cmd *cobra.Command, files []string) error {
			switch {
			case len(files) > 1:
				return errors.New("cheatsheet rates one file at a time: to compare sheets, run yahtzee compare cheatsheet:a.txt cheatsheet:b.txt")
			case len(files) == 1 && cmd.Flags().Changed("lines"):
				return errors.New("--lines sets the length of a new sheet, but a sheet from a file is only rated: leave out either --lines or the file")
			}
			return o.run(cmd.Context(), s, files)
		},
	}
	addRules(cmd, &o.rules)
	addFlag(cmd, &o.lines, between(cheatsheet.MinLines, cheatsheet.MaxLines, "the limit is 5 to 40 lines"), "lines", "N", "12", "allow at most this many lines in the list of what to hold")
	addFlag(cmd, &o.out, textFile.parsePath, "out", "FILE", "", "save the sheet as a text file, which you can edit and rate again")
	addFlag(cmd, &o.html, htmlFile.parsePath, "html", "FILE", "", "save the sheet as a web page to print")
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

// readSheets reads the file of each cheatsheet:FILE strategy, and sets its Policy.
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
