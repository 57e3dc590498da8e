package bot

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// The test program plays the bots too, when it is started with "bot" and a behaviour.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "bot" {
		behave(os.Args[2])
		return
	}
	m.Run()
}

func behave(how string) {
	for in, n := bufio.NewScanner(os.Stdin), 1; in.Scan(); n++ {
		var p struct {
			Dice  string
			Roll  int
			Legal []string
		}
		if err := json.Unmarshal(in.Bytes(), &p); err != nil {
			panic(err)
		}
		switch last := p.Legal[len(p.Legal)-1]; {
		case how == "stand" && p.Roll < 3:
			fmt.Println("hold", p.Dice)
		case how == "stand":
			fmt.Println(p.Legal[0])
		case how == "last" || n < 5:
			fmt.Print(strings.ToUpper(last), "\r\n")
		case how == "crash":
			panic("out of ideas")
		case how == "hang":
			time.Sleep(time.Hour)
		case how == "flood":
			for {
				fmt.Print("hold ")
			}
		case how == "shout":
			for {
				fmt.Fprint(os.Stderr, "noise ")
			}
		default:
			fmt.Println(how)
		}
	}
}

func simulate(ctx context.Context, t *testing.T, command string, timeout time.Duration) (*sims.Result, error) {
	t.Helper()
	b, err := Start(ctx, command, timeout)
	if err != nil {
		return nil, err
	}
	defer b.Close()
	return sims.Simulate(ctx, sims.Config{Games: 100, Seed: 1}, b)
}

func self(how string) string { return fmt.Sprintf(`"%s" bot '%s'`, os.Args[0], how) }

// A picker is a strategy that picks from the legal moves by their place.
type picker func(moves int) int

func (pick picker) Move(p engine.Position, _ uint64) (engine.Move, error) {
	return p.Moves()[pick(len(p.Moves()))], nil
}

func TestBotsScoreLikeTheSameStrategyInGo(t *testing.T) {
	for how, twin := range map[string]picker{"last": func(moves int) int { return moves - 1 }, "stand": func(int) int { return 0 }} {
		got, err := simulate(t.Context(), t, self(how), 0)
		want, _ := sims.Simulate(t.Context(), sims.Config{Games: 100, Seed: 1}, twin)
		if err != nil || !slices.Equal(got.Counts, want.Counts) {
			t.Errorf("%s: the counts differ, or %v", how, err)
		}
	}
}

func TestFaultsEndTheRunWithTheirCause(t *testing.T) {
	for how, cause := range map[string]string{
		"crash":      "panic: out of ideas",
		"hang":       "must flush",
		"flood":      "longer than the limit of 1 MiB",
		"shout":      "noise noise",
		"pass":       `gave an answer that cannot be read: "pass" is not a move`,
		"score pair": `illegal move "score pair": official has no Pair box`,
	} {
		timeout := DefaultTimeout
		if how == "hang" || how == "shout" {
			timeout = 500 * time.Millisecond
		}
		_, err := simulate(t.Context(), t, self(how), timeout)
		if text := fmt.Sprint(err); !strings.Contains(text, cause) || !strings.Contains(text, "in game 4, with") || len(text) > 3000 {
			t.Errorf("%s: got %.400v, want the position and %q", how, err, cause)
		}
	}
	if _, err := simulate(t.Context(), t, "no-such-program", 0); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("a missing program gives %v", err)
	}
}

