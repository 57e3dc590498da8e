package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// attempt runs a command line, and returns its exit status and all that it wrote.
func attempt(t *testing.T, input string, args ...string) (status int, written string) {
	t.Helper()
	var out bytes.Buffer
	status = run(t.Context(), &streams{in: strings.NewReader(input), out: &out, err: &out}, args)
	return status, out.String()
}

func TestNoFlagDropsAValue(t *testing.T) {
	values := map[string][2]string{
		"bool": {"true", "false"}, "N": {"6", "7"}, "SIZE": {"1G", "2G"}, "TIME": {"1", "2"}, "HOST:PORT": {"1", "2"},
		"RULES": {"yatzy", "yacht"}, "CARD": {"ones=1", "ones=2"}, "STRATEGY": {"tips", "greedy"}, "FILE": {"a.txt", "b.txt"},
		"TEXT": {"a", "b"},
	}
	beside := map[string][]string{"advise": {"11346"}, "compare": {"tips"}, "match": {"tips", "tips"}}
	for _, cmd := range newRoot(new(streams)).Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if strings.Contains(flag.Usage, "may be repeated") || strings.Contains(flag.Usage, "once for each") || cmd.GroupID == "" {
				return
			}
			pair := values[flag.Value.Type()]
			if flag.Name == "plot" {
				pair = [2]string{"a.svg", "b.svg"}
			}
			args := append([]string{cmd.Name(), "--" + flag.Name + "=" + pair[0], "--" + flag.Name + "=" + pair[1]}, beside[cmd.Name()]...)
			if status, message := attempt(t, "", args...); status != exitBadInput || !strings.Contains(message, "are both given") {
				t.Errorf("%s: got status %d and %q", args, status, message)
			}
		})
	}
}

// What the program writes about a position can be sent back as a line of a batch.
func TestOwnLinesAreRequests(t *testing.T) {
	const short = " --card open=c+y,upper=3"
	for _, lines := range []string{
		answerTo(t, `{"game":1}`, "env --seed 1 "+lateCard),
		answerTo(t, "", "simulate --games 2 --seed 1 --decisions - "+lateCard),
		answerTo(t, "", "simulate --games 2 --seed 1 --decisions -"+short),
		answerTo(t, "", "advise 11346 --json --target 20"+short+",lower=5"),
		answerTo(t, "", "advise 11346 --json --vs open=c,upper=0,lower=0,y=0"+short+",lower=5"),
		answerTo(t, "", "advise 11346 --json --vs open=none,upper=0,lower=20,y=0 --vs open=none,upper=0,lower=25,y=0"+short+",lower=5"),
	} {
		for line := range strings.Lines(lines) {
			asked, answer := decoded(t, line), decoded(t, answerTo(t, line, "advise --batch -"))
			for _, key := range []string{"rules", "card", "dice", "roll", "goal", "target", "vs", "exact", "moves"} {
				if path := differenceOf(answer[key], asked[key]); asked[key] != nil && path != "" {
					t.Errorf("%.100s: %s%s", line, key, path)
				}
			}
		}
	}
}

func TestTextInAnotherEncodingIsRefused(t *testing.T) {
	parts := releasedParts(t, "simulate")
	t.Chdir(t.TempDir())
	const cyrillic = "\xc8\xe3\xf0\xee\xea" // "Игрок" in Windows-1251
	record := fmt.Sprintf("player: %s\n", cyrillic)
	check(t, os.WriteFile("game.txt", []byte(record), 0o600))
	for command, input := range map[string]string{
		"advise --batch -":       `{"dice":"11346","id":"` + cyrillic + `"}`,
		"env " + lateCard:        `{"game":1,"move":"` + cyrillic + `"}`,
		"merge -":                strings.ReplaceAll(parts, "optimal", cyrillic),
		"play " + lateCard:       cyrillic,
		"play --record game.txt": "hold none",
		"play --record new.txt --player " + cyrillic: "",
	} {
		if _, written := attempt(t, input, strings.Fields(command)...); !strings.Contains(written, "UTF-8") {
			t.Errorf("%s: got %.300q", command, written)
		}
	}
	saved, err := os.ReadFile("game.txt")
	check(t, err)
	if _, err := os.Stat("new.txt"); string(saved) != record || err == nil {
		t.Errorf("a garbled record was saved: %q, %v", saved, err)
	}
}

func TestARecordOpensUnderAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("game.json", []byte("11346 hold 34\n"), 0o600))
	if status, written := attempt(t, "", "play", "--record", "game.json"); status != exitDone {
		t.Error(written)
	}
}

func TestPlayTakesAnyLineEnd(t *testing.T) {
	// The empty line takes the coach's move, so one line too many or too few changes the game.
	const moves, command = "hold none\n\nhint\nscore chance", "play --coach --seed 1 " + lateCard
	want := answerTo(t, moves, command)
	for _, end := range []string{"\r", "\r\n", "\r\r\n"} {
		if got := answerTo(t, strings.ReplaceAll(moves, "\n", end), command); got != want {
			t.Errorf("with %q the game is\n%s\nwant\n%s", end, got, want)
		}
	}
}

func TestALineDoesNotWaitForItsLineFeed(t *testing.T) {
	in, keys := io.Pipe()
	defer func() { check(t, keys.Close()) }()
	lines := bufio.NewScanner(in)
	lines.Split(anyLineEnd())
	for _, c := range []struct{ typed, want string }{{"one\r", "one"}, {"\ntwo\r", "two"}, {"\r", ""}} {
		go fmt.Fprint(keys, c.typed)
		if !lines.Scan() || lines.Text() != c.want {
			t.Errorf("after %q: got %q, want %q", c.typed, lines.Text(), c.want)
		}
	}
}
