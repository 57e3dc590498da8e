package engine_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
)

func TestParseRules(t *testing.T) {
	parsetest.Check(t, engine.ParseRules,
		[][]string{
			{"official", "", "OFFICIAL", "Yahtzee", "official,joker=forced,upper-bonus=35,rolls=3,order=free,upper-goal=63", "fh=BBAAA:25,pair=off", "kniffel,joker=forced,yahtzee-bonus=100"},
			{"yatzy", "Yatzy, upper_bonus = 50"},
			{"official,joker=free,upper-bonus=10", "upper-bonus=010,Joker=Free"},
			{"official,joker=free,yahtzee-bonus=50", "kniffel,joker=free"},
			{"kniffel", "official,joker=best,yahtzee-bonus=50"},
			{"kniffel,rolls=4", "Kniffel; Rolls = 4,"},
			{"classic-yacht", "Classic Yacht", "yacht,upper-bonus=0,four-kind=aaaa:match,full-house=aaabb:sum,small-straight=12345:30,large-straight=23456:30"},
			{"yacht,upper-bonus=0"},
			{"official,yahtzee=off", "y=off,joker=free,yahtzee-bonus=7", "kniffel,yahtzee=OFF"},
			{"yatzy,joker=free,yahtzee-bonus=100,upper-goal=42,order=forced", "yatzy,order=forced,upper-goal=42,yahtzee-bonus=100,joker=free"},
			{"official,two-pairs=aabb:match+10,three-kind=off,full-house=aaabb/aaaaa:sum+20", "3k=off, Full House = xxyyy / zzzzz / aaaaa : sum + 20, two-pairs=abab:match+10"},
			{"official,small-straight=1234:sum,yahtzee=sum+170,chance=0", "ss=4-3-2-1:sum+0,yahtzee=sum+170,chance=any:0"},
			{"official,pair=11:match+198"},
		},
		map[string]string{
			"poker":                        "official, yatzy, yacht, kniffel, classic-yacht, maxi-yatzy or generala",
			"triple-yahtzee":               "several columns",
			"official,yatzy":               "does not say what the box pays",
			"official,yacth":               "is not a switch",
			"joker=wild":                   "forced, free, none or best",
			"upper-bonus=201":              "0 to 200",
			"yahtzee-bonus=-1":             "0 to 200",
			"upper-goal=0":                 "1 to 126",
			"upper-goal=106":               "1 to 105",
			"rolls=5":                      "1 to 4",
			"official,rolls":               "1 to 4",
			"order=down":                   "free or forced",
			"joker=free,joker=none":        "joker is set twice",
			"fh=30,full-house=off":         "full-house is set twice",
			"sixes=30":                     "an upper box cannot be changed",
			"ones=off":                     "an upper box cannot be changed",
			"yahtzee=aaaa:50":              "always takes five alike",
			"pair=10":                      "the game lacks this box",
			"fh=aaabbb:25":                 "has 6 dice",
			"fh=123456:25":                 "has 6 dice",
			"fh=aa66:25":                   "mixes letters and digits",
			"fh=1237:25":                   "fits no roll",
			"fh=aaa/:25":                   "is not valid: write letters",
			"fh=:25":                       "is not valid: write letters",
			"fh=aaabb":                     "does not say what the box pays",
			"fh=-1":                        "does not say what the box pays",
			"fh=sum-1":                     "does not say what the box pays",
			"fh=201":                       "at most 200",
			"fh=99999999999999999999":      "at most 200",
			"chance=sum+171":               "at most 200",
			"pair=aa:match+189":            "at most 200",
			strings.Repeat("fh=1/", 1e5):   "does not say what the box pays",
			strings.Repeat("rolls=1,", 99): "set twice",
		})
}

func TestEqualRulesAreEqual(t *testing.T) {
	kept := rules("yatzy,rolls=2,pair=20")
	for n := range 500 {
		rules(fmt.Sprintf("full-house=%d,upper-goal=%d", n%200, 1+n/200))
		if n%100 == 0 {
			runtime.GC()
		}
	}
	if kept != rules("Yatzy,pair=aa:20,rolls=2") || rules("yahtzee") != (engine.Rules{}) || kept == rules("yatzy,rolls=2") {
		t.Error("rules must be equal just when they print the same")
	}
}

func TestHouseScores(t *testing.T) {
	for _, c := range []struct{ rules, card, dice, want string }{
		{"classic-yacht", "open=4k+fh+ss+ls", "44444", "four-kind 16+0 full-house 0+0 small-straight 0+0 large-straight 0+0"},
		{"classic-yacht", "open=ss+ls", "23456", "small-straight 0+0 large-straight 30+0"},
		{"pair=aab:match+1,two-pairs=55/66:sum,chance=match", "open=pair+2p+c,y=0", "12266", "pair 15+0 two-pairs 17+0 chance 17+0"},
		{"kniffel", "open=1+6+fh+c,upper=0,y=50", "22222", "ones 5+50 sixes 30+50 full-house 25+50 chance 30+50"},
		{"kniffel", "open=2+fh+c,upper=0,y=0", "22222", "twos 10+0 full-house 0+0 chance 10+0"},
		{"joker=best,yahtzee-bonus=0,fh=sum", "open=fh,y=50", "11111", "full-house 28+0"},
		{"fh=sum+20,two-pairs=aabb:match+10", "open=2p+fh,y=0", "33333", "two-pairs 0+0 full-house 35+0"},
		{"yahtzee=sum+10", "open=c,y=15", "66666", "chance 30+100"},
		{"order=forced", "1=0,2=0", "44444", "threes 0+0"},
		{"yacht,order=forced", "open=4k+fh+ss+ls+y+c", "12345", "chance 15+0"},
		{"order=forced,pair=aa:7,two-pairs=aabb:9", "open=pair+2p,y=50", "11111", "pair 7+100"},
		{"yahtzee=off", "open=fh+c", "11111", "full-house 0+0 chance 5+0"},
	} {
		state := must(engine.ParseCard(rules(c.rules), c.card)).State()
		var got []string
		for b := range state.Choices(dice(c.dice)).All() {
			score := state.Score(dice(c.dice), b)
			got = append(got, fmt.Sprintf("%s %d+%d", b, score.Points, score.Bonus))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, %s: got %v, want %s", c.rules, c.card, got, c.want)
		}
	}
}

