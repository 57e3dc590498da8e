package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var errLongLine = errors.New("the line is longer than the limit of 1 MiB")

type numberedLine struct {
	number int
	text   []byte // nil if it was too long
}

// readSize bounds the lines that arrive together.
const readSize = 1 << 14

// readLines passes on the lines that are not blank, for as long as send returns true. It never holds
// back a whole line while it waits for more input.
func readLines(r io.Reader, send func([]numberedLine) bool) error {
	in := typed.Decode(r)
	buffer := make([]byte, readSize)
	var split splitter
	for {
		n, err := in.Read(buffer)
		split.add(buffer[:n])
		atEnd := errors.Is(err, io.EOF)
		if atEnd {
			split.endLine()
		}
		lines := split.lines
		split.lines = nil
		if len(lines) > 0 && !send(lines) || atEnd {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// A splitter cuts bytes into lines as they arrive, at line ends of any kind.
type splitter struct {
	lines            []numberedLine
	line             []byte
	number           int
	afterCR, tooLong bool
}

func (s *splitter) add(text []byte) {
	for _, b := range text {
		switch {
		case b == '\r' || b == '\n' && !s.afterCR:
			s.endLine()
		case b == '\n':
		case len(s.line) < typed.MaxFile:
			s.line = append(s.line, b)
		default:
			s.tooLong = true
		}
		s.afterCR = b == '\r'
	}
}

func (s *splitter) endLine() {
	s.number++
	text := bytes.Trim(s.line, " \t\x1a\ufeff\u00a0")
	if s.tooLong {
		s.lines = append(s.lines, numberedLine{s.number, nil})
	} else if len(text) > 0 {
		s.lines = append(s.lines, numberedLine{s.number, bytes.Clone(text)})
	}
	s.line = s.line[:0]
	s.tooLong = false
}

// A lineTally counts the lines of a command that answers a bad line with an error, and goes on.
type lineTally struct {
	lines, bad int
	firstBad   error
}

// refuse counts a line as bad, and returns its answer.
func (t *lineTally) refuse(line int, cause error) any {
	t.bad++
	t.firstBad = cmp.Or(t.firstBad, fmt.Errorf("line %d: %w", line, cause))
	return struct {
		Line  int    `json:"line"`
		Error string `json:"error"`
	}{line, cause.Error()}
}

// add counts some later lines too.
func (t *lineTally) add(later lineTally) {
	t.lines += later.lines
	t.bad += later.bad
	t.firstBad = cmp.Or(t.firstBad, later.firstBad)
}

// err sums up the bad lines, if there were any.
func (t *lineTally) err() error {
	if t.bad == 0 {
		return nil
	}
	return fmt.Errorf("%d of %s had no answer; the first is %w", t.bad, words.Plural(t.lines, "line"), t.firstBad)
}
