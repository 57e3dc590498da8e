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
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	answerer := query.Answerer{Cache: longLivedCache(o.solver), Usual: usual, Explain: o.explain, Options: o.solver}
	answerLine := func(line []byte, answers *bytes.Buffer) error {
		answer, err := answerer.Answer(ctx, line)
		if err != nil {
			return err
		}
		return report.JSON(answers, answer)
	}
	advance := s.batchProgress(o.batch)
	out := replies{to: s.out}
	// Each chunk is sent once the one before it has been.
	workers := make(chan struct{}, 1+min(cmp.Or(o.solver.Workers, runtime.GOMAXPROCS(0)), 64))
	lastSent := make(chan struct{})
	close(lastSent)
	work := func(c *chunk, before, sent chan struct{}) {
		defer func() { <-workers }()
		defer close(sent)
		c.answer(new(bytes.Buffer), answerLine)
		<-before
		if ctx.Err() != nil {
			return
		}
		if err := out.send(c); err != nil {
			cancel(err)
		}
		advance(c.size)
	}
	start := func(c *chunk) error {
		workers <- struct{}{}
		before := lastSent
		lastSent = make(chan struct{})
		if len(c.lines) == 1 { // The caller is probably waiting for this answer, and a goroutine would delay it.
			work(c, before, lastSent)
		} else {
			go work(c, before, lastSent)
		}
		return ctx.Err()
	}
	_, err = readFile(s, o.batch, func(in io.Reader) (any, error) { return nil, readChunks(in, start) })
	<-lastSent
	return cmp.Or(context.Cause(ctx), err, out.err())
}

// defaults returns what the flags say about the keys that a line leaves out.
func (o *adviseOptions) defaults(s *streams) (query.Defaults, error) {
	asked := o.question
	asked.goal.Exact = o.goal.Exact && len(o.goal.Vs) > 0 // Without --vs, --exact applies to the opponents of each line.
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
