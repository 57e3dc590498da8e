package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// runFlags are the flags that simulate, compare and match share.
type runFlags struct {
	cardFlags
	exportFlags
	games, firstGame uint64
	seed             *uint64
	atLeast, atMost  []int
	botTimeout       time.Duration
	solver           solver.Options
	json             bool
}

func (f *runFlags) add(cmd *cobra.Command, games, csvColumns string) {
	f.cardFlags.add(cmd)
	f.exportFlags.add(cmd, csvColumns)
	addFlag(cmd, &f.games, between[uint64](1, sims.MaxGames, "the limit is 1 to 10^12 games"), "games", "N", games, "how many games to play, as in 250k, 1M or 1e6")
	addFlag(cmd, &f.firstGame, typed.ParseCount, "first-game", "N", "", "the number of the first game, to split a run (default 0)")
	addSeed(cmd, &f.seed)
	addThresholds(cmd, &f.atLeast, &f.atMost)
	addBotTimeout(cmd, &f.botTimeout)
	addSolverFlags(cmd, &f.solver)
	addJSON(cmd, &f.json)
}

func addSeed(cmd *cobra.Command, seed **uint64) {
	addFlag(cmd, seed, optional(typed.ParseCount), "seed", "N", "", "which dice to roll (default: a new seed, which is printed)")
}

func addThresholds(cmd *cobra.Command, atLeast, atMost *[]int) {
	addListFlag(cmd, atLeast, strategy.ParseScore, "at-least", "N", "also show the chance of N or more; may be repeated")
	addListFlag(cmd, atMost, strategy.ParseScore, "at-most", "N", "also show the chance of N or less; may be repeated")
}

func addBotTimeout(cmd *cobra.Command, timeout *time.Duration) {
	addFlag(cmd, timeout, parseDuration, "bot-timeout", "TIME", bot.DefaultTimeout.String(), "how long a bot may be silent; twelve times that for its first answer")
}

func seedOrNew(seed *uint64) uint64 {
	if seed == nil {
		return play.DrawSeed()
	}
	return *seed
}

func distinct(scores []int) []int { return slices.Compact(slices.Sorted(slices.Values(scores))) }

func parseStrategies(names []string) (specs []strategy.Spec, labels []string, err error) {
	for _, name := range names {
		spec, err := strategy.Parse(name)
		if err != nil {
			return nil, nil, err
		}
		specs = append(specs, spec)
		labels = append(labels, spec.Name())
	}
	return specs, labels, nil
}

// plan checks a run of strategies that each play alone, before any work is done.
func (f *runFlags) plan(s *streams, specs ...strategy.Spec) (report.Run, error) {
	if slices.ContainsFunc(specs, func(spec strategy.Spec) bool { return spec.Kind == strategy.Win }) {
		return report.Run{}, errors.New("win needs an opponent, and here each strategy plays alone: try yahtzee match win optimal")
	}
	return f.planAny(s, specs)
}

func (f *runFlags) planAny(s *streams, specs []strategy.Spec) (report.Run, error) {
	keepWithin(f.solver)
	card, err := f.card(s)
	if err != nil {
		return report.Run{}, err
	}
	targets := f.atLeast
	for _, spec := range specs {
		if spec.Kind == strategy.Target {
			targets = append(targets, spec.Target)
		}
		if spec.Kind == strategy.Bot && card.Short() {
			return report.Run{}, needsFullCard("a bot is told")
		}
	}
	config := sims.Config{Card: card, Games: f.games, FirstGame: f.firstGame, Seed: seedOrNew(f.seed), Workers: f.solver.Workers}
	config.MaxMemory = f.solver.MaxMemory
	return report.Run{Config: config, Targets: distinct(targets), AtMost: distinct(f.atMost), Plays: behindLabels(specs)}, config.Check()
}

// behindLabels says what the strategies are if a label hides one, so that merge can tell runs apart.
func behindLabels(specs []strategy.Spec) (plays []string) {
	if !slices.ContainsFunc(specs, func(spec strategy.Spec) bool { return spec.Label != "" }) {
		return nil
	}
	for _, spec := range specs {
		plays = append(plays, spec.String())
	}
	return plays
}

func needsFullCard(who string) error {
	return fmt.Errorf("%s the points of each box, which a short card lacks: give it in full, as in ones=3,chance=22", who)
}

// start starts strategies. Random ones get seeds that are a step apart. The caller must stop them, even after an error.
func start(ctx context.Context, seed, step uint64, botTimeout time.Duration, specs ...strategy.Spec) (started []sims.Strategy, err error) {
	for i, spec := range specs {
		ready, err := spec.Start(ctx, seed+step*uint64(i), botTimeout)
		switch {
		case errors.Is(err, bot.ErrCommand):
			return started, err
		case err != nil:
			return started, failed(err)
		}
		started = append(started, ready)
	}
	return started, nil
}
