package engine_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
)

func TestGamesOfTheFamilyAreTheirSwitches(t *testing.T) {
	parsetest.Check(t, engine.ParseRules, [][]string{
		{
			"maxi-yatzy", "Maxi Yatzy", "yatzy,dice=6,upper-goal=75,yahtzee=100,three-pairs=aabbcc:match,five-kind=aaaaa:match," +
				"full-straight=123456:21,full-house=aaabb:match,castle=aaabbb:match,tower=aaaabb:match",
		},
		{
			"generala", "yacht,upper-bonus=0,chance=off,small-straight=off,large-straight=12345/23456:20,full-house=aaabb:30," +
				"four-kind=aaaa:40,first-roll-bonus=5",
		},
		{"maxi-yatzy,upper-bonus=100,upper-goal=84,saved-rolls=on", "maxi-yatzy,saved-rolls=ON,upper-goal=84,upper-bonus=100"},
		{"official,upper-goal=126,dice=6,yahtzee=60,castle=aaabbb:30", "castle=aaabbb:30,yahtzee=60,upper-goal=126,dice=6"},
		{"generala,first-roll-bonus=10,yahtzee=60"},
		{"yatzy,saved-rolls=2"},
		{"official", "dice=5,saved-rolls=off,bonus-rolls=off,first-roll-bonus=0"},
	}, map[string]string{
		"dice=7":                           "5 to 6",
		"upper-goal=106":                   "1 to 105 with five dice",
		"maxi-yatzy,dice=5":                "has 6 dice",
		"saved-rolls=on,bonus-rolls=1":     "not both",
		"bonus-rolls=10":                   "off or 1 to 9",
		"saved-rolls=yes":                  "off, on or 1 to 99",
		"first-roll-bonus=101":             "0 to 100",
		"first-roll-bonus=100,yahtzee=101": "with the first-roll bonus",
		"yamb":                             "several columns",
	})
}

func TestWhatEachRollEarnsAndLeaves(t *testing.T) {
	for _, c := range []struct {
		rules, card, dice string
		roll              int
		box, want         string
	}{
		{"saved-rolls=on", "", "12345", 1, "ls", "large-straight=40,spare=2"},
		{"saved-rolls=on", "1=3,2=4,spare=4", "12345", 7, "ls", "ones=3,twos=4,large-straight=40,spare=0"},
		{"saved-rolls=3", "1=3,spare=2", "12345", 1, "ls", "ones=3,large-straight=40,spare=3"},
		{"bonus-rolls=3", "", "12345", 1, "ls", "large-straight=40,spare=3"},
		{"bonus-rolls=3", "", "12345", 4, "ls", "large-straight=40,spare=2"},
		{"bonus-rolls=3", "open=c,total=200,y=0,spare=2", "12345", 3, "c", "open=none,total=215,yahtzee=0"},
		{"generala", "", "66666", 1, "y", "yahtzee=55"},
		{"generala", "", "66666", 2, "y", "yahtzee=50"},
		{"generala", "", "66666", 1, "fh", "full-house=0"},
		{"first-roll-bonus=7", "", "66666", 1, "c", "chance=30"},
		{"first-roll-bonus=7", "6=0,y=0", "66666", 1, "ls", "sixes=0,large-straight=40,yahtzee=0"}, // a joker does not fit
		{"dice=6", "", "223334", 3, "fh", "full-house=25"},
		{"dice=6", "", "166666", 3, "y", "yahtzee=0"},
		{"maxi-yatzy", "", "333355", 3, "tower", "tower=22"},
	} {
		p := engine.Position{Card: must(engine.ParseCard(rules(c.rules), c.card)), Dice: dice(c.dice), Roll: c.roll}
		got := must(p.Fill(box(c.box)))
		if p.Check() != nil || got != must(engine.ParseCard(rules(c.rules), c.want)) || got.String() != c.want {
			t.Errorf("%+v: got %s, %v", c, got, p.Check())
		}
		score := p.Score(box(c.box))
		if again := must(engine.ParseScore(score.String())); again != score || p.Card.State().CheckScore(score) != nil {
			t.Errorf("%+v: the score %s is refused, or reads back as %s", c, score, again)
		}
	}
}

func TestBadSpareRolls(t *testing.T) {
	for _, c := range []struct{ rules, card, cause string }{
		{"saved-rolls=on", "ones=3", "needs spare"},
		{"saved-rolls=on", "ones=3,spare=3", "0 to 2, not 3"},
		{"saved-rolls=on", "ones=3,spare=300", "0 to 2, not 300"},
		{"saved-rolls=on", "ones=3,spare=1,spare=1", "twice"},
		{"saved-rolls=on", "ones=3,spare=some", "whole number"},
		{"bonus-rolls=3", "spare=2", "is 3, not 2"},
		{"bonus-rolls=3", "ones=3,spare=1", "2 to 3, not 1"},
		{"official", "ones=3,spare=1", "no spare rolls"},
	} {
		_, err := engine.ParseCard(rules(c.rules), c.card)
		parsetest.Refused(t, c.card, err, c.cause)
	}
	card := must(engine.ParseCard(rules("bonus-rolls=3"), "ones=3,spare=2"))
	parsetest.Refused(t, "roll 5", engine.Position{Card: card, Dice: dice("12345"), Roll: 5}.Check(), "rolls 1 to 4")
	parsetest.Refused(t, "a hold", engine.Position{Card: card, Dice: dice("12345"), Roll: 4}.CheckMove(engine.Hold(dice("1"))), "no spare roll left")
	parsetest.Refused(t, "no roll", card.State().CheckScore(must(engine.ParseScore("chance=20"))), "chance=20,roll=3")
	parsetest.Refused(t, "a late roll", card.State().CheckScore(must(engine.ParseScore("chance=20,roll=5"))), "rolls 1 to 4")
}
