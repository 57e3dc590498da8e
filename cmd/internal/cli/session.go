package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

const movesHelp = `Type one move on each line:
  hold 34            keep a 3 and a 4, and roll the other dice again
  hold none          roll all the dice again
  score full-house   fill a box; short names such as fh, ss, 3k and 6s also work
You can also type:
  hint or why        show the best moves, or the best moves and the reasons
  undo               take back your last move
  card, help, quit   show the scorecard, show this text, or leave the game`

// A session is a game in the terminal.
type session struct {
	*streams
	game    *play.Game
	cache   *solver.Cache
	record  *recordFile
	coach   coachFlags
	options solver.Options

	page  report.Page
	lines *bufio.Scanner
	// scanning is not nil from the start of a read until its line is used. more is false once the input has ended.
	scanning chan struct{}
	more     bool

	solving atomic.Pointer[func(done float64)] // see think
	// said has the notes that are said only once.
	said map[string]bool
}

// errQuit ends a session without any fault.
var errQuit = errors.New("quit")

// A slip is a mistake in what the player typed, after which they are asked again.
type slip struct{ error }

func slipped(err error) error {
	if err == nil {
		return nil
	}
	return slip{err}
}

func newSession(ends *streams, in io.Reader, game *record.Game, record *recordFile, coaching coachFlags, o solver.Options) (s *session, err error) {
	s = &session{streams: ends, record: record, coach: coaching, page: report.Page{Colour: ends.colour}, lines: bufio.NewScanner(typed.Decode(in))}
	s.lines.Buffer(nil, typed.MaxFile)
	s.lines.Split(anyLineEnd())
	o.Progress = func(done float64) {
		if show := s.solving.Load(); show != nil {
			(*show)(done)
		}
	}
	s.options = o
	s.cache = longLivedCache(o)
	s.said = map[string]bool{}
	if s.game, err = play.New(game, s.cache); err == nil {
		s.game.Impatient = s.progress // A script gets the same game every time.
	}
	return s, err
}

// think shows a progress bar for any solve until the function that it returns is called.
func (s *session) think() (stop func()) {
	s.solving.Store(new(s.showProgress("Thinking")))
	return s.hideProgress
}

// solveAhead solves what this round will need while the player thinks. The channel closes once that is done.
func (s *session) solveAhead(ctx context.Context) <-chan struct{} {
	solve, done := s.game.SolveAhead(), make(chan struct{})
	go func() {
		defer close(done)
		solve(ctx)
	}()
	return done
}

// run plays until the game is over or left. resume is the command that would go on with it.
func (s *session) run(ctx context.Context, resume string) error {
	setup := s.game.Setup()
	dice := fmt.Sprint("seed ", setup.Seed)
	if setup.Source == record.RealDice {
		dice = "real dice"
	}
	s.page.Line("Playing by %s rules, with %s. %s", setup.Card.Rules(), dice, movesHelp)
	s.showCardFiles(&s.page)
	playing, stop := context.WithCancel(ctx) // which also ends any solving ahead
	defer stop()
	err := s.play(playing)
	left := errors.Is(err, errQuit) || ctx.Err() != nil
	switch {
	case left && s.record.seen != "":
		s.page.Line("\nThe game is saved. To go on: %s", resume)
	case left:
		s.page.Line("\nThe game is left unfinished.")
	case err != nil:
		return err
	default:
		return s.finish(ctx)
	}
	return s.page.Flush(s.out)
}

