package engine_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
	"github.com/yahtzee/yahtzee/engine/typed"
)

func FuzzNotations(f *testing.F) {
	for _, seed := range []string{"1 1 3 4 6", "⚀⚅", "Sm. Straight", "keep [3,4]", "score 3k", "official,joker=free,upper-bonus=50", "1,000k", "1.5e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsetest.RoundTrips(t, engine.ParseDice, text)
		parsetest.RoundTrips(t, engine.ParseBox, text)
		parsetest.RoundTrips(t, engine.ParseMove, text)
		parsetest.RoundTrips(t, engine.ParseRules, text)
		parsetest.RoundTrips(t, typed.ParseCount, text)
	})
}

func FuzzCard(f *testing.F) {
	for _, seed := range []string{"open=ls+chance,upper=55,lower=125,yahtzee=50", "y=50,1=5,yahtzee-bonus=100", "open=c,total=200,y=0", "total=251"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { parsetest.RoundTrips(t, parseCard, text) })
}
