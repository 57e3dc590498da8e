package bot

import (
	"context"
	"io"
	"math"
)

// CallerCommand stands for the [Caller] in place of a program's name.
const CallerCommand = "-"

// A Caller is the program that started this one, and plays as one or more bots over the standard streams.
// So a function in any language can be a strategy.
type Caller struct{ process *process }

// NewCaller returns the caller that is sent positions on out, and answers on in.
func NewCaller(ctx context.Context, in io.Reader, out io.Writer) *Caller {
	running, stop := context.WithCancel(ctx)
	p := &process{ctx: ctx, kill: stop, stdin: leftOpen{out}, lines: make(chan string, 32), exited: make(chan struct{})}
	close(p.exited) // Nobody waits for a caller to end.
	go p.read(running, in)
	return &Caller{p}
}

// Bot returns one of the caller's bots, whose positions have its name under "bot". It may take any time to answer.
func (c *Caller) Bot(name string) *Bot {
	return &Bot{command: name, name: name, timeout: math.MaxInt64 / firstAnswerFactor, process: c.process}
}

// leftOpen keeps the caller's stream open for the result of the run.
type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }
