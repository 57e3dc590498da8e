package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"runtime"

	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

// runBatch answers each line as soon as it has arrived, in order. Workers answer chunks side by side.
func (o *adviseOptions) runBatch(ctx context.Context, s *streams) error {
	usual, err := o.defaults(s)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answerer := query.Answerer{Cache: longLivedCache(o.solver), Usual: usual, Explain: o.explain, Options: o.solver}
	answerLine := func(line []byte, answers *bytes.Buffer) error {
		answer, err := answerer.Answer(ctx, line)
		if err != nil {
			return err
		}
		return report.JSON(answers, answer)
	}
	// Each chunk in the queue comes out of its own channel once it is answered.
	queue := make(chan chan *chunk, min(cmp.Or(o.solver.Workers, runtime.GOMAXPROCS(0)), 64))
	enqueue := func(c *chunk) error {
		answered := make(chan *chunk, 1)
		go func() {
			c.answer(new(bytes.Buffer), answerLine)
			answered <- c
		}()
		select {
		case queue <- answered:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	var readErr error
	go func() {
		defer close(queue)
		_, readErr = readFile(s, o.batch, func(in io.Reader) (any, error) { return nil, readChunks(in, enqueue) })
	}()
	advance := s.batchProgress(o.batch)
	out := replies{to: s.out}
	for answered := range queue {
		c := <-answered
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := out.send(c); err != nil {
			return err
		}
		advance(c.size)
	}
	return cmp.Or(readErr, out.err())
}

// defaults returns what the flags say about the keys that a line leaves out.
func (o *adviseOptions) defaults(s *streams) (query.Defaults, error) {
	asked := o.question
	asked.goal.Exact = o.goal.Exact && len(o.goal.Vs) > 0 // or else it waits for a line's own opponent
	card, goal, err := asked.readFlags(s)
	usual := query.Defaults{Roll: o.roll, Rules: o.rules.String(), Card: card.String(), Goal: o.goal}
	usual.Goal.Vs = nil
	for _, opponent := range goal.Opponents() {
		usual.Goal.Vs = append(usual.Goal.Vs, opponent.String())
	}
	return usual, err
}

// batchProgress shows how much of a file is answered, unless the answers themselves are on the screen.
func (s *streams) batchProgress(path string) (advance func(bytes int)) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || s.screen {
		return func(int) {}
	}
	progress := s.showProgress("Answering")
	done := 0
	return func(bytes int) {
		done += bytes
		progress(float64(done) / float64(info.Size()))
	}
}
