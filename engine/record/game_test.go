package record_test

import (
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
	"github.com/yahtzee/yahtzee/engine/record"
)

func TestZeroGameIsANewOne(t *testing.T) {
	var g record.Game
	if g.Over() || g.Undo() || g.UndoRoll() || g.Winners() != nil || len(g.Setup().Players) != 1 || len(g.History(0)) != 1 {
		t.Fatalf("the zero game is under way: %+v", g.Setup())
	}
	must(0, g.Roll(dice("22244")))
	must(0, g.Play(engine.ScoreIn(engine.FullHouse)))
	if got := g.String(); got != "format: 1\nrules: official\n22244 score full-house\n" {
		t.Errorf("the record is %q", got)
	}
}

func turnsOf(g *record.Game) string {
	_, turns, _ := strings.Cut(g.String(), "rules: official\n")
	return turns
}

func TestUndoStepByStep(t *testing.T) {
	g := must(readGame("fh=25\n? 11346 hold 34 23445"))
	for _, want := range []string{"full-house=25\n? 11346 hold 34\n", "full-house=25\n? 11346\n", "full-house=25\n", ""} {
		undone := g.UndoRoll() || g.Undo()
		if !undone || turnsOf(g) != want {
			t.Fatalf("got %q, want %q", turnsOf(g), want)
		}
	}
}

func score(text string) engine.Score { return must(engine.ParseScore(text)) }

func TestFillKeepsTheDice(t *testing.T) {
	for _, c := range []struct{ before, result, after string }{
		{"11346 hold 6 22666 hold 666 22666", "fh=25", " score full-house"},
		{"11346 hold 6 22666 hold 666", "fh=25", " ? full-house=25"},
		{"11346 hold 6", "ones=5", " ? ones=5"}, // the six may be let go after the second roll
		{"yahtzee=50\n? 44446 hold 4444", "4=20,yb=100", " ? fours=20,yahtzee-bonus=100"},
	} {
		g := must(readGame(c.before))
		must(0, g.Fill(score(c.result)))
		g = must(readGame(g.String()))
		if turnsOf(g) != c.before+c.after+"\n" {
			t.Errorf("%s after %s gives\n%s", c.result, c.before, g)
		}
		if !g.Undo() || turnsOf(g) != c.before+"\n" {
			t.Errorf("undoing %s after %s gives\n%s", c.result, c.before, g)
		}
	}
	for _, c := range []struct{ before, result, cause string }{
		{"? ? 23666", "sixes=24", "the dice 23666 give sixes=18"},
		{"? 23666 hold 666", "sixes=12", "no roll with the held dice 666"},
		{"? 23666 hold 666", "ls=40", "no roll with the held dice 666"},
		{"yahtzee=50\n44444", "fours=20", "give fours=20,yahtzee-bonus=100"},
		{"yahtzee=50\n44444", "c=20,yb=100", "by the joker rule"},
	} {
		g := must(readGame(c.before))
		parsetest.Refused(t, c.before, g.Fill(score(c.result)), c.cause)
		if turnsOf(g) != c.before+"\n" {
			t.Errorf("refusing %s changed the game to\n%s", c.result, g)
		}
	}
}

func TestJoinTurnKeepsEarlierRolls(t *testing.T) {
	for _, c := range []struct {
		before, dice string
		roll         int
		after        string
	}{
		{"", "22666", 3, "? ? 22666"},
		{"11346", "11346", 2, "? 11346"},
		{"11346", "22666", 1, "22666"},
		{"11346", "22666", 2, "11346 hold ? 22666"},
		{"11346", "22666", 3, "11346 hold ? ? hold ? 22666"},
		{"11346 hold 6", "22666", 2, "11346 hold 6 22666"},
		{"11346 hold 6", "12345", 3, "11346 hold 6 ? hold ? 12345"},
		{"11346 hold none ? 22666", "12345", 3, "11346 hold none ? hold ? 12345"},
		{"11346 hold 6 22666 hold 666 12666", "23666", 2, "11346 hold 6 23666"},
	} {
		g := must(readGame(c.before))
		must(0, g.JoinTurn(dice(c.dice), c.roll))
		if got := turnsOf(must(readGame(g.String()))); got != c.after+"\n" {
			t.Errorf("%s as roll %d after %q gives %q, want %q", c.dice, c.roll, c.before, got, c.after)
		}
	}

	g := must(readGame("11346 hold 6 22666"))
	parsetest.Refused(t, "12345", g.JoinTurn(dice("12345"), 2), "lacks the held dice 6")
	parsetest.Refused(t, "roll 4", g.JoinTurn(dice("12345"), 4), "a turn has rolls 1, 2 and 3")
	parsetest.Refused(t, "a roll after the last", must(readGame("? ? 11346")).JoinTurn(dice("12345"), 4), "a turn has rolls 1, 2 and 3")
	if turnsOf(g) != "11346 hold 6 22666\n" {
		t.Errorf("a refused roll changed the game to\n%s", g)
	}
	if g = must(readGame("11346 hold ? 22666")); !g.UndoRoll() || turnsOf(g) != "11346\n" {
		t.Errorf("undoing the roll after an unknown hold gives\n%s", g)
	}
}

