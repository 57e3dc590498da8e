package record_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/yahtzee/yahtzee/engine"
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

func TestCorrect(t *testing.T) {
	const players = "player: A\nplayer: B\n"
	const played = players + "A: 22244 score full-house\nB: fours=12\nA: 11123 score ones\nB: 12345 hold 1\n"
	for _, c := range []struct{ name, record, cards, want string }{
		{"other points", played, "fh=25,1=3 4=16", strings.Replace(played, "=12", "=16", 1)},
		{"a turn too many", played, "fh=25 4=12", players + "A: 22244 score full-house\nB: fours=12\n"},
		{"another box", played, "fh=25,1=3 3=12", players + "card: A: full-house=25\ncard: B: threes=12\nA: 11123 score ones\nB: 12345 hold 1\n"},
		{"joining", players, "c=20,y=0 2=6", players + "card: A: yahtzee=0,chance=20\ncard: B: twos=6\n"},
		{"alone", "22244 score fh", "fh=25,c=9", "card: chance=9\n22244 score full-house\n"},
		{"a bonus that falls", "y=50\n44444 score 4\nc=9", "y=0,4=20,c=9", "card: fours=20,yahtzee=0\nchance=9\n"},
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
	refused(t, "cards out of turn", err, "A plays before B")
	if turnsOf(g) != played {
		t.Errorf("a refused correction changed the game to\n%s", g)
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

// refused checks that an error names its cause, in one line.
func refused(t *testing.T, input string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%q: got %v, want one line with %q", input, err, cause)
	}
}

func parseCard(text string) (engine.Card, error) { return engine.ParseCard(engine.Rules{}, text) }

// asSaved returns a text in every encoding and with every line end.
func asSaved(text string) (files []string) {
	for _, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			files = append(files, must(e.NewEncoder().String(strings.ReplaceAll(text, "\n", end))))
		}
	}
	return files
}

// encodings are the ways in which people's programs save text.
var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// checkParser checks that the texts of each list read as its first, and that the others are refused.
func checkParser[T any](t *testing.T, parse func(string) (T, error), same [][]string, bad map[string]string) {
	t.Helper()
	for _, texts := range same {
		for _, text := range texts {
			if got, err := parse(text); err != nil || fmt.Sprint(got) != texts[0] {
				t.Errorf("%q reads as %v, %v; want %s", text, got, err, texts[0])
			}
		}
	}
	for text, cause := range bad {
		_, err := parse(text)
		refused(t, text, err, cause)
	}
}
