package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

var errLongLine = errors.New("the line is longer than the limit of 1 MiB")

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
