package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/review"
)

type reviewOptions struct {
	solver solver.Options
	all    bool
	reportFlags
}

func newReview(s *streams) *cobra.Command {
	var o reviewOptions
	cmd := &cobra.Command{
		Use:   "review FILE...",
		Short: "Show how much of a saved game was luck, and which mistakes mattered",
		Example: `  # Show the costliest mistakes of a game
  yahtzee review game.txt
  # List every move, and draw how the game went
  yahtzee review game.txt --all --plot chances.png
  # See how well you play over many games
  yahtzee review games/*.txt`,
		Long: `The review splits each final score into what was expected, luck and errors, and lists the costliest
mistakes. In a game against others, a move is judged by how much it lowered the chance of winning.
With several files, it shows how many points each player loses in an average game, whether they are
improving, which mistakes they repeat, and how rare each final score is.

Each FILE is a record: a text file with the moves of one game. "yahtzee play --record" and the web page
save records, and you can also type one. Each line is a turn, with the dice and the move of each roll:
  11346 hold 34 23445 hold 2345 23456 score large-straight`,
		RunE: func(cmd *cobra.Command, files []string) error { return o.run(cmd.Context(), s, files) },
	}
	addSwitch(cmd, &o.all, "all", "list every move, and how lucky each roll was")
	addFlag(cmd, &o.plot, o.parsePlot, "plot", "FILE", "",
		"save a chart of how the chances of winning changed during one game (or the expected score, for one player), "+
			"as a .png, .svg or .pdf file")
	o.addTitle(cmd)
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, &o.json)
	return cmd
}

func (o *reviewOptions) run(ctx context.Context, s *streams, files []string) error {
	if len(files) == 0 {
		return errors.New("name the saved games to review, as in: yahtzee review game.txt (to save a game, use yahtzee play --record game.txt)")
	}
	games, err := s.readRecords(ctx, o.solver.Workers, s.distinctFiles(files))
	if err != nil {
		return err
	}
	if o.plot != "" && len(games) > 1 {
		return fmt.Errorf("--plot draws one game, but %d records are named: review each on its own", len(games))
	}
	if err := s.openOutputs(o.plot); err != nil {
		return err
	}
	cache, err := s.review(ctx, o.solver, games)
	if err != nil {
		return err
	}
	o.solver.Progress = s.showProgress("Comparing with optimal play")
	assessment, err := skill.Assess(ctx, cache, games, o.solver)
	if err != nil {
		return err
	}
	reviews := report.Reviews{Games: games, Assessment: assessment, All: o.all}
	return o.drawAndPrint(s, reviews, func(w io.Writer) (string, error) { return o.format.DrawGame(w, games[0]) })
}

// readRecords replays the files on all workers. Of several faults, it reports that of the first file.
func (s *streams) readRecords(ctx context.Context, workers int, files []string) ([]skill.Reviewed, error) {
	games, faults := make([]skill.Reviewed, len(files)), make([]error, len(files))
	err := parallel.Each(ctx, workers, len(files), func(_ context.Context, _, i int) error {
		games[i].File = files[i]
		games[i].Game, faults[i] = readFile(s, files[i], record.Read)
		return nil
	})
	return games, cmp.Or(append(faults, err)...)
}

// distinctFiles names each file once, even if it was given again by another path or through a link.
func (s *streams) distinctFiles(paths []string) (distinct []string) {
	var seen []fs.FileInfo
	for _, path := range paths {
		info := outfile.Behind(s.in)
		if path != "-" {
			info, _ = os.Stat(path) // reading the file reports what is wrong
		}
		if !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			seen = append(seen, info)
			distinct = append(distinct, path)
		}
	}
	return distinct
}

// review fills in the games' reviews, with a progress bar. It returns the cache of the tables that they share.
func (s *streams) review(ctx context.Context, o solver.Options, games []skill.Reviewed) (*solver.Cache, error) {
	progress := s.showProgress("Reviewing")
	if len(games) == 1 {
		// The first table takes nearly all of the time, so the small ones after it leave the bar where it is.
		most := 0.0
		o.Progress = func(done float64) {
			most = max(most, done)
			progress(most)
		}
	}
	cache := longLivedCache(o)
	refusals := make([]memory.Error, len(games))
	var done atomic.Int64
	err := parallel.Each(ctx, o.Workers, len(games), func(ctx context.Context, _, i int) (err error) {
		games[i].Players, err = review.Game(ctx, cache, games[i].Game)
		progress(float64(done.Add(1)) / float64(len(games)))
		if refusal, refused := errors.AsType[*memory.Error](err); refused {
			refusals[i] = *refusal
			return nil
		}
		return err
	})
	// Report the largest need, so that raising --max-memory to it is enough for every game.
	if largest := slices.MaxFunc(refusals, func(a, b memory.Error) int { return cmp.Compare(a.Need, b.Need) }); largest.Need > 0 {
		return nil, &largest
	}
	return cache, err
}
