package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/merge"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims"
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
		Short: "Combine the results of a long run that was played in parts",
		Example: `  # Play games 0 to 4,999 and games 5,000 to 9,999 separately, and combine them
  yahtzee simulate --seed 1 --games 5k --json > a.json
  yahtzee simulate --seed 1 --games 5k --first-game 5k --json > b.json
  yahtzee merge a.json b.json --plot whole.png`,
		Long: `You can split a long simulate, compare or match over several computers. Give every part the same
--seed and its own --first-game, and save its --json output. This command then gives the report that a
single run would have given. The files may be in any order, and a file may hold several parts.
To read standard input, give - as the FILE.`,
		RunE: func(_ *cobra.Command, paths []string) error { return o.run(s, paths) },
	}
	o.add(cmd, "those of the command that was split")
	cmd.Flag("plot").Usage = "save a chart of the whole run, as a .png, .svg or .pdf file"
	addFlag(cmd, &o.games, optional(typed.ParseCount), "games", "N", "", "check that the parts add up to N games, so that a missing first or last part is noticed")
	addSwitch(cmd, &o.all, "all", "show the longer report of a comparison, as compare --all does")
	return cmd
}

func (o *mergeOptions) run(s *streams, paths []string) error {
	if len(paths) == 0 {
		return errors.New(`name the files to join, as in: yahtzee merge a.json b.json ("-" is standard input)`)
	}
	files, err := parseEach(paths, func(path string) ([]*merge.Part, error) {
		return readFile(s, path, func(r io.Reader) ([]*merge.Part, error) { return merge.Read(inputName(path), r) })
	})
	if err != nil {
		return err
	}
	whole, err := merge.Join(slices.Concat(files...))
	if err != nil {
		return err
	}
	if o.games != nil && *o.games != whole.Games {
		return fmt.Errorf("the parts have %s from game %d on, and --games asks for %s: check that you have named every part",
			words.Plural(whole.Games, "game"), whole.FirstGame, words.Count(*o.games))
	}
	if o.all && whole.Command != "compare" {
		return fmt.Errorf("--all applies only to compare, and these are parts of %s: leave it out", whole.Command)
	}
	whole.Targets = distinct(append(whole.Targets, o.atLeast...))
	whole.AtMost = distinct(append(whole.AtMost, o.atMost...))
	if err := s.openOutputs(o.csv, o.plot); err != nil {
		return err
	}
	switch whole.Command {
	case "simulate":
		return o.finish(s, report.Simulation{Run: whole.Run, Label: whole.Labels[0], Result: sims.MergeSimulations(whole.Simulations...)})
	case "compare":
		return o.finish(s, report.Comparison{Run: whole.Run, Labels: whole.Labels, Standings: sims.MergeComparisons(whole.Comparisons...), All: o.all})
	}
	return o.finish(s, report.Match{Run: whole.Run, Labels: whole.Labels, Standings: sims.MergeMatches(whole.Matches...)})
}