func TestPrintedOrder(t *testing.T) {
	for text, want := range map[string]string{
		"yatzy":                   "[pair two-pairs three-kind four-kind small-straight large-straight full-house chance yahtzee]",
		"classic-yacht":           "[chance four-kind full-house small-straight large-straight yahtzee]",
		"3k=off,2p=aabb:1,1p=a:1": "[four-kind full-house small-straight large-straight yahtzee chance pair two-pairs]",
	} {
		if got := fmt.Sprintf("%v", rules(text).Order()[6:]); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPaysInWords(t *testing.T) {
	for text, want := range map[string]string{
		"fh=25": "three alike and a pair: 25", "fh=aaa:sum+5": "three alike: sum of all dice plus 5",
		"fh=aa:match": "the highest pair: its sum", "fh=66/aaaa:match": "6 6, or four alike: their sum", "fh=off": "",
	} {
		if got := rules(text).Pays(engine.FullHouse); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestCardsUnderHouseRules(t *testing.T) {
	for _, c := range []struct{ rules, card, cause string }{
		{"order=forced", "ones=1,threes=3", "Threes cannot be filled while Twos is open"},
		{"order=forced", "open=1+c,upper=0,y=0", "cannot be filled while Aces is open"},
		{"order=forced", "1=5,2=10,3=0,4=0,5=0,6=0,3k=0,4k=0,fh=0,ss=0,ls=0,y=50,yahtzee-bonus=100", "0 at most"},
		{"yahtzee=100", "y=50", "holds 0 or 100"},
		{"yahtzee=100", "open=c", "needs yahtzee=100 or yahtzee=0"},
		{"joker=best,yahtzee-bonus=0", "open=c", "needs yahtzee=50 or yahtzee=0"},
		{"3k=off", "3k=20", "official,three-kind=off has no Three of a Kind box"},
	} {
		_, err := engine.ParseCard(rules(c.rules), c.card)
		parsetest.Refused(t, c.card, err, c.cause)
	}
	_, err := engine.NewCard(rules("order=forced")).Fill(dice("12345"), engine.Chance)
	parsetest.Refused(t, "a box out of order", err, "Aces is next")
	parsetest.Refused(t, "roll 3 of 2", engine.Position{Card: engine.NewCard(rules("rolls=2")), Dice: dice("12345"), Roll: 3}.Check(), "rolls 1 and 2")
}

func TestStatesMadeByHand(t *testing.T) {
	for cause, state := range map[string]engine.State{
		"not 200":           {Upper: 200},
		"not -1":            {Upper: -1},
		"not 9000":          {Total: 9000},
		"no box for pair":   {Marks: engine.Marks{Filled: 1 << engine.Pair}},
		"no box for box 20": {Marks: engine.Marks{Filled: 1 << 20}},
		"holds no points":   {Marks: engine.Marks{Fifty: true}},
	} {
		parsetest.Refused(t, state.Card().String(), state.Card().CheckPlayable(), cause)
	}
	if got := fmt.Sprint(engine.Joker(9), engine.Rules{}.Possible(99), engine.Rules{}.Pays(99)); got != "joker 9 []" {
		t.Errorf("out of range, got %q", got)
	}
}

func TestJSON(t *testing.T) {
	card := must(engine.ParseCard(rules("kniffel,rolls=4"), "open=c,upper=63,y=50"))
	decision := engine.Decision{Position: engine.Position{Card: card, Dice: dice("11346"), Roll: 4}, Move: engine.ScoreIn(engine.Chance)}
	const want = `{"Position":{"Card":{"rules":"kniffel,rolls=4","card":"open=chance,upper=63,yahtzee=50"},"Dice":"11346","Roll":4},"Move":"score chance"}`
	if got := string(must(json.Marshal(decision))); got != want {
		t.Errorf("got %s", got)
	}
	decisions := []engine.Decision{decision, {}}
	var again []engine.Decision
	if err := json.Unmarshal(must(json.Marshal(decisions)), &again); err != nil || !slices.Equal(again, decisions) {
		t.Errorf("got %v, %v", again, err)
	}
	err := json.Unmarshal([]byte(`{"rules":"yatzy","card":"fives=12"}`), &card)
	if parsetest.Refused(t, "a wrong card", err, "Fives holds"); card != decision.Position.Card {
		t.Error("a refused card overwrote the old one")
	}
}

func FuzzRules(f *testing.F) {
	f.Add("kniffel,rolls=4,3k=off,two-pairs=aabb/1122:match+10,order=forced,y=sum")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := engine.ParseRules(text)
		if err != nil {
			return
		}
		if again, err := engine.ParseRules(r.String()); again != r || err != nil {
			t.Errorf("%q reads as %s, and that as %s, %v", text, r, again, err)
		}
	})
}
