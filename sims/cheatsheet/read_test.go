package cheatsheet

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
)

func TestSheetsReadBackAsThemselves(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	all := append(engine.Games(), must(engine.ParseRules("maxi-yatzy,saved-rolls=on,order=forced,upper-goal=84")))
	for _, rules := range all {
		for range 5 {
			sheet := randomSheet(random, rules, MaxLines)
			again, err := read(rules, sheet.Annotated([]string{"a comment"}))
			if err != nil || again.String() != sheet.String() {
				t.Fatalf("%v:\n%s\nreads as\n%s", err, sheet, again)
			}
			for i, line := range sheet.Lines {
				if other := again.Lines[i]; line.card != other.card || line.when != other.when || !reflect.DeepEqual(line.Holds, other.Holds) {
					t.Errorf("%q changes its meaning", line.Sentence(rules))
				}
			}
		}
	}
}

func TestCaseSpacingAndNumberingMakeNoDifference(t *testing.T) {
	text, _ := manual()
	number := regexp.MustCompile(`(?m)^ *\d+\. `)
	for _, typed := range []string{
		strings.ToUpper(text),
		strings.ReplaceAll(text, " ", " \t\u00a0"),
		strings.ReplaceAll(text, ", ", ","),
		"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n"),
		strings.NewReplacer("Three of a Kind", "3k", "Aces", "ones:", "Hold", "Keep", " if ", ", if ").Replace(text),
		number.ReplaceAllString(text, ""),
		number.ReplaceAllString(text, "7)"),
		number.ReplaceAllString(text, "- "),
	} {
		if sheet, err := read(engine.Rules{}, typed); err != nil || sheet.String() != text {
			t.Errorf("%v:\n%s", err, typed)
		}
	}
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	text, _ := manual()
	for line, want := range map[string]string{
		"Go for sixes":                      `a line is "Hold DICE"`,
		"Hold the good ones":                `the dice are "all dice of one face"`,
		"Hold a pair: 66, 56":               "56 is not a pair",
		"Hold 67":                           "a die shows 1 to 6",
		"Hold 123456":                       "one to five dice",
		"Hold a pair if I feel lucky":       `a condition is "BOX is open"`,
		"Hold a pair if Aces, Twos is open": "a condition is",
		"Hold a pair if Aces or Twos and Sixes are open":       "a condition is",
		"Hold a pair if Aces is open and Twos is filled":       "a condition is",
		"Hold a pair if their upper box is filled":             "a condition is",
		"Hold two pairs if their upper box is open":            "only dice of one face",
		"Hold a pair if Two Pairs is open":                     "official has no Two Pairs box",
		"After roll 3, hold a pair":                            `"After roll 1" or "After roll 2"`,
		"Score Chance if it pays 31 or more":                   "at most 30",
		"Chance 3":                                             "Chance has a par already",
		"Rules: yatzy":                                         "made for yatzy, not for official",
		"While the upper bonus is in reach, it counts 2 times": "an earlier line",
	} {
		_, err := read(engine.Rules{}, text+line)
		if err == nil || !strings.HasPrefix(err.Error(), "line 39, ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
	for want, broken := range map[string]string{
		"must name its rules":        strings.Replace(text, "Rules:", "#", 1),
		"no par for twos":            strings.Replace(text, "  Twos", "#", 1),
		"a par must be from":         strings.Replace(text, "  Twos", "Twos 1000 #", 1),
		"lacks a line such as":       strings.Replace(text, "While", "#", 1),
		"only the number can change": strings.Replace(text, "three of a face", "two of a face", 1),
		"at most 40 lines":           text + strings.Repeat("Hold a pair\n", 29),
	} {
		if _, err := read(engine.Rules{}, broken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	text, _ := manual()
	for line := range strings.Lines(text + "After roll 2, score Chance if it pays 25 or more\nHold a pair: 66, 55 if 3 or fewer boxes are left") {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		sheet, err := read(engine.Rules{}, text+line)
		if err != nil {
			return
		}
		for _, line := range sheet.Lines {
			line.Example(sheet.Rules)
		}
		if again, err := read(engine.Rules{}, sheet.String()); err != nil || again.String() != sheet.String() {
			t.Errorf("%v:\n%s", err, sheet)
		}
	})
}
