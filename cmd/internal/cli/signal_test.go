//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A child is the program running in a folder of its own.
type child struct {
	*exec.Cmd
	stderr bytes.Buffer
}

func newChild(t *testing.T, args ...string) *child {
	c := &child{Cmd: exec.CommandContext(t.Context(), "yahtzee", args...)}
	c.Dir, c.Stderr = t.TempDir(), &c.stderr
	return c
}

func (c *child) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(c.Dir, name))
	return string(text)
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("gave up waiting until", what)
		}
	}
}

// gone reports whether a process has ended. Nobody may have collected it yet.
func gone(pid int) bool {
	state, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) != nil || bytes.Contains(state, []byte(") Z "))
}

func TestInterruptLeavesNoFileAndNoProcess(t *testing.T) {
	c := newChild(t, "simulate", "--csv", "old.csv", "--scores", "new.csv", "--strategy", `bot:sh -c "sleep 600 & echo $! > pid; wait"`)
	check(t, os.WriteFile(filepath.Join(c.Dir, "old.csv"), []byte("old"), 0o600))
	check(t, c.Start())
	var pid int
	await(t, "the bot has started", func() bool { _, err := fmt.Sscanln(c.read("pid"), &pid); return err == nil })
	check(t, c.Process.Signal(os.Interrupt))
	_ = c.Wait()
	await(t, "the bot's child has gone", func() bool { return gone(pid) })
	if files, _ := os.ReadDir(c.Dir); c.ProcessState.ExitCode() != exitInterrupted || len(files) != 2 || c.read("old.csv") != "old" {
		t.Errorf("got %s, the files %v, and %q", c.ProcessState, files, c.stderr.String())
	}
}

func TestKillLosesNoMove(t *testing.T) {
	c := newChild(t, "play", "--real-dice", "--record", "game.txt")
	startPlay(t, c, "11346\nhold 34\n", "roll 3 more")
	check(t, c.Process.Kill())
	_ = c.Wait()
	if !strings.HasSuffix(c.read("game.txt"), "11346 hold 34\n") {
		t.Errorf("the record is %q", c.read("game.txt"))
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	c := newChild(t, "simulate", "--card", "open=c,y=0", "--games", "1000", "--decisions", "-")
	out, err := c.StdoutPipe()
	check(t, err)
	check(t, c.Start())
	check(t, out.Close())
	if err := c.Wait(); err != nil || c.stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, c.stderr.String())
	}
	if files, _ := os.ReadDir(c.Dir); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestServeNamesItsAddressAndABusyPort(t *testing.T) {
	c := newChild(t, "serve", "--listen", "0")
	out, err := c.StdoutPipe()
	check(t, err)
	check(t, c.Start())
	var port int
	_, err = fmt.Fscanf(out, "Open http://127.0.0.1:%d", &port)
	check(t, err)
	second := newChild(t, "serve", "--listen", fmt.Sprint(port))
	_ = second.Run()
	if second.ProcessState.ExitCode() != exitFailed || !strings.Contains(second.stderr.String(), fmt.Sprint("already in use: stop the program that has it, or choose another, as with --listen 127.0.0.1:", port+1)) {
		t.Errorf("got %s and %q", second.ProcessState, second.stderr.String())
	}
	check(t, c.Process.Signal(os.Interrupt))
	_ = c.Wait()
	if c.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %s", c.ProcessState)
	}
	if _, phones := addresses(&net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 80}); fmt.Sprint(phones) != "[http://192.0.2.1:80]" {
		t.Errorf("a phone is told %v", phones)
	}
}

// waitingBot writes its process id to a file, and plays any legal move once the file "go" is there.
const waitingBot = `echo $$ > pid
until [ -e go ]; do sleep 0.01; done
while read -r line; do line=${line#*legal\":\[\"}; echo "${line%%\"*}"; done`

func TestASignalEndsARunUnlessItIsIgnored(t *testing.T) {
	for name, ending := range map[string]syscall.Signal{"HUP": syscall.SIGHUP, "INT": syscall.SIGINT} {
		for trap, want := range map[string]int{"": exitInterrupted, `trap "" ` + name + "; ": exitDone} {
			if want == exitInterrupted && signal.Ignored(ending) {
				continue // the tests themselves run under nohup, or in the background
			}
			c := newChild(t, "simulate", "--games", "1", "--strategy", "bot:sh bot.sh")
			c.Path = "/bin/sh"
			c.Args = append([]string{"sh", "-c", trap + `exec "$@"`, "sh"}, c.Args...)
			check(t, os.WriteFile(filepath.Join(c.Dir, "bot.sh"), []byte(waitingBot), 0o600))
			check(t, c.Start())
			await(t, "the bot has started", func() bool { return c.read("pid") != "" })
			check(t, c.Process.Signal(ending))
			if want == exitDone {
				check(t, os.WriteFile(filepath.Join(c.Dir, "go"), nil, 0o600))
			}
			_ = c.Wait()
			if c.ProcessState.ExitCode() != want {
				t.Errorf("%s after %q: got %s and %q", name, trap, c.ProcessState, c.stderr.String())
			}
		}
	}
}

func TestASuspendedRunDoesNotBlameItsBot(t *testing.T) {
	t.Parallel() // It mostly sleeps.
	// The bot answers once, and holds back its second answer until the run has been suspended and resumed.
	const bot = `read -r line; echo "hold none"; read -r line; echo $$ > pid
until [ -e go ]; do sleep 0.01; done
echo "score chance"; ` + waitingBot
	c := newChild(t, "simulate", "--games", "1", "--strategy", "bot:sh bot.sh", "--bot-timeout", "2s")
	check(t, os.WriteFile(filepath.Join(c.Dir, "bot.sh"), []byte(bot), 0o600))
	check(t, c.Start())
	await(t, "the bot is asked again", func() bool { return c.read("pid") != "" })
	check(t, c.Process.Signal(syscall.SIGSTOP))
	time.Sleep(2200 * time.Millisecond)
	check(t, c.Process.Signal(syscall.SIGCONT))
	time.Sleep(50 * time.Millisecond)
	check(t, os.WriteFile(filepath.Join(c.Dir, "go"), nil, 0o600))
	if err := c.Wait(); err != nil {
		t.Errorf("got %v and %q", err, c.stderr.String())
	}
}
