package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"yahtzee": func() { os.Exit(Main()) }})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/scripts",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status, "near": near},
	})
}

// status N PATTERN ARGS... runs yahtzee, and wants this exit status and a message that matches.
// For bad input it wants one line, and nothing on standard output but the answers to other lines.
func status(ts *testscript.TestScript, _ bool, args []string) {
	exit, _ := errors.AsType[*exec.ExitError](ts.Exec("yahtzee", args[2:]...))
	message := ts.ReadFile("stderr")
	switch {
	case exit == nil || strconv.Itoa(exit.ExitCode()) != args[0]:
		ts.Fatalf("got %v, want status %s", exit, args[0])
	case !strings.Contains(message, args[1]):
		ts.Fatalf("the message lacks %q", args[1])
	case args[0] == "2" && strings.Count(message, "\n") != 1:
		ts.Fatalf("the message is not one line")
	case args[0] == "2" && ts.ReadFile("stdout") != "" && !strings.Contains(message, "had no answer"):
		ts.Fatalf("there is output besides the message")
	}
}

// near PATH VALUE TOLERANCE checks a number in the first line of JSON on standard output.
func near(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.NewDecoder(strings.NewReader(ts.ReadFile("stdout"))).Decode(&value))
	for key := range strings.SplitSeq(args[0], ".") {
		if list, ok := value.([]any); ok {
			index, err := strconv.Atoi(key)
			ts.Check(err)
			value = list[index]
		} else {
			value = value.(map[string]any)[key]
		}
	}
	want, err := strconv.ParseFloat(args[1], 64)
	ts.Check(err)
	tolerance, err := strconv.ParseFloat(args[2], 64)
	ts.Check(err)
	if got, ok := value.(float64); !ok || math.Abs(got-want) > tolerance {
		ts.Fatalf("%s is %v, want %v", args[0], value, want)
	}
}

func TestBatchAnswersBeforeMoreInputArrives(t *testing.T) {
	questions, ask := io.Pipe()
	answers, reply := io.Pipe()
	done := make(chan int)
	go func() {
		done <- run(t.Context(), &streams{in: questions, out: reply, err: io.Discard}, []string{"advise", "--batch", "-", "--rules", "yacht"})
	}()
	lines := bufio.NewScanner(answers)
	for line, want := range map[string]string{
		`{"dice":"66666"}`: `"move":"score yahtzee"`, `nonsense`: `"error":`,
		strings.Repeat(" ", typed.MaxFile+1): "limit of 1 MiB",
	} {
		fmt.Fprint(ask, line, "\r\n")
		if !lines.Scan() || !strings.Contains(lines.Text(), want) {
			t.Errorf("%.20s: got %.200s, want %s", line, lines.Text(), want)
		}
	}
	if err := ask.Close(); err != nil || <-done != exitBadInput {
		t.Error("a batch with bad lines must end with status 2")
	}
}

func FuzzBatch(f *testing.F) {
	f.Add([]byte(`{"dice":[1,1,3,4,6],"roll":"2","card":"open=c,upper=0,lower=0,y=0","rules":null,"vs":"empty"}` + "\r\n\n{\"dice\":11346,\"target\":1e2}"))
	f.Add([]byte(`{"dice":11346,"boxes":{"y":50,"6":30,"c":null},"upper":30,"total":180,"exact":false}`))
	f.Add([]byte("\xff\xfe{\x00}\x00\r\x00"))
	f.Fuzz(func(t *testing.T, text []byte) {
		last := 0
		err := readChunks(bytes.NewReader(text), func(c *chunk) error {
			for _, line := range c.lines {
				if line.number <= last || bytes.ContainsAny(line.text, "\r\n") {
					t.Errorf("line %d after %d: %q", line.number, last, line.text)
				}
				if p, _, err := query.Parse(line.text, query.Defaults{}); err == nil && p.Card.State().Check() != nil {
					t.Errorf("%s gives %s", line.text, p)
				}
				last = line.number
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"4GiB": 4 << 30, "4g": 4 << 30, "500 MB": 5e8, "1.5G": 3 << 29, "1e9": 1e9, "64B": 64, "1TiB": 1 << 40} {
		if got, err := parseSize(text); got != want {
			t.Errorf("%s is %d, %v; want %d", text, got, err, want)
		}
	}
}

func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"1.5GiB", "10s", "[::1]:80", "x=bot:a b", "target:300"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := parseSize(text); err == nil && size < 1 {
			t.Errorf("%q is %d bytes", text, size)
		}
		if timeout, err := parseDuration(text); err == nil && timeout <= 0 {
			t.Errorf("%q is %s", text, timeout)
		}
		if spec, err := strategy.Parse(text); err == nil {
			if again, err := strategy.Parse(spec.String()); err != nil || again.String() != spec.String() {
				t.Errorf("%q reads as %q, and that as %q, %v", text, spec, again, err)
			}
		}
	})
}

func TestHelpStartsWithExamples(t *testing.T) {
	for _, cmd := range newRoot(new(streams)).Commands() {
		help := answerTo(t, "", cmd.Name()+" --help")
		if cmd.GroupID != "" && (!strings.HasPrefix(help, cmd.Short+".\n\nExamples:\n") || strings.Count(help, "Examples:") != 1) {
			t.Errorf("the help of %s is\n%s", cmd.Name(), help)
		}
	}
}
