package cli

import (
	"cmp"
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
	reportFlags
	games, firstGame uint64
	seed             *uint64
	botTimeout       time.Duration
	solver           solver.Options
	// scores and decisions are the outputs that have every game. Not every command offers them.
	scores, decisions string
	// together is whether the strategies play against each other.
	together bool
}

func (f *runFlags) add(cmd *cobra.Command, games, csvColumns string) {
	f.cardFlags.add(cmd)
	f.reportFlags.add(cmd, csvColumns)
	addFlag(cmd, &f.games, between[uint64](1, sims.MaxGames, "the limit is 1 to 10^12 games"), "games", "N", games, "play this many games; you can write 250k for 250,000, and 1M or 1e6 for a million")
	addFlag(cmd, &f.firstGame, typed.ParseCount, "first-game", "N", "", `start at game number N, to play a long run in parts; see "yahtzee merge --help" (default 0)`)
	addSeed(cmd, &f.seed)
	addBotTimeout(cmd, &f.botTimeout)
	addSolverFlags(cmd, &f.solver)
}

func addSeed(cmd *cobra.Command, seed **uint64) {
	addFlag(cmd, seed, optional(typed.ParseCount), "seed", "N", "", "generate the dice from this number, so that the same seed gives the same dice again (default: a random seed, which is printed)")
}

func addBotTimeout(cmd *cobra.Command, timeout *time.Duration) {
	addFlag(cmd, timeout, parseDuration, "bot-timeout", "TIME", bot.DefaultTimeout.String(),
		"stop if a bot (a program that plays as bot:COMMAND) takes longer than this to answer; its first answer may take twelve times as long")
}

func seedOrNew(seed *uint64) uint64 { return *cmp.Or(seed, new(play.DrawSeed())) }

// A readyRun has its outputs open, its strategies started and its progress bar shown.
type readyRun struct {
	report.Run
	labels  []string
	players []sims.Strategy
}

// begin checks a run of strategies, and makes it ready.
func (f *runFlags) begin(ctx context.Context, s *streams, specs ...strategy.Spec) (run readyRun, err error) {
	keepWithin(f.solver)
	run.Config = sims.Config{Games: f.games, FirstGame: f.firstGame, Seed: seedOrNew(f.seed), Workers: f.solver.Workers, MaxMemory: f.solver.MaxMemory}
	if run.Card, err = f.card(s); err != nil {
		return run, err
	}
	if err := run.Check(); err != nil {
		return run, err
	}
	if f.scores != "" && run.Card.Short() {
		return run, needsFullCard("--scores writes")
	}
	if err := s.readSheets(run.Card.Rules(), specs); err != nil {
		return run, err
	}
	if err := s.openOutputs(f.csv, f.plot, f.scores, f.decisions); err != nil {
		return run, err
	}
	for _, spec := range specs {
		if err := f.addPlayer(ctx, s, &run, spec); err != nil {
			return run, err
		}
	}
	run.Targets = distinct(append(run.Targets, f.atLeast...))
	run.AtMost = distinct(f.atMost)
	if slices.Equal(run.Plays, run.labels) { // merge needs Plays only if a label hides a strategy's name.
		run.Plays = nil
	}
	run.Progress = s.showProgress("Playing")
	return run, nil
}

func (f *runFlags) addPlayer(ctx context.Context, s *streams, run *readyRun, spec strategy.Spec) error {
	if spec.Kind == strategy.Win && !f.together {
		return errors.New("win needs an opponent, and here each strategy plays alone: try yahtzee match win optimal")
	}
	if spec.Kind == strategy.Target {
		run.Targets = append(run.Targets, spec.Target)
	}
	seed := run.Seed
	if f.together { // Random players at one table must not copy each other.
		seed += uint64(len(run.players))
	}
	player, err := s.start(ctx, spec, seed, f.botTimeout)
	run.players = append(run.players, player)
	run.labels = append(run.labels, spec.Name())
	run.Plays = append(run.Plays, spec.String())
	return err
}

// start starts a strategy, and has a bot stopped when the command ends.
func (s *streams) start(ctx context.Context, spec strategy.Spec, seed uint64, botTimeout time.Duration) (sims.Strategy, error) {
	if spec.Command == bot.CallerCommand {
		return s.callersBot(ctx, spec.Name())
	}
	player, err := spec.Start(ctx, seed, botTimeout)
	if b, isBot := player.(*bot.Bot); isBot && err == nil {
		s.atEnd(b.Close)
	}
	return player, err
}

func needsFullCard(who string) error {
	return fmt.Errorf("%s the points of each box, which a short card lacks: give it in full, with each filled box instead of open=, as in ones=3,chance=22", who)
}
