package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/merge"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/typed"
)

type mergeOptions struct {
	reportFlags
	games *uint64
	all   bool
}

func newMerge(s *streams) *cobra.Command {
	var o mergeOptions
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the parts of a run that was split over machines",
		Long: `Join the --json answers of a simulate, compare or match that was split with --first-game, and give the
report of the single run. The answers may come in any order, one or many to a file; "-" is standard input.`,
		Example: `  yahtzee simulate --seed 1 --games 5k --json > a.json
  yahtzee simulate --seed 1 --games 5k --first-game 5k --json > b.json
  yahtzee merge a.json b.json --plot whole.png`,
		RunE: func(_ *cobra.Command, paths []string) error { return o.run(s, paths) },
	}
	o.add(cmd, "as the command that was split does")
	cmd.Flag("plot").Usage = "draw the run's plot to a .png, .svg or .pdf file"
	addFlag(cmd, &o.games, optional(typed.ParseCount), "games", "N", "", "refuse unless the parts have N games, as when the first or last is lost")
	cmd.Flags().BoolVar(&o.all, "all", false, "give a comparison's long text, as compare --all does")
	return cmd
}

func (o *mergeOptions) run(s *streams, paths []string) error {
	whole, err := readWhole(s, paths)
	if err != nil {
		return err
	}
	if o.games != nil && *o.games != whole.Games {
		return fmt.Errorf("the parts have %s from game %d on, and --games asks for %s",
			words.Plural(whole.Games, "game"), whole.FirstGame, words.Count(*o.games))
	}
	if o.all && whole.Command() != "compare" {
		return fmt.Errorf("--all gives the long text of compare, and these are parts of %s: leave it out", whole.Command())
	}
	whole.Targets = append(whole.Targets, o.atLeast...)
	whole.AtMost = append(whole.AtMost, o.atMost...)
	if err := s.openOutputs(o.csv, o.plot); err != nil {
		return err
	}
	return o.finish(s, whole.Report(o.all))
}

func readWhole(s *streams, paths []string) (*merge.Whole, error) {
	if len(paths) == 0 {
		return nil, errors.New(`name the files to join, as in: yahtzee merge a.json b.json ("-" is standard input)`)
	}
	var parts []*merge.Part
	for _, path := range paths {
		inFile, err := readFile(s, path, func(r io.Reader) ([]*merge.Part, error) { return merge.Read(inputName(path), r) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, inFile...)
	}
	return merge.Join(parts)
}
