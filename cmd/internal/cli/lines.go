package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// readSize is the size of the input buffer, and so limits the size of a chunk.
const readSize = 1 << 14

// A chunk is a group of input lines that arrived together, and their answers.
type chunk struct {
	lines    []numberedLine
	size     int // in bytes of input
	answers  *bytes.Buffer
	refusals []error
}

type numberedLine struct {
	number int
	text   []byte // cut off one byte past the limit
}

// readChunks passes on the lines that are not blank, until send fails. Line ends may be of any kind.
// It never holds back a whole line while it waits for more input.
func readChunks(r io.Reader, send func(*chunk) error) error {
	in := bufio.NewReaderSize(typed.Decode(r), readSize)
	c := new(chunk)
	var text []byte
	var previous byte
	for number := 1; ; {
		b, err := in.ReadByte()
		atEnd := errors.Is(err, io.EOF)
		switch {
		case err != nil && !atEnd:
			return err
		case atEnd || b == '\r' || b == '\n' && previous != '\r':
			c.add(number, text)
			text = text[:0]
			number++
		case b != '\n' && len(text) <= typed.MaxFile:
			text = append(text, b)
		}
		previous = b
		if in.Buffered() == 0 && len(c.lines) > 0 {
			if err := send(c); err != nil {
				return err
			}
			c = new(chunk)
		}
		if atEnd {
			return nil
		}
	}
}

func (c *chunk) add(number int, text []byte) {
	c.size += len(text) + 1
	if len(text) <= typed.MaxFile {
		text = bytes.Trim(text, " \t\x1a\ufeff\u00a0")
	}
	if len(text) > 0 {
		c.lines = append(c.lines, numberedLine{number, bytes.Clone(text)})
	}
}

// answer has a function write the answer to each line. If it refuses a line, the error is the answer.
func (c *chunk) answer(into *bytes.Buffer, write func(line []byte, answers *bytes.Buffer) error) {
	into.Reset()
	c.answers = into
	for _, line := range c.lines {
		if err := write(line.text, into); err != nil {
			c.refusals = append(c.refusals, fmt.Errorf("line %d: %w", line.number, err))
			_ = report.JSON(into, refusal{line.number, err.Error()}) // Writing to a buffer cannot fail.
		}
	}
}

type refusal struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

// replies send the answers of chunks, and count the lines that were refused.
type replies struct {
	to           io.Writer
	lines, bad   int
	firstRefusal error
}

func (r *replies) send(c *chunk) error {
	r.lines += len(c.lines)
	r.bad += len(c.refusals)
	r.firstRefusal = cmp.Or(r.firstRefusal, cmp.Or(c.refusals...))
	_, err := c.answers.WriteTo(r.to)
	return err
}

// err sums up the lines that were refused, if there were any.
func (r *replies) err() error {
	if r.bad == 0 {
		return nil
	}
	return fmt.Errorf("%d of %s had no answer; the first is %w", r.bad, words.Plural(r.lines, "line"), r.firstRefusal)
}

// anyLineEnd returns a function that splits lines at LF, CR LF or CR alone. A line that ends in CR is passed on at
// once, without waiting to see whether an LF follows.
func anyLineEnd() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		// Skip the rest of the previous line's end. A file that was converted twice has CR CR LF.
		if rest, found := bytes.CutPrefix(bytes.TrimLeft(data, "\r"), []byte("\n")); found && afterCR {
			advance, data, afterCR = len(data)-len(rest), rest, false
		}
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			afterCR = data[end] == '\r'
			return advance + end + 1, data[:end], nil
		}
		if atEOF && len(data) > 0 {
			return advance + len(data), data, nil
		}
		return advance, nil, nil
	}
}