// play saves the game after every step.
func (s *session) play(ctx context.Context) error {
	for ctx.Err() == nil {
		if err := s.record.save(s.game.Game); err != nil {
			return err
		}
		if s.game.Over() {
			return nil
		}
		if err := s.step(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// step makes one roll or one move.
func (s *session) step(ctx context.Context) error {
	p, rolled := s.game.Position()
	who := words.Who(s.game.Setup().Players[s.game.Seat()].Name)
	solved := s.solveAhead(ctx)
	switch {
	case !rolled && s.game.NeedsRealDice():
		return s.askRealDice(ctx, who, p)
	case !rolled:
		return s.game.RollDice()
	case s.game.ComputersTurn():
		return s.computerMove(ctx, who, p)
	}
	report.Cards(&s.page, s.game.Game)
	report.Dice(&s.page, s.game.Game)
	coached, err := s.suggest(ctx, solved)
	if err != nil {
		return err
	}
	return s.ask(ctx, "> ", func(line string) error {
		if line == "" {
			line = coached
		}
		if s.isResult(line) {
			return s.fill(line)
		}
		return s.move(p, line)
	})
}

func (s *session) computerMove(ctx context.Context, who string, p engine.Position) error {
	if p.Roll == 1 {
		s.page.Gap()
	}
	if err := s.page.Flush(s.out); err != nil {
		return err
	}
	stop := s.think()
	m, err := s.game.ComputerMove(ctx)
	stop()
	if err != nil {
		return err
	}
	s.noteOnce(coach.StandIn(s.game, who))
	s.page.Line("%s has %s, and will %s.", who, words.Faces(p.Dice), words.Action(p, m))
	return s.game.Play(m)
}

// noteOnce adds a note, unless it is empty or has been said before.
func (s *session) noteOnce(note string) {
	if note != "" && !s.said[note] {
		s.said[note] = true
		s.page.Note("%s", note)
	}
}

// move plays a typed move. A box's name alone means to score there, except for digits, which could also be dice.
func (s *session) move(p engine.Position, line string) error {
	verb, rest, _ := strings.Cut(line, " ")
	long, isShort := map[string]string{"h": "hold ", "k": "hold ", "s": "score "}[strings.ToLower(verb)]
	_, err := engine.ParseBox(line)
	if isShort {
		line = long + rest
	} else if err == nil && strings.Trim(line, "123456") != "" {
		line = "score " + line
	}
	m, err := p.Card.Rules().ParseMove(line)
	if err != nil {
		return slipped(err)
	}
	if err := s.game.Play(m); err != nil {
		return slipped(err)
	}
	if _, scores := m.Box(); scores {
		s.page.Line("%s: done.", words.Capital(words.Action(p, m)))
	}
	return nil
}

// ask reads lines until one changes the game: through take, or by undoing a move.
func (s *session) ask(ctx context.Context, prompt string, take func(line string) error) error {
	for {
		line, err := s.read(ctx, prompt)
		if err != nil {
			return err
		}
		switch strings.ToLower(line) {
		case "quit", "exit", "q":
			return errQuit
		case "help", "?":
			s.page.Line("%s", movesHelp)
			continue
		case "card":
			report.Cards(&s.page, s.game.Game)
			continue
		case "hint", "why":
			err = s.hint(ctx, strings.EqualFold(line, "why"))
			if err == nil {
				continue
			}
		case "undo":
			err = slipped(s.game.TakeBack())
		default:
			if err = slipped(typed.CheckText([]byte(line))); err == nil {
				err = take(line)
			}
		}
		if _, again := errors.AsType[slip](err); !again {
			return err
		}
		cause := words.Safe(err.Error())
		if !strings.HasSuffix(cause, "?") {
			cause += "."
		}
		s.page.Line("That did not work: %s", cause)
	}
}

func (s *session) read(ctx context.Context, prompt string) (string, error) {
	if err := s.page.Flush(s.out); err != nil {
		return "", err
	}
	if _, err := io.WriteString(s.out, prompt); err != nil {
		return "", err
	}
	select {
	case <-s.nextLine():
		s.scanning = nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if s.lines.Err() != nil {
		return "", fmt.Errorf("cannot read the next move (a line may have at most 1 MiB): %w", s.lines.Err())
	}
	if !s.more {
		return "", errQuit
	}
	return strings.Trim(s.lines.Text(), " \t\ufeff"), nil
}

// nextLine starts to read a line, unless one is under way. The channel closes once the line is there.
func (s *session) nextLine() <-chan struct{} {
	if s.scanning == nil {
		s.scanning = make(chan struct{})
		go func(done chan struct{}) {
			s.more = s.lines.Scan() // which nothing can interrupt
			close(done)
		}(s.scanning)
	}
	return s.scanning
}

func (s *session) finish(ctx context.Context) error {
	report.Cards(&s.page, s.game.Game)
	s.page.Gap()
	if err := s.page.Flush(s.out); err != nil {
		return err
	}
	stop := s.think()
	players, err := review.Game(ctx, s.cache, s.game.Game)
	stop()
	if len(players) < 2 { // A review of several players starts with the outcome.
		s.page.Lead("%s", coach.Outcome(s.game.Game))
		s.page.Gap()
	}
	if err != nil {
		s.page.Line("There is no review: %s.", err)
	} else {
		report.Reviews{Games: []skill.Reviewed{{Game: s.game.Game, Players: players}}}.Text(&s.page)
	}
	return cmp.Or(s.page.Flush(s.out), ctx.Err())
}
