package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A process is the bot's program, with its output as lines.
type process struct {
	sync.Mutex // held from sending positions until all have their answers

	ctx    context.Context
	kill   context.CancelFunc
	stdin  io.WriteCloser
	stderr tail

	lines   chan string
	readErr error // set before lines is closed

	exited chan struct{}
	status *os.ProcessState // set before exited is closed, except for a Caller
}

// lingering is how long to wait for a program's pipes to close once it has ended.
const lingering = 200 * time.Millisecond

func startProcess(ctx context.Context, words []string) (*process, error) {
	// The pipe is not the command's own, because Wait would close that with answers still unread.
	out, into, err := answerPipe()
	if err != nil {
		return nil, err
	}
	defer into.Close()
	running, kill := context.WithCancel(ctx)
	context.AfterFunc(running, func() { _ = out.Close() })
	p := &process{ctx: ctx, kill: kill, lines: make(chan string, 32), exited: make(chan struct{})}
	cmd := exec.CommandContext(running, words[0], words[1:]...)
	killAll := isolate(cmd)
	cmd.Stdout = into
	cmd.Stderr = &p.stderr
	cmd.Cancel = killAll
	cmd.WaitDelay = lingering
	p.stdin, err = cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, explainStart(words[0], err)
	}
	go func() {
		_ = cmd.Wait() // the status says how it ended
		_ = killAll()  // which fails if nothing is left
		p.status = cmd.ProcessState
		close(p.exited)
	}()
	go p.read(running, out)
	return p, nil
}

// explainStart adds a hint for a program in the working folder, which a bare name never runs.
func explainStart(program string, err error) error {
	info, statErr := os.Stat(program)
	isHere := statErr == nil && !info.IsDir() && filepath.Base(program) == program
	if errors.Is(err, exec.ErrDot) || errors.Is(err, exec.ErrNotFound) && isHere {
		return fmt.Errorf("%w: for the program in this folder, write ./%s", err, program)
	}
	return err
}

func (p *process) read(running context.Context, out io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(unhurried{out})
	scanner.Buffer(make([]byte, 1<<16), typed.MaxFile)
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

// patienceSteps is the number of parts in which a silence is timed. However long this program is
// suspended, as by Ctrl-Z, the bot loses only one of them.
const patienceSteps = 20

// readLine returns the next line, or says in words that follow the bot's name why there is none.
func (p *process) readLine(ctx context.Context, patience time.Duration) (string, error) {
	for range patienceSteps {
		var step <-chan time.Time
		if len(p.lines) == 0 {
			step = time.After(patience / patienceSteps)
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-step:
		case line, ok := <-p.lines:
			if !ok {
				return "", p.whyEnded()
			}
			return line, nil
		}
	}
	return "", fmt.Errorf("gave no answer for %s: it must flush its output after each move, or be given a longer bot-timeout", patience)
}

// whyEnded says why there are no more lines.
func (p *process) whyEnded() error {
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return errors.New("wrote a line longer than the limit of 1 MiB")
	}
	select {
	case <-p.exited:
		if p.status != nil {
			return fmt.Errorf("exited before it answered (%s)", p.status)
		}
	case <-time.After(time.Second):
	}
	return errors.New("closed its output before it answered")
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
