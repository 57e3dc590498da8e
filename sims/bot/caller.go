package bot

import (
	"context"
	"io"
	"math"
)

// CallerCommand is the command that selects the [Caller] instead of starting a program, as in "bot:-".
const CallerCommand = "-"

// A Caller is the program that started this one, acting as one or more bots over this program's standard input and output.
// That lets a wrapper in any language pass one of its own functions as a strategy.
type Caller struct{ process *process }

// NewCaller returns a Caller that receives positions through out, and whose answers are read from in.
func NewCaller(ctx context.Context, in io.Reader, out io.Writer) *Caller {
	running, stop := context.WithCancel(ctx)
	p := &process{ctx: ctx, kill: stop, stdin: leftOpen{out}, lines: make(chan string, 32), exited: make(chan struct{})}
	close(p.exited) // There is no child process to wait for.
	go p.read(running, in)
	return &Caller{p}
}

// Bot returns one of the caller's bots. Each position sent to it has its name under the key "bot". It has no timeout.
func (c *Caller) Bot(name string) *Bot {
	return &Bot{command: name, name: name, timeout: math.MaxInt64 / firstAnswerFactor, process: c.process}
}

// leftOpen ignores Close, since the result of the run is still to be written to the same stream.
type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }
