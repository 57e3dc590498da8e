// Package cli is the command line. Each command has a file: it parses its input into the engine's
// values, asks the solver or the simulator, and hands the result to package report.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/bot"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// streams holds standard input, output and error, and everything that the command has opened.
type streams struct {
	in       io.Reader // see takeInput
	inTaken  bool
	out, err io.Writer
	screen   bool // whether out is a terminal
	colour   bool // whether to use colour on out
	progress bool // whether to draw progress bars on err

	cardFiles []string // see showCardFiles
	outputs   outfile.Set
	bar       *progressBar // nil unless one is shown
	caller    *bot.Caller  // nil unless a strategy is bot:-
	cleanups  []func()
}

// atEnd has a function called when the command ends, whether it fails or not.
func (s *streams) atEnd(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

func standardStreams() *streams {
	capable := func(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }
	s := &streams{in: os.Stdin, out: os.Stdout, err: os.Stderr, screen: capable(os.Stdout), progress: capable(os.Stderr)}
	s.colour = s.screen && os.Getenv("NO_COLOR") == ""
	if s.colour {
		lipgloss.EnableLegacyWindowsANSI(os.Stdout)
	}
	return s
}

// Main runs the program, and returns its exit status.
func Main() int {
	endings := []os.Signal{syscall.SIGTERM}
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		// A script's background jobs ignore interrupts, and nohup ignores hangups. Listening would stop them being ignored.
		if !signal.Ignored(ending) {
			endings = append(endings, ending)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	go endWithCaller(stop)
	// With a listener, a closed pipe is an error like any other, and files and bots are cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	status := make(chan int, 1)
	go func() { status <- run(ctx, standardStreams(), os.Args[1:]) }()
	select {
	case code := <-status:
		return code
	case <-ctx.Done():
	}
	outfile.Abandon()
	// Work stops by itself, but a read or a write that is blocked does not.
	select {
	case <-status:
	case <-time.After(500 * time.Millisecond):
	}
	return exitInterrupted
}

// A failure is an error that is not the fault of the input. Errors about files and bots count as such without it.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// failed marks an error as a failure, if there is one.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func run(ctx context.Context, s *streams, args []string) int {
	err := execute(ctx, newRoot(s), args)
	s.hideProgress()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil, outfile.ClosedPipe(err):
		return exitDone
	}
	_, isFailure := errors.AsType[failure](err)
	_, aboutBot := errors.AsType[bot.Error](err)
	_, aboutFile := errors.AsType[*fs.PathError](err)
	lines := []string{err.Error()}
	if isFailure || aboutBot { // Only these may have several lines: a record, or what a bot wrote.
		lines = strings.Split(err.Error(), "\n")
	}
	for i, line := range lines {
		lines[i] = words.Safe(line)
	}
	fmt.Fprintln(s.err, "yahtzee:", strings.Join(lines, "\n"))
	if isFailure || aboutBot || aboutFile {
		return exitFailed
	}
	return exitBadInput
}

// An answer is a command's result.
type answer interface {
	Text(*report.Page)
	JSON() any
}

// print ends a command's work: it moves the output files into place, and prints the answer.
func (s *streams) print(a answer, asJSON bool) error {
	s.hideProgress()
	if err := s.outputs.Commit(); err != nil {
		return err
	}
	if asJSON {
		return report.JSON(s.out, a.JSON())
	}
	return s.printText(a.Text)
}

func (s *streams) printText(write func(*report.Page)) error {
	page := report.Page{Colour: s.colour}
	write(&page)
	s.showCardFiles(&page)
	return page.Flush(s.out)
}
