package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// coachFlags say how a game in the terminal is coached.
type coachFlags struct {
	always bool
	target *int
}

func (f *coachFlags) add(cmd *cobra.Command) {
	addSwitch(cmd, &f.always, "coach", "show the best move after each roll; press Enter to make it")
	addFlag(cmd, &f.target, optional(strategy.ParseScore), "target", "N", "", "make the coach and the hints aim for a final score of N or more")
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

// advise returns the advice for the dice on the table. If none is available yet, the error is a [slip], so the game goes on.
func (s *session) advise(ctx context.Context) (advice coach.Advice, err error) {
	p, rolled := s.game.Position()
	if !rolled {
		return advice, slipped(errors.New("type the dice that you rolled before you ask for a hint"))
	}
	if err := s.game.CheckAdvice(); err != nil {
		return advice, slipped(err)
	}
	stop := s.think()
	defer stop()
	if s.coach.target == nil {
		return coach.InGame(ctx, s.game)
	}
	advice, err = coach.Advise(ctx, s.cache, p, solver.Target(*s.coach.target))
	if _, tooLarge := errors.AsType[*memory.Error](err); tooLarge {
		advice, err = coach.Advise(ctx, s.cache, p, solver.Goal{})
		advice.Caveat = "This advice is for points, since the chances of the target do not fit in memory yet."
	}
	return advice, err
}

// suggest shows the coach's move, if the coach is on, and returns it as it would be typed.
func (s *session) suggest(ctx context.Context, solved <-chan struct{}) (move string, err error) {
	if !s.coach.always || s.movesFirst(ctx, solved) {
		return "", nil
	}
	advice, err := s.advise(ctx)
	if _, isEarly := errors.AsType[slip](err); isEarly {
		s.page.Line("Coach: %s.", words.Capital(err.Error()))
		return "", nil
	} else if err != nil {
		return "", err
	}
	s.page.Line("Coach: %s Press Enter to do so, or ask why.", advice.Headline())
	if assumption := cmp.Or(advice.Caveat, advice.Aim.Assumption()); assumption != "" {
		s.page.Note("%s", assumption)
	}
	return advice.Choices[0].Move.String(), nil
}

// movesFirst reports whether somebody at a terminal types a line before the coach is ready.
func (s *session) movesFirst(ctx context.Context, solved <-chan struct{}) bool {
	if !s.progress {
		return false
	}
	select {
	case <-solved:
		return false
	case <-time.After(200 * time.Millisecond):
	}
	s.page.Note("The coach is still solving the game. You can move without it, or press Enter to wait for it.")
	if s.page.Flush(s.out) != nil {
		return false
	}
	select {
	case <-s.nextLine():
		if strings.TrimSpace(s.lines.Text()) != "" || !s.more {
			return true
		}
		s.scanning = nil // This Enter only asks to wait. It must not make a move that was not shown.
	case <-solved:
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
