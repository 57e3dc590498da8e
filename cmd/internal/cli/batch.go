package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/solver"
)

// A chunk is lines that had arrived together. Workers answer chunks side by side.
type chunk struct {
	lines   []numberedLine
	answers bytes.Buffer
	tally   lineTally
	done    chan struct{}
}

type numberedLine struct {
	number int
	text   []byte // nil if it was too long
}

const chunkBytes = 1 << 14

// runBatch answers each line as soon as it has arrived, in order.
func (o *adviseOptions) runBatch(ctx context.Context, s *streams) error {
	usual, err := o.defaults(s)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cache := longLivedCache(o.solver)
	queue := make(chan *chunk, min(cmp.Or(o.solver.Workers, runtime.GOMAXPROCS(0)), 64))
	var readErr error
	go func() {
		defer close(queue)
		_, readErr = readFile(s, o.batch, func(in io.Reader) (any, error) {
			return nil, readChunks(in, func(c *chunk) bool {
				go o.answerChunk(ctx, cache, usual, c)
				select {
				case queue <- c:
				case <-ctx.Done():
				}
				return ctx.Err() == nil
			})
		})
	}()
	answered, stop := s.batchProgress(o.batch)
	defer stop()
	var tally lineTally
	for c := range queue {
		<-c.done
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, err := c.answers.WriteTo(s.out); err != nil {
			return err
		}
		answered(c)
		tally.add(c.tally)
	}
	return cmp.Or(readErr, tally.err())
}

// batchProgress shows how much of a file is answered, unless the answers themselves are on the screen.
func (s *streams) batchProgress(path string) (answered func(*chunk), stop func()) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || s.screen || !s.progress {
		return func(*chunk) {}, func() {}
	}
	progress, stop := s.working("Answering")
	done := 0
	return func(c *chunk) {
		for _, line := range c.lines {
			done += len(line.text) + 1
		}
		progress(float64(done) / float64(info.Size()))
	}, stop
}

func (o *adviseOptions) answerChunk(ctx context.Context, cache *solver.Cache, usual batchDefaults, c *chunk) {
	defer close(c.done)
	c.tally.lines = len(c.lines)
	for _, line := range c.lines {
		answer, err := o.answerLine(ctx, cache, usual, line.text)
		if err != nil {
			answer = c.tally.refuse(line.number, err)
		}
		_ = report.JSON(&c.answers, answer) // a buffer takes everything
	}
}

func (o *adviseOptions) answerLine(ctx context.Context, cache *solver.Cache, usual batchDefaults, line []byte) (any, error) {
	position, goal, err := parseRequest(line, usual)
	if err != nil {
		return nil, err
	}
	return o.answer(ctx, cache, position, goal)
}

// readChunks passes on the lines that are not blank, for as long as send returns true. It never holds
// back a whole line while it waits for more input.
func readChunks(r io.Reader, send func(*chunk) bool) error {
	in := typed.Decode(r)
	buffer := make([]byte, chunkBytes)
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
		if len(lines) > 0 && !send(&chunk{lines: lines, done: make(chan struct{})}) || atEnd {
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