func TestCorrect(t *testing.T) {
	const players = "player: A\nplayer: B\n"
	const played = players + "A: 22244 score full-house\nB: fours=12\nA: 11123 score ones\nB: 12345 hold 1\n"
	for _, c := range []struct{ name, record, cards, want string }{
		{"other points", played, "fh=25,1=3 4=16", strings.Replace(played, "=12", "=16", 1)},
		{"a turn too many", played, "fh=25 4=12", players + "A: 22244 score full-house\nB: fours=12\n"},
		{"another box", played, "fh=25,1=3 3=12", strings.Replace(played, "fours=12", "threes=12", 1)},
		{"another box that the dice give", played, "3k=14,1=3 4=12", strings.Replace(played, "full-house", "three-kind", 1)},
		{"points that the dice do not give", played, "fh=25,1=4 4=12", strings.Replace(played, "11123 score ones", "ones=4", 1)},
		{"joining", players, "c=20,y=0 2=6", players + "card: A: yahtzee=0,chance=20\ncard: B: twos=6\n"},
		{"a turn that was left out", "22244 score fh\n12345", "fh=25,c=9", "22244 score full-house\nchance=9\n12345\n"},
		{"the turn that is under way", played, "fh=25,1=3 4=12,1=2", strings.Replace(played, "hold 1\n", "hold 1 ? ones=2\n", 1)},
		{"a swap", "66654 score c\nfours=8\n33321 score 3k", "3k=27,c=12,4=8", "45666 score three-kind\nfours=8\n12333 score chance\n"},
		{"a swap of results", "c=27\nfours=8\n3k=12", "3k=27,c=12,4=8", "three-kind=27\nfours=8\nchance=12\n"},
		{"a zero that moves", "12346 score y\n11123 score 1", "ls=0,1=3", "12346 score large-straight\n11123 score ones\n"},
		{
			"several at once", "22244 score 4\n11346 hold 6 55666 score 6\n12345 score ss\nc=9", "2=6,fh=25,ls=40,c=19",
			"22244 score twos\n11346 hold 6 55666 score full-house\n12345 score large-straight\nchance=19\n",
		},
		{"the starting card", "card: c=20\n11123 score 1", "3k=20,1=3", "card: three-kind=20\n11123 score ones\n"},
		{"a bonus that falls", "y=50\n44444 score 4\nc=9", "y=0,4=20,c=9", "yahtzee=0\n44444 score fours\nchance=9\n"},
		{"a bonus that comes", "y=0\n44444 score 4\nc=9", "y=50,4=20,c=9,yb=100", "yahtzee=50\n44444 score fours\nchance=9\n"},
		{
			"a forgotten bonus", "y=50\n4=8\n33455 score c\n3k=20", "y=50,4=8,c=20,3k=20,yb=100",
			"yahtzee=50\nfours=8\n33455 score chance\nthree-kind=20,yahtzee-bonus=100\n",
		},
		{"no game leads there", "y=0\n4=20\nc=9", "y=50,4=20,c=9", "card: fours=20,yahtzee=50\nchance=9\n"},
	} {
		g := must(readGame(c.record))
		var cards []engine.Card
		for text := range strings.FieldsSeq(c.cards) {
			cards = append(cards, must(engine.ParseCard(engine.Rules{}, text)))
		}
		must(0, g.Correct(cards))
		if got := turnsOf(must(readGame(g.String()))); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
	}

	g := must(readGame(played))
	err := g.Correct([]engine.Card{{}, g.Cards()[1]})
	parsetest.Refused(t, "cards out of turn", err, "A plays before B")
	if turnsOf(g) != played {
		t.Errorf("a refused correction changed the game to\n%s", g)
	}
}

func TestCorrectSpareRolls(t *testing.T) {
	const start = "format: 3\nrules: official,saved-rolls=on\n"
	const played = "22244 score full-house\n? 11123 score ones\n"
	for card, want := range map[string]string{
		"fh=25,2=2,spare=3":      "22244 score full-house\n? 11123 score twos\n",
		"fh=25,1=3,spare=0":      "22244 score full-house\nones=3,roll=5\n",
		"fh=25,1=3,c=9,spare=4":  played + "chance=9,roll=2\n",
		"fh=25,spare=2":          "22244 score full-house\n",
		"fh=25,1=3,c=19,spare=6": "22244 score full-house\nones=3,roll=1\nchance=19,roll=1\n",
	} {
		g := must(readGame(start + played))
		must(0, g.Correct([]engine.Card{must(engine.ParseCard(rules("saved-rolls=on"), card))}))
		if g.String() != start+want {
			t.Errorf("%s: got\n%swant\n%s", card, g, want)
		}
	}
	g := must(readGame(start + played + "? ? ? 12346"))
	parsetest.Refused(t, "no spare roll", g.Correct([]engine.Card{g.Cards()[0].WithSpare(0)}), "too many rolls")
}

func TestSince(t *testing.T) {
	g := must(readGame("A: 22244 score fh\nB: fours=12\nA: 11123 score ones\nB: 12345 hold 1"))
	const want = "player: A\nplayer: B\ncard: A: full-house=25\ncard: B: fours=12\nA: 11123 score ones\nB: 12345 hold 1\n"
	if got := turnsOf(g.Since(2)); got != want || g.Since(1) != g {
		t.Errorf("got\n%s", got)
	}
}

func TestFinishedCardIsAFinishedGame(t *testing.T) {
	g := must(readGame("card: 1=1,2=2,3=3,4=4,5=5,6=6,3k=0,4k=0,fh=0,ss=0,ls=0,y=0,c=9"))
	again := must(readGame(g.String()))
	if !again.Over() || again.Cards()[0].State().Total != 30 {
		t.Errorf("it reads back as\n%s", again)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rules(text string) engine.Rules { return must(engine.ParseRules(text)) }

func dice(text string) engine.Dice { return must(engine.ParseDice(text)) }
