package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
)

func TestRulesOfThumbAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"TAKE Full House + Lg. Straight":                "take full-house+large-straight",
		" no chance before 7 under 20 ;; take y;":       "no chance under 20 before 7; take yahtzee",
		"no\u00a0four\u2011kind under １ while twos+1s":  "no four-kind under 1 while ones+twos",
		"no chance under 999 before 99; no chance":      "no chance",
		"take three of a kind under 0 before 1 while c": "take three-kind under 0 before 1 while chance",
	} {
		if got, err := engine.ParseRulesOfThumb(text); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestBadRulesOfThumb(t *testing.T) {
	for text, want := range map[string]string{
		" ; ":                         "is missing",
		"always full-house":           `unknown word "always"`,
		"take":                        "nothing follows take",
		"take ful-house":              "did you mean full-house",
		"take chance+":                "name is missing",
		"no chance until 7":           `"until" is unknown`,
		"no full house after 7":       `"after" is unknown`,
		"no chance before turn 7":     `"turn" is not a whole number`,
		"no chance under -1":          `"-1" is not a whole number`,
		"no chance under 20 points":   `"points" is unknown`,
		"no chance before 3 before 4": "before twice",
		"no chance take yahtzee":      "semicolon",
		"no chance while":             "nothing follows while",
	} {
		_, err := engine.ParseRulesOfThumb(text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `as in "take`) {
			t.Errorf("%q: %v; want %q and an example", text, err, want)
		}
	}
	var many []string
	for n := range 65 { // one more than the limit
		many = append(many, fmt.Sprint("no chance under ", n))
	}
	if _, err := engine.ParseRulesOfThumb(many...); err == nil {
		t.Error("too many rules were read")
	}
	lacking, _ := engine.ParseRulesOfThumb("no chance while pair")
	if err := lacking.Check(engine.Rules{}); err == nil || !strings.Contains(err.Error(), "official has no Pair box") {
		t.Errorf("a box that the game lacks: %v", err)
	}
}

func TestWhatRulesOfThumbLeave(t *testing.T) {
	for _, c := range []struct{ rules, open, dice, want string }{
		{"take full-house", "1+fh", "11222", "full-house now"},
		{"take full-house", "1+fh", "11223", "ones+full-house"},
		{"no chance", "1+c", "11222", "ones"},
		{"no chance+ones", "1+c", "11222", "ones+chance"},
		{"no chance under 8", "1+c", "11222", "ones+chance"},
		{"no chance before 12", "1+c", "11222", "ones+chance"},
		{"no chance before 13", "1+c", "11222", "ones"},
		{"no chance while twos", "1+c", "11222", "ones+chance"},
		{"no chance; take chance", "1+c", "11222", "ones"},
		{"no chance; take chance", "c", "11222", "chance now"},
		{"no twos; take chance", "2+c", "22222", "twos"}, // the joker rule comes first
	} {
		rules, _ := engine.ParseRulesOfThumb(c.rules)
		card, _ := engine.ParseCard(engine.Rules{}, "open="+c.open+",upper=0,yahtzee=0")
		dice, _ := engine.ParseDice(c.dice)
		narrowing := rules.In(card.State())
		boxes, taken := narrowing.Choices(card.State(), 1, dice)
		if got := boxes.String() + map[bool]string{true: " now"}[taken]; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func FuzzRulesOfThumb(f *testing.F) {
	f.Add("take fh+ss under 31 before 7 while ones+twos; no chance")
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := engine.ParseRulesOfThumb(text)
		if err != nil {
			return
		}
		if again, err := engine.ParseRulesOfThumb(rules.String()); err != nil || again != rules {
			t.Errorf("%q prints as %q, which reads as %q, %v", text, rules, again, err)
		}
	})
}
