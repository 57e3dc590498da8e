package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func (f *runFlags) addDecisions(cmd *cobra.Command) {
	addFlag(cmd, &f.decisions, decisionsFile.parsePath, "decisions", "FILE", "",
		"save every decision with the value of each legal move, as CSV if the name ends in .csv, and otherwise as JSON Lines")
}

// A decisionLog writes the decisions of a run. That is far slower than playing, so it takes over the progress bar.
type decisionLog struct {
	out      *outfile.File
	write    func(report.Decision) error
	progress func(game uint64)
}

func (f *runFlags) newDecisionLog(s *streams, run *readyRun) decisionLog {
	out, show := s.outputs.Get(f.decisions), run.Progress
	run.Progress = nil
	log := decisionLog{out, report.DecisionLines(out), func(game uint64) { show(float64(game-f.firstGame) / float64(f.games)) }}
	if strings.EqualFold(filepath.Ext(f.decisions), ".csv") {
		log.write = report.DecisionRows(out)
	}
	return log
}

// wants advances the progress bar, and reports whether to write a game. Once the log is a closed pipe, skipping the
// games lets the other outputs finish sooner.
func (l decisionLog) wants(game uint64) bool {
	l.progress(game)
	return !l.out.Unread()
}

// logGames has a simulation also write its decisions, with the advice for points.
func (f *runFlags) logGames(ctx context.Context, s *streams, run *readyRun) error {
	solution, err := solver.NewCache(f.solver).SolveWhole(ctx, run.Card)
	if err != nil {
		return err
	}
	log, next := f.newDecisionLog(s, run), run.Each
	run.Each = func(g sims.Game) error {
		if err := log.game(g, solution); err != nil || next == nil {
			return err
		}
		return next(g)
	}
	return nil
}

func (l decisionLog) game(g sims.Game, solution *solver.Solution) error {
	if !l.wants(g.Number) {
		return nil
	}
	for _, d := range g.Decisions() {
		advice, err := coach.AdviseFrom(solution, d.Position)
		if err != nil {
			return err
		}
		if err := l.write(report.Decision{Advice: advice, Game: g.Number, Played: d.Move, Final: g.Score}); err != nil {
			return err
		}
	}
	return nil
}

// logMatch has a match also write its decisions, with the advice for the win.
func (f *runFlags) logMatch(s *streams, run *readyRun) {
	log := f.newDecisionLog(s, run)
	run.EachMatched = func(g sims.MatchGame) error { return log.match(g, report.Match{Labels: run.labels}) }
}

func (l decisionLog) match(g sims.MatchGame, match report.Match) error {
	if !l.wants(g.Seats[0].Number) {
		return nil
	}
	for _, d := range g.Decisions() {
		choices, err := g.Advise(d)
		if err != nil {
			return err
		}
		seat := g.Seats[d.Seat]
		advice := coach.Advice{Position: d.Position, Aim: coach.Aim{Goal: solver.Win(d.Opponents...)}, Choices: choices}
		player := &report.MatchPlayer{Strategy: match.Name(seat.Strategy), Seat: d.Seat + 1, Won: seat.Won, Opponents: d.Opponents}
		if err := l.write(report.Decision{Advice: advice, Game: seat.Number, Played: d.Move, Final: seat.Score, Player: player}); err != nil {
			return err
		}
	}
	return nil
}
