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
	// Do not use cmd.StdoutPipe: Wait would close that pipe while answers are still unread.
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
		_ = cmd.Wait() // ProcessState says how it ended
		_ = killAll()  // kills any children; an error means that there were none
		p.status = cmd.ProcessState
		close(p.exited)
	}()
	go p.read(running, out)
	return p, nil
}

// explainStart adds a hint to the error if the program is in the working folder. A name without "./" is looked up only in
// PATH.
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

// An unhurried reader sleeps briefly before each read, so that several answers arrive together. Otherwise a fast bot would
// spend about as long waking this reader as choosing its moves.
type unhurried struct{ io.Reader }

func (u unhurried) Read(answers []byte) (int, error) {
	time.Sleep(200 * time.Microsecond)
	return u.Reader.Read(answers)
}

// patienceSteps is the number of short waits that make up a timeout. If this program is suspended, as by Ctrl-Z, only one of
// them expires, so the pause does not make the bot time out.
const patienceSteps = 20

// readLine returns the next line. Its errors are phrases that complete the sentence "bot NAME ...".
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

// stop closes the program's input, and kills the program if it has not exited within the grace period.
func (p *process) stop(grace time.Duration) {
	_ = p.stdin.Close() // an error means that the program has already exited
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	p.kill()
	<-p.exited
}

// A tail is a writer that keeps only the last bytes written to it.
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
