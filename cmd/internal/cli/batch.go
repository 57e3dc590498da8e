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
	// A worker needs one of these buffers for its answers, so they also limit the number of workers.
	buffers := make(chan *bytes.Buffer, 1+min(cmp.Or(o.solver.Workers, runtime.GOMAXPROCS(0)), 64))
	for range cap(buffers) {
		buffers <- new(bytes.Buffer)
	}
	// Each chunk is sent once the one before it has been.
	lastSent := make(chan struct{})
	close(lastSent)
	work := func(c *chunk, buffer *bytes.Buffer, before, sent chan struct{}) {
		defer func() { buffers <- buffer }()
		defer close(sent)
		c.answer(buffer, answerLine)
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
		buffer, before := <-buffers, lastSent
		lastSent = make(chan struct{})
		if len(c.lines) == 1 { // The caller is probably waiting for this answer, and a goroutine would delay it.
			work(c, buffer, before, lastSent)
		} else {
			go work(c, buffer, before, lastSent)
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
