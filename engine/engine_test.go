package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
	"github.com/yahtzee/yahtzee/engine/typed"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rules(text string) engine.Rules { return must(engine.ParseRules(text)) }
func dice(text string) engine.Dice   { return must(engine.ParseDice(text)) }
func box(text string) engine.Box     { return must(engine.ParseBox(text)) }

func TestScores(t *testing.T) {
	for game, examples := range map[string]string{
		"official": "11163 1 3,22226 2 8,33542 3 6,44453 4 12,54213 5 5,66632 6 18,33362 3k 17,33336 4k 18,22244 fh 25," +
			"23455 ss 30,23456 ls 40,22222 y 50,32546 c 20,12334 ss 30,12346 ss 30,13456 ss 30,34466 ss 0,22225 fh 0," +
			"22222 fh 0,22222 3k 10,12346 ls 0,33326 4k 0",
		"yatzy": "33552 pair 10,12346 pair 0,33552 two-pairs 16,33335 two-pairs 0,33355 two-pairs 16,44446 3k 12,44444 4k 16," +
			"22266 fh 18,66666 fh 0,12345 ss 15,23456 ss 0,23456 ls 20,12345 ls 0",
		"yacht": "44446 4k 22,22266 fh 18,66666 fh 30,12346 ss 15,12345 ls 30,11111 y 50",
	} {
		for example := range strings.SplitSeq(examples, ",") {
			parts := strings.Fields(example)
			if got := (engine.State{Rules: rules(game)}).Score(dice(parts[0]), box(parts[1])); fmt.Sprint(got.Points) != parts[2] || got.Bonus != 0 {
				t.Errorf("%s: %s scores %v", game, example, got)
			}
		}
	}
}

func TestExtraYahtzees(t *testing.T) {
	const lowerFilled = "3k=0,4k=0,fh=0,ss=0,ls=0,c=9,"
	for _, c := range []struct{ joker, card, want string }{
		{"forced", "y=50", "fours 20+100"},
		{"forced", "y=0", "fours 20+0"},
		{"forced", "y=50,4=0,3k=0,4k=0,ss=0", "full-house 25+100 large-straight 40+100 chance 20+100"},
		{"forced", lowerFilled + "y=50,4=0,1=0,2=0,3=0", "fives 0+100 sixes 0+100"},
		{"free", "open=4+ls,upper=0,yahtzee=50", "fours 20+100 large-straight 0+100"},
		{"free", "open=1+ls,upper=0,yahtzee=0", "ones 0+0 large-straight 40+0"},
		{"none", "open=1+ls,upper=0,yahtzee=50", "ones 0+100 large-straight 0+100"},
		{"forced", "open=1+fh+y,upper=0", "ones 0+0 full-house 0+0 yahtzee 50+0"},
	} {
		state := must(engine.ParseCard(rules("joker="+c.joker), c.card)).State()
		var got []string
		for b := range state.Choices(dice("44444")).All() {
			score := state.Score(dice("44444"), b)
			got = append(got, fmt.Sprintf("%s %d+%d", b, score.Points, score.Bonus))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, %s: got %v, want %s", c.joker, c.card, got, c.want)
		}
	}
}

func TestUpperBonusCountsFrom63(t *testing.T) {
	card := must(engine.ParseCard(engine.Rules{}, "6=30,5=20,4=12,y=50"))
	for roll, want := range map[string]int{"23456": 112, "12345": 112 + 1 + 35, "11111": 112 + 5 + 35 + 100} {
		if got := must(card.Fill(dice(roll), engine.Ones)).State().Total; got != want {
			t.Errorf("%s in Aces makes %d, want %d", roll, got, want)
		}
	}
}

func TestMoves(t *testing.T) {
	p := engine.Position{Card: must(engine.ParseCard(engine.Rules{}, "open=1+c,upper=0,yahtzee=0")), Dice: dice("11166"), Roll: 2}
	const want = "[score ones score chance hold 1166 hold 1116 hold 166 hold 116 hold 111 hold 66 hold 16 hold 11 hold 6 hold 1 hold none]"
	if got := p.Moves(); fmt.Sprint(got) != want || !slices.IsSortedFunc(got, engine.Move.Compare) {
		t.Errorf("got %v, want %s", got, want)
	}
	for move, cause := range map[string]string{
		"hold 11166": "all five", "hold 12": "faces, not places", "score twos": "already filled", "score pair": "official has no Pair",
	} {
		parsetest.Refused(t, move, p.CheckMove(must(engine.ParseMove(move))), cause)
	}
	p.Roll = 3
	parsetest.Refused(t, "hold 1", p.CheckMove(engine.Hold(dice("1"))), "must be scored")
}

func TestNotations(t *testing.T) {
	parsetest.Check(t, engine.ParseDice,
		[][]string{{"11346", "64311", "1 1 3 4 6", "1,1,3,4,6", "1-1-3-4-6", "[1, 1, 3, 4, 6]", "(1 1 3 4 6)", "⚀⚀⚂⚃⚅", "１１３４６", "1–1–3–4–6", " 1\u00a01 346\r"}, {"none", "NONE", ""}},
		map[string]string{"11347": "not 7", "01234": "not 0", "1123456": "7 dice are more than any game has", "1134x": "'x' is not a die", "1.1346": "'.' is not a die"})
	parsetest.Check(t, engine.ParseBox,
		[][]string{
			{"ones", "Aces", "1", "1s", "1's", "Einser"}, {"fives", "Fünfer", "FUENFER", "Fu\u0308nfer"},
			{"three-kind", "Three of a Kind", "3 of a kind", "3K", "three_kind", "Dreierpasch"},
			{"small-straight", "Sm. Straight", "ss", "Kleine Straße", "KLEINE STRASSE"}, {"large-straight", "Lg Straight", "Große Straße"},
			{"yahtzee", "y", "Yatzy", "yacht", "Kniffel", "YAHTZEE!"}, {"chance", "c"}, {"full-house", "FullHouse", "fh"},
		},
		map[string]string{"fulhouse": "did you mean full-house?", "chnace": "did you mean chance?", "yatzhee": "did you mean yahtzee?", "sixs": "did you mean sixes?", "": "missing"})
	parsetest.Check(t, engine.ParseMove,
		[][]string{{"hold 34", "KEEP 4 3", "hold34", "Hold [3,4]"}, {"hold none", "keep None"}, {"score full-house", " Score Full House "}},
		map[string]string{"hold": "name the faces", "hold 7": "not 7", "roll": "is not a move", "score": "missing", "\x1b[2J": `\x1b`})
	parsetest.Check(t, typed.ParseCount,
		[][]string{{"1000000", "1,000,000", "1_000_000", "1e6", "1E6", "1M", "1m", "1000k", "0.001G", "1 000 000"}, {"10", "010", "10.0"}, {"1500", "1.5k", "1.500k"}, {"18446744073709551615"}},
		map[string]string{"-1": "negative", "1.5": "not a whole number", "0x10": "not a whole number", "1,00": "not a whole number", "1.000": "could mean", "1e30": "too large", "": "not a whole number"})
}
