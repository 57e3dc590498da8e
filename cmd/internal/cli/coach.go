package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// coachFlags say how a game in the terminal is coached.
type coachFlags struct {
	always bool
	target *int
}

func (f *coachFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.always, "coach", false, "show the best move; Enter takes it")
	addFlag(cmd, &f.target, optional(strategy.ParseScore), "target", "N", "", "have the coach and hints play for the best chance of N or more")
}

// args returns the flags as they were given.
func (f coachFlags) args() (args []string) {
	if f.always {
		args = append(args, "--coach")
	}
	if f.target != nil {
		args = append(args, "--target", strconv.Itoa(*f.target))
	}
	return args
}

func (s *session) advise(ctx context.Context) (coach.Advice, error) {
	p, rolled := s.game.Position()
	if !rolled {
		return coach.Advice{}, slipped(errors.New("a hint needs the dice first"))
	}
	stop := s.think()
	defer stop()
	if s.coach.target != nil {
		return coach.Advise(ctx, s.cache, p, solver.Target(*s.coach.target))
	}
	return coach.InGame(ctx, s.game)
}

// suggest shows the coach's move, if the coach is on, and returns it as it would be typed.
func (s *session) suggest(ctx context.Context) (move string, err error) {
	if !s.coach.always || s.movesFirst(ctx) {
		return "", nil
	}
	advice, err := s.advise(ctx)
	if err != nil {
		return "", err
	}
	s.page.Line("Coach: %s Press Enter to do so, or ask why.", advice.Headline())
	if assumption := cmp.Or(advice.Caveat, advice.Aim.Assumption()); assumption != "" {
		s.page.Note("%s", assumption)
	}
	return advice.Choices[0].Move.String(), nil
}

// movesFirst reports whether somebody at a terminal types a line before the coach is ready.
func (s *session) movesFirst(ctx context.Context) bool {
	if !s.progress || s.solvedAhead.Err() != nil {
		return false
	}
	s.page.Note("The coach is working out the chances of winning. You can move without it.")
	if s.page.Flush(s.out) != nil {
		return false
	}
	select {
	case <-s.nextLine():
		return strings.TrimSpace(s.lines.Text()) != ""
	case <-s.solvedAhead.Done():
	case <-ctx.Done():
	}
	return false
}

// hint shows the best moves and, if asked why, where they lead.
func (s *session) hint(ctx context.Context, why bool) error {
	advice, err := s.advise(ctx)
	if err != nil {
		return err
	}
	if why {
		if err := advice.Explain(ctx, s.options); err != nil {
			return err
		}
	}
	s.page.Lead("%s", advice.Headline())
	shown := report.Advice{Advice: advice}
	shown.Moves(&s.page)
	shown.Reasons(&s.page)
	return nil
}
