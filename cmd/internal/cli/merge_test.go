package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const lateCard = "--card 1=3,2=6,3=9,4=12,3k=20,4k=0,fh=25,ss=30,ls=40,y=0"

// answerTo runs a command line, which must succeed.
func answerTo(t testing.TB, input, command string) string {
	t.Helper()
	var out, messages bytes.Buffer
	if run(t.Context(), &streams{in: strings.NewReader(input), out: &out, err: &messages}, strings.Fields(command)) != exitDone {
		t.Fatalf("%s: %s", command, &messages)
	}
	return out.String()
}

// differenceOf returns the path of a difference between two JSON values, other than one below 1e-9.
func differenceOf(got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if path := differenceOf(got[key], want[key]); path != "" {
				return "." + key + path
			}
		}
		if len(got) == len(want) {
			return ""
		}
	case []any:
		got, _ := got.([]any)
		for i := range min(len(got), len(want)) {
			if path := differenceOf(got[i], want[i]); path != "" {
				return fmt.Sprint(".", i, path)
			}
		}
		if len(got) == len(want) {
			return ""
		}
	case float64:
		if got, ok := got.(float64); ok && math.Abs(got-want) <= 1e-9 {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf(" is %v, want %v", got, want)
}

func decoded(t *testing.T, text string) (value map[string]any) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

// reportOf returns a command's text, CSV and plot.
func reportOf(t *testing.T, input, command string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	text := answerTo(t, input, command+" --csv a.csv --plot a.svg")
	for _, name := range []string{"a.csv", "a.svg"} {
		file, err := os.ReadFile(name)
		check(t, err)
		text += string(file)
	}
	return text
}

func TestMergedRunsEqualTheSingleRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, command := range []string{
		"simulate --strategy target:230 --at-least 200 --at-most 190 " + lateCard,
		"simulate --strategy tips --rules yatzy,rolls=4 --card open=pair+two-pairs+6,upper=50,lower=100",
		"simulate --strategy random --card open=fh+c,yahtzee=50",
		"compare greedy mine=optimal random tips " + lateCard,
		"compare random greedy greedy --all --rules kniffel,rolls=4 --card open=6+fh+y,upper=40,lower=90",
		"compare random --rules yacht,rolls=1 --card open=1+2+c,upper=50",
		"match win optimal --card open=6+c,upper=45,lower=100,y=0",
		"match optimal optimal optimal --card open=y,upper=0,lower=5",
		"match random tips random --at-least 200 --card open=6+ls,upper=45,lower=100,y=0",
	} {
		command += " --seed 18446744073709551615"
		// Parts of one game have no spread of their own, and leave seats empty.
		var parts []string
		game := 5
		for _, games := range []int{1, 1, 2, 37, 159} {
			parts = append(parts, answerTo(t, "", fmt.Sprintf("%s --first-game %d --games %d --json", command, game, games)))
			game += games
		}
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		input := strings.Join(parts, "")
		single := command + " --first-game 5 --games 200"

		merged := answerTo(t, input, "merge - --json")
		if path := differenceOf(decoded(t, merged), decoded(t, answerTo(t, "", single+" --json"))); path != "" {
			t.Errorf("%s: %s", command, path)
		}
		again := answerTo(t, merged, "merge - --json")
		if path := differenceOf(decoded(t, again), decoded(t, merged)); path != "" {
			t.Errorf("%s, merged again: %s", command, path)
		}
		merge := fmt.Sprint("merge - --all=", strings.Contains(command, "--all"))
		if got, want := reportOf(t, input, merge), reportOf(t, "", single); got != want {
			t.Errorf("%s: the text, CSV or plot is\n%.2000s\nwant\n%.2000s", command, got, want)
		}
	}
}

func releasedParts(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../yahtzee/testdata/released/parts-" + name + ".jsonl")
	check(t, err)
	return string(text)
}

func TestReleasedAnswersMerge(t *testing.T) {
	const flags = " --seed 1 --games 600 --card 1=3,2=6,4=12,5=15,3k=20,4k=0,fh=25,ss=30,ls=40"
	for name, command := range map[string]string{"simulate": "simulate" + flags, "compare": "compare optimal greedy" + flags} {
		if got, want := answerTo(t, releasedParts(t, name), "merge -"), answerTo(t, "", command); got != want {
			t.Errorf("%s merges to\n%s\nwant\n%s", name, got, want)
		}
	}
	// How a match judges luck differs between releases, so its parts are held against their own release's single run.
	single, err := os.ReadFile("testdata/released-match.json")
	check(t, err)
	if path := differenceOf(decoded(t, answerTo(t, releasedParts(t, "match"), "merge - --json")), decoded(t, string(single))); path != "" {
		t.Error("match:", path)
	}
}

// A key that is gone either changes nothing, since it follows from others, or is refused by name.
func TestMergeMissesNoFigure(t *testing.T) {
	for _, name := range []string{"compare", "match"} {
		whole, _, _ := strings.Cut(releasedParts(t, name), "\n")
		want := answerTo(t, whole, "merge - --json")
		answer := decoded(t, whole)
		second := answer["strategies"].([]any)[1].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(second)) {
			value := second[key]
			delete(second, key)
			thinned, err := json.Marshal(answer)
			check(t, err)
			second[key] = value
			var out, messages strings.Builder
			run(t.Context(), &streams{in: bytes.NewReader(thinned), out: &out, err: &messages}, []string{"merge", "-", "--json"})
			if out.String() != want && !strings.Contains(messages.String(), key) {
				t.Errorf("%s without %q gives another answer, or the message %q", name, key, &messages)
			}
		}
	}
}

func TestMergeReadsAnswersAsToolsSaveThem(t *testing.T) {
	clean := releasedParts(t, "compare")
	lines := strings.SplitAfter(clean, "\n")
	var list bytes.Buffer
	check(t, json.Indent(&list, []byte("["+lines[0]+","+lines[1]+"]"), "", "  "))
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	want := answerTo(t, clean, "merge - --json")
	for form, input := range map[string]string{
		"jq --slurp": list.String(), "PowerShell": powerShell, "copy /a": "\ufeff" + lines[0] + "\ufeff" + lines[1] + "\x1a",
	} {
		if answerTo(t, input, "merge - --json") != want {
			t.Errorf("%s: the answer differs", form)
		}
	}
}

// Whatever merges as text gives JSON too. The rest is refused as bad input.
func FuzzMerge(f *testing.F) {
	const flags = " --card open=c,upper=0,lower=0,yahtzee=0 --seed 1 --games 2 --json"
	for _, command := range []string{"simulate", "compare a=random greedy", "match random greedy"} {
		f.Add(answerTo(f, "", command+flags) + answerTo(f, "", command+flags+" --first-game 2"))
	}
	f.Fuzz(func(t *testing.T, input string) {
		status := run(t.Context(), &streams{in: strings.NewReader(input), out: io.Discard, err: io.Discard}, []string{"merge", "-"})
		if status == exitDone {
			answerTo(t, input, "merge - --json")
		} else if status != exitBadInput {
			t.Errorf("the status is %d", status)
		}
	})
}
