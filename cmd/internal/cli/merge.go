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
	addSwitch(cmd, &o.all, "all", "give a comparison's long text, as compare --all does")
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
		return fmt.Errorf("the parts have %s from game %d on, and --games asks for %s",
			words.Plural(whole.Games, "game"), whole.FirstGame, words.Count(*o.games))
	}
	if o.all && whole.Command != "compare" {
		return fmt.Errorf("--all gives the long text of compare, and these are parts of %s: leave it out", whole.Command)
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
