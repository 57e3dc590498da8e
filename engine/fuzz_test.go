package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// roundTrips checks that a parser refuses a text in one short line, or gives a value whose text it reads
// as the same value.
func roundTrips[T any](t *testing.T, parse func(string) (T, error), text string) {
	value, err := parse(text)
	if err != nil {
		if message := err.Error(); strings.ContainsAny(message, "\n\r\x1b") || len(message) > 3000 {
			t.Errorf("%q is refused with %q", text, message)
		}
		return
	}
	if again, err := parse(fmt.Sprint(value)); err != nil || fmt.Sprint(again) != fmt.Sprint(value) {
		t.Errorf("%q reads as %q, and that as %v, %v", text, fmt.Sprint(value), again, err)
	}
}

func FuzzNotations(f *testing.F) {
	for _, seed := range []string{"1 1 3 4 6", "⚀⚅", "Sm. Straight", "keep [3,4]", "score 3k", "official,joker=free,upper-bonus=50", "1,000k", "1.5e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		roundTrips(t, engine.ParseDice, text)
		roundTrips(t, engine.ParseBox, text)
		roundTrips(t, engine.ParseMove, text)
		roundTrips(t, engine.ParseRules, text)
		roundTrips(t, typed.ParseCount, text)
	})
}

func FuzzCard(f *testing.F) {
	for _, seed := range []string{"open=ls+chance,upper=55,lower=125,yahtzee=50", "y=50,1=5,yahtzee-bonus=100", "open=c,total=200,y=0", "total=251"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { roundTrips(t, parseCard, text) })
}
