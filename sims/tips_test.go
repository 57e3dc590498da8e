package sims_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

func TestTips(t *testing.T) {
	for _, c := range []struct {
		tip, card, dice string
		roll            int
		want            string
	}{
		{"go for three of a face", "", "12446", 1, "hold 44"},
		{"go for three of a face", "", "14446", 3, "score fours"},
		{"take a full house", "", "22233", 1, "score full-house"},
		{"take a straight", "", "23456", 1, "score large-straight"},
		{"unless something better is there", "", "23455", 1, "hold 2345"},
		{"use Chance only when stuck", "1=1,2=2", "12256", 3, "score chance"},
		{"give up Aces first", "", "22346", 3, "score twos"},
		{"give up Aces first", "c=20", "33566", 3, "score ones"},
		{"no early zero in a big box", "1=1,2=2,c=20", "11226", 3, "score sixes"},
		{"no weak four of a kind early", "1=1", "11112", 3, "score twos"},
		{"chase a Yahtzee when a miss scores", "", "25555", 1, "hold 5555"},
		{"and not otherwise", "open=1+y+c,upper=0", "12222", 1, "hold 1"},
		{"three alike for another box", "5=15", "12555", 1, "hold 555"},
		{"but not without one", "open=2+c,upper=0,yahtzee=0", "12555", 1, "hold 2"},
		{"keep a Yahtzee bonus", "open=1,upper=0,yahtzee=50", "66666", 1, "score ones"},
	} {
		p := engine.Position{Card: cardOf("", c.card), Dice: must(engine.ParseDice(c.dice)), Roll: c.roll}
		if got := must(sims.Tips().Move(p, 0)); got.String() != c.want {
			t.Errorf("%s: %s with %s, want %s", c.tip, got, p, c.want)
		}
	}
}
