package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"runtime"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/solver"
)

// A chunk is lines that had arrived together. Workers answer chunks side by side.
type chunk struct {
	lines   []numberedLine
	answers bytes.Buffer
	tally   lineTally
	done    chan struct{}
}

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
			return nil, readLines(in, func(lines []numberedLine) bool {
				c := &chunk{lines: lines, done: make(chan struct{})}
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