func TestCancellingStopsAHungBot(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := simulate(ctx, t, self("hang"), time.Hour); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestQuestionLine(t *testing.T) {
	card, _ := engine.ParseCard(engine.Games()[2], "1=3,2=0,3=0,4=0,5=0,6=30,4k=0,fh=0,ss=15,ls=0")
	dice, _ := engine.ParseDice("11116")
	const want = `{"game":7,"rules":"yacht","card":"ones=3,twos=0,threes=0,fours=0,fives=0,sixes=30,four-kind=0,full-house=0,small-straight=15,large-straight=0",` +
		`"boxes":{"ones":3,"twos":0,"threes":0,"fours":0,"fives":0,"sixes":30,"four-kind":0,"full-house":0,"small-straight":15,"large-straight":0,"yahtzee":null,"chance":null},` +
		`"upper":33,"total":48,"dice":"11116","roll":3,"rolls":3,"legal":["score yahtzee","score chance"],` +
		`"points":{"score yahtzee":0,"score chance":10},"vs":["empty","empty"]}` + "\n"
	empty := engine.NewCard(card.Rules())
	q := question{Position: engine.Position{Card: card, Dice: dice, Roll: 3}, game: 7, opponents: []engine.Card{empty, empty}}
	if got := string(q.appendJSON(nil)); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestPointsIncludeBothBonuses(t *testing.T) {
	card, _ := engine.ParseCard(engine.Rules{}, "4=16,5=20,yahtzee=50")
	dice, _ := engine.ParseDice("66666")
	got := string(question{Position: engine.Position{Card: card, Dice: dice, Roll: 1}}.appendJSON(nil))
	if want := `"points":{"score sixes":165}}` + "\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want 30 + 35 + 100 points and no opponents", got)
	}
}

func TestABotThatIsAskedAgainKeepsItsFirstRollBonus(t *testing.T) {
	rules, _ := engine.ParseRules("generala,bonus-rolls=2")
	dice, _ := engine.ParseDice("22244")
	got := string(question{Position: engine.Position{Card: engine.NewCard(rules), Dice: dice, Roll: 4}, scoredAt: 1}.appendJSON(nil))
	if !strings.Contains(got, `"spare":2,"dice":"22244","roll":4,"rolls":4`) || !strings.Contains(got, `"score full-house":35`) || strings.Contains(got, "hold") {
		t.Errorf("got %s", got)
	}
}

func TestPythonExample(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("no python3 to play the example")
	}
	if got, err := simulate(t.Context(), t, "python3 example.py", 0); err != nil || got.Mean < 170 {
		t.Errorf("got %v, want a decent mean", err)
	}
}

func FuzzSplitCommand(f *testing.F) {
	f.Add("python3", `C:\my bots\a.py`, "it's $HOME; #1")
	f.Fuzz(func(t *testing.T, program, first, second string) {
		_, _ = splitCommand(program) // which must not panic
		want := []string{string([]rune(program)), string([]rune(first)), string([]rune(second))}
		command := ""
		for _, word := range want {
			command += ` "` + strings.ReplaceAll(word, `"`, `"'"'"`) + `" `
		}
		if got, err := splitCommand(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q splits into %q, %v", command, got, err)
		}
	})
}

func TestAProgramInThisFolderGetsAHint(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mybot.exe", nil, 0o700); err != nil {
		t.Fatal(err)
	}
	// With "." in the path, any system finds the program as Windows does, and Go refuses to run it.
	for _, path := range []string{".", t.TempDir()} {
		t.Setenv("PATH", path)
		_, err := Start(t.Context(), "mybot.exe --fast", 0)
		if !strings.HasSuffix(fmt.Sprint(err), "write ./mybot.exe") {
			t.Errorf("with the path %s: got %v", path, err)
		}
	}
}

type slowWriter struct{ strings.Builder }

func (w *slowWriter) Write(text []byte) (int, error) {
	time.Sleep(50 * time.Millisecond)
	return w.Builder.Write(text)
}

func TestAPositionIsSentEvenIfItsAnswerCameFirst(t *testing.T) {
	dice, err := engine.ParseDice("12346")
	if err != nil {
		t.Fatal(err)
	}
	var out slowWriter
	caller := NewCaller(t.Context(), strings.NewReader("score chance\n"), &out)
	_, err = caller.Bot("me").Move(engine.Position{Card: engine.NewCard(engine.Rules{}), Dice: dice, Roll: 1}, 0)
	if err != nil || !strings.Contains(out.String(), `"dice":"12346"`) {
		t.Errorf("got the error %v, with %q sent", err, out.String())
	}
}
