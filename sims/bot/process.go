package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/yahtzee/yahtzee/engine"
)

// A process is the bot's program, with its output as lines.
type process struct {
	ctx    context.Context
	kill   context.CancelFunc
	stdin  io.WriteCloser
	stderr tail

	lines   chan string
	readErr error // set before lines is closed

	exited chan struct{}
	status *os.ProcessState // set before exited is closed
}

// lingering is how long to wait for a program's pipes to close once it has ended.
const lingering = 200 * time.Millisecond

func startProcess(ctx context.Context, words []string) (*process, error) {
	running, kill := context.WithCancel(ctx)
	p := &process{ctx: ctx, kill: kill, lines: make(chan string, 32), exited: make(chan struct{})}
	cmd := exec.CommandContext(running, words[0], words[1:]...)
	killAll := isolate(cmd)
	// The pipe is not the command's own, because Wait would close that with answers still unread.
	out, into, err := answerPipe()
	if err == nil {
		defer func() { _ = into.Close() }()
		cmd.Stdout, cmd.Stderr, cmd.Cancel, cmd.WaitDelay = into, &p.stderr, killAll, lingering
		p.stdin, err = cmd.StdinPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	context.AfterFunc(running, func() { _ = out.Close() })
	if err != nil {
		kill()
		return nil, err
	}
	go func() {
		_, _ = cmd.Wait(), killAll() // the status says how it ended
		p.status = cmd.ProcessState
		close(p.exited)
	}()
	go p.read(running, out)
	return p, nil
}

func (p *process) read(running context.Context, out io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(unhurried{out})
	scanner.Buffer(make([]byte, 1<<16), engine.MaxText)
	for scanner.Scan() {
		select {
		case p.lines <- scanner.Text():
		case <-running.Done():
			return
		}
	}
	p.readErr = scanner.Err()
}

// An unhurried reader lets answers gather. To wake a waiting reader for each one would take a quick bot
// about as long as finding them.
type unhurried struct{ io.Reader }

func (u unhurried) Read(answers []byte) (int, error) {
	time.Sleep(200 * time.Microsecond)
	return u.Reader.Read(answers)
}

// readLine returns the next line, or says in words that follow the bot's name why there is none.
func (p *process) readLine(ctx context.Context, patience time.Duration) (string, error) {
	var timeout <-chan time.Time
	if len(p.lines) == 0 {
		timeout = time.After(patience)
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-timeout:
		return "", fmt.Errorf("gave no answer for %s: it must flush its output after each move, or be given a longer bot-timeout", patience)
	case line, ok := <-p.lines:
		if ok {
			return line, nil
		}
	}
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return "", errors.New("wrote a line longer than the limit of 1 MiB")
	}
	select {
	case <-p.exited:
		return "", fmt.Errorf("exited before it answered (%s)", p.status)
	case <-time.After(time.Second):
		return "", errors.New("closed its output before it answered")
	}
}

// stop ends the program's input, and kills it if it has not ended after the grace.
func (p *process) stop(grace time.Duration) {
	_ = p.stdin.Close() // which fails if the program has ended already
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	p.kill()
	<-p.exited
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 2000
	*t = append(*t, text[max(0, len(text)-kept):]...)
	*t = (*t)[:copy(*t, (*t)[max(0, len(*t)-kept):])]
	return len(text), nil
}

func (t *tail) report() string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(*t), "\r\n", "\n")), "\n")
	if lines[0] == "" {
		return ""
	}
	return "\nthe end of its standard error:\n  " + strings.Join(lines[max(0, len(lines)-12):], "\n  ")
}
