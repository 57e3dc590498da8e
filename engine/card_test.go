package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
)

func parseCard(text string) (engine.Card, error) { return engine.ParseCard(engine.Rules{}, text) }

func TestParseCard(t *testing.T) {
	parsetest.Check(t, parseCard,
		[][]string{
			{"empty", "", " Empty ", "ones="},
			{
				"ones=3,full-house=25,yahtzee=50,yahtzee-bonus=100", "Yahtzee Bonus = 100, Y = 50, FH = 25, Aces = 3,",
				"1:3;fh:25;y:50;yahtzee_bonus:100", "ones=3 fh=25 y=50 yahtzee-bonus=100", "ones=03,full house 25,y=50,yahtzee-bonus=100,total=178",
			},
			{"four-kind=0,large-straight=0", "4k=x,ls=X"},
			{"open=large-straight+chance,upper=55,lower=125,yahtzee=50", "OPEN=c+ls, yahtzee=50, lower=125, upper=55", "open=ls,chance,upper=55 lower=125 y=50", "open = lg straight + chance upper = 55 lower = 125 y = 50"},
			{"open=large-straight+chance,upper=63,lower=125,yahtzee=50", "open=ls+c,upper=63,total=223,y=50", "total=223,open=ls+c,upper=63,lower=125,y=50"},
			{"open=chance,total=223,yahtzee=50", "open=c,grand total=223,y=50"},
			{"total=251", "open=none,total=251", "Final score: 251"},
			{"total=5"},
			{"total=1575"},
			{"open=none,total=251,yahtzee=0"},
			{"open=chance,yahtzee=0"},
			{"open=yahtzee,upper=70,lower=100"},
		},
		map[string]string{
			"fives=12":                       "fives=12: Fives holds 0, 5, 10, 15, 20 or 25",
			"chance=0":                       "Chance holds 5 to 30",
			"3k=4":                           "holds 0 or 5 to 30",
			"ones=3,aces=3":                  "Aces is named twice",
			"fulhouse=25":                    "did you mean full-house?",
			"ones":                           "a value is missing",
			"ones=-1":                        "whole number",
			"ones=2.5":                       "whole number",
			"sixes=x":                        "the points in Sixes change the advice",
			"yahtzee=x":                      "the points in Yahtzee change the advice",
			"pair=4":                         "official has no Pair box",
			"yahtzee-bonus=100":              "needs yahtzee=50",
			"y=0,1=5,yahtzee-bonus=100":      "needs yahtzee=50",
			"y=50,yahtzee-bonus=100":         "0 at most",
			"y=50,1=5,2=4,yahtzee-bonus=200": "100 at most",
			"y=50,1=5,yahtzee-bonus=50":      "steps of 100",
			"ones=3,chance=20,total=3":       "add up to 23",
			"upper=55":                       "needs its open boxes",
			"ones=3,upper=4":                 "add up to 3",

			"open=ones,yahtzee=0":                    "needs upper",
			"open=chance,lower=100,yahtzee=0":        "needs upper",
			"open=chance,upper=10":                   "needs yahtzee=50 or yahtzee=0",
			"open=1+2+3+4+5,upper=7,yahtzee=0":       "cannot add up to 7",
			"open=c,upper=106,yahtzee=0":             "cannot add up to 106",
			"open=c,upper=10,lower=49,yahtzee=50":    "cannot add up to 49",
			"open=c,upper=10,lower=200,yahtzee=0":    "cannot add up to 200",
			"open=ones,total=200,yahtzee=0":          "needs upper",
			"open=c,total=200":                       "needs yahtzee=50",
			"total=4":                                "cannot add up to 4",
			"total=1576":                             "cannot add up to 1576",
			"total=251,upper=70":                     "needs its open boxes",
			"open=c,total=49,yahtzee=50":             "cannot add up to 49",
			"open=c,upper=63,total=97,yahtzee=0":     "cannot add up to 97",
			"open=c,total=200,total=200,yahtzee=0":   "named twice",
			"open=c,total=200,bonus=35,yahtzee=0":    "needs upper",
			"open=3k+4k+fh+ss+ls+y+c,total=70":       "cannot add up to 70", // 63 and more come with the bonus
			"open=c+c,yahtzee=0":                     "named twice",
			"open=c,upper=1,upper=1,yahtzee=0":       "named twice",
			"open=y,yahtzee=50":                      "both open and filled",
			"open=c,ones=3,yahtzee=0":                "a short card gives only",
			"open=c,upper=1,lower=0,y=0,total=2":     "add up to 1",
			"open=,yahtzee=0":                        "name is missing",
			"open=1+2+3+4+5+6+c,y=0,lower=0,upper=1": "cannot add up to 1",
		})
}

func TestShortCardTotals(t *testing.T) {
	for text, want := range map[string]int{
		"open=c,upper=63,lower=100,y=0": 198, "open=c,upper=62,lower=100,y=0": 162, "open=c,upper=63,y=0": 0,
		"open=c,upper=63,total=198,y=0": 198, "open=c,total=198,y=0": 198, "total=251": 251,
	} {
		if got := must(parseCard(text)).State().Total; got != want {
			t.Errorf("%s has a total of %d, want %d", text, got, want)
		}
	}
}

// A short card without its upper subtotal must play on to the same total as the full card, and read back as itself.
func TestTotalStandsInForTheBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		r := engine.Games()[random.IntN(len(engine.Games()))]
		rolls := slices.Collect(r.Cup().Rolls())
		full, short := engine.NewCard(r), engine.NewCard(r)
		for !full.State().Done() {
			state := full.State()
			if !short.Short() && state.Filled != 0 && (r.UpperBonus() == 0 || state.Open()&engine.UpperBoxes == 0) {
				text := fmt.Sprintf("open=%s,total=%d", state.Open(), state.Total)
				if points, filled := full.Points(engine.Yahtzee); filled {
					text += fmt.Sprintf(",yahtzee=%d", points)
				}
				short = must(engine.ParseCard(r, text))
			}
			roll := rolls[random.IntN(len(rolls))*random.IntN(2)] // half of them are all sixes
			choices := slices.Collect(state.Choices(roll).All())
			b := choices[random.IntN(min(3, len(choices)))]
			full, short = must(full.Fill(roll, b)), must(short.Fill(roll, b))
			if again, err := engine.ParseCard(r, short.String()); again != short || short.State().Total != full.State().Total {
				t.Fatalf("%s is %s in short, which reads as %s, %v", full, short, again, err)
			}
		}
		must(engine.ParseCard(r, fmt.Sprintf("total=%d", full.State().Total)))
	}
}

func TestEveryBoxIsKnownByItsNameAndTitle(t *testing.T) {
	for b := range engine.Box(engine.NumBoxes) {
		for _, r := range engine.Games() {
			if box(b.String()) != b || box(r.Title(b)) != b {
				t.Errorf("%s or %s names another box", b, r.Title(b))
			}
		}
	}
}
