//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// startPlay starts a game and types some lines. It returns the game's input once a prompt has these words.
func startPlay(t *testing.T, c *child, typed, prompt string) io.WriteCloser {
	in, err := c.StdinPipe()
	check(t, err)
	out, err := c.StdoutPipe()
	check(t, err)
	check(t, c.Start())
	fmt.Fprint(in, typed)
	for lines := bufio.NewReader(out); ; {
		text, err := lines.ReadString(':')
		check(t, err)
		if strings.Contains(text, prompt) {
			return in
		}
	}
}

func TestOfTwoGamesOnOneRecordOneFails(t *testing.T) {
	record := filepath.Join(t.TempDir(), "game.txt")
	turns := []string{"11111", "22222"}
	var players []*child
	var inputs []io.WriteCloser
	for range turns {
		c := newChild(t, "play", "--real-dice", "--record", record)
		players = append(players, c)
		inputs = append(inputs, startPlay(t, c, "", "roll five dice"))
	}
	for i, in := range inputs {
		fmt.Fprintln(in, turns[i]+"\nquit")
	}
	failures := 0
	for i, c := range players {
		err := c.Wait()
		kept, _ := os.ReadFile(record)
		if err != nil {
			failures++
			kept = c.stderr.Bytes()
		}
		if !strings.HasSuffix(strings.TrimSpace(string(kept)), turns[i]) {
			t.Errorf("%s is lost: %v, %q", turns[i], err, kept)
		}
	}
	if failures != 1 {
		t.Errorf("%d failed", failures)
	}
}

func TestARecordNeverOutgrowsTheLimit(t *testing.T) {
	const start = "format: 1\nrules: official\ndice: real\n"
	long := start + "#" + strings.Repeat("x", typed.MaxFile-len(start)-len("#\n11666\n")) + "\n"
	c := newChild(t, "play", "--record", "game.txt")
	c.Stdin = strings.NewReader("11666\nscore sixes\n")
	check(t, os.WriteFile(filepath.Join(c.Dir, "game.txt"), []byte(long), 0o600))
	_ = c.Run()
	message := c.stderr.String()
	if c.ProcessState.ExitCode() != exitFailed || !strings.Contains(message, "limit of 1 MiB") || !strings.Contains(message, start+"11666 score sixes\n") {
		t.Errorf("got %s and %.400q", c.ProcessState, message)
	}
	game, err := record.Read(strings.NewReader(c.read("game.txt")))
	check(t, err)
	if p, _ := game.Position(); p.Dice.String() != "11666" {
		t.Errorf("the roll that fitted is lost: the game stands at %s", p)
	}
}

func TestInterruptEndsPlayAtOnce(t *testing.T) {
	c := newChild(t, "play", "--real-dice", "--record", "game.txt")
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	check(t, err)
	defer out.Close()
	c.Stdout = out
	said := func(words string) func() bool {
		return func() bool {
			text, _ := os.ReadFile(out.Name())
			return strings.Contains(string(text), words)
		}
	}
	in, err := c.StdinPipe()
	check(t, err)
	check(t, c.Start())
	await(t, "it asks for dice", said("roll five dice"))
	check(t, c.Process.Signal(os.Interrupt))
	await(t, "it says how to go on", said("To go on: yahtzee play --record game.txt\n"))
	fmt.Fprintln(in, "11666")
	_ = c.Wait()
	files, _ := os.ReadDir(c.Dir)
	if c.ProcessState.ExitCode() != exitInterrupted || len(files) != 1 || strings.Contains(c.read("game.txt"), "11666") {
		t.Errorf("got %s, the files %v, and the record %q", c.ProcessState, files, c.read("game.txt"))
	}
}

func TestTheSuggestedCommandResumes(t *testing.T) {
	dir := t.TempDir()
	out, err := shell(t, dir, `yahtzee play --record "Red's game.txt" --against tips --against 'Blue=bot:sh -c "cat"' --bot-timeout 1m`)
	check(t, err)
	_, command, _ := strings.Cut(out, "To go on: ")
	again, err := shell(t, dir, command)
	files, _ := os.ReadDir(dir)
	if err != nil || command == "" || again != out || len(files) != 1 {
		t.Errorf("%s gives %v, the files %v, and\n%s", command, err, files, again)
	}
	out, _ = shell(t, dir, `yahtzee play --record "Red's game.txt"`)
	if !strings.HasSuffix(out, `yahtzee play --record 'Red'\''s game.txt' --against tips --against bot:COMMAND`+"\n") {
		t.Errorf("without its bot, the game says %s", out)
	}
}
