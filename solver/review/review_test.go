package review_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

var cache = solver.NewCache(solver.Options{})

func reviewOf(t *testing.T, text string) []review.Player {
	t.Helper()
	game, err := record.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	players, err := review.Game(t.Context(), cache, game)
	if err != nil {
		t.Fatal(err)
	}
	return players
}

// The games come from an independent brute-force solver.
func TestReferenceGames(t *testing.T) {
	lines, err := os.ReadFile("testdata/games.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		var want struct {
			Record                        string
			Final, Expected, Luck, Errors float64
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		got := reviewOf(t, want.Record)[0]
		luck, habitual := 0.0, 0.0
		for _, d := range got.Decisions {
			luck += d.Luck
		}
		for _, h := range review.Habits(got.Decisions) {
			habitual += h.Loss
		}
		for _, off := range []float64{got.Expected - want.Expected, got.Luck - want.Luck, luck - want.Luck, got.Errors - want.Errors, habitual - want.Errors} {
			if got.Final != want.Final || math.Abs(off) > 1e-7 {
				t.Fatalf("got %v = %v + %v - %v, want %+v", got.Final, got.Expected, got.Luck, got.Errors, want)
			}
		}
	}
}

func TestUnfinishedGames(t *testing.T) {
	for record, want := range map[string]float64{"": 254.5877287345, "11666": 265.1133605904, "11666 hold 66": 253.9352782834} {
		if got := reviewOf(t, record)[0].Final; math.Abs(got-want) > 1e-8 {
			t.Errorf("%q stands at %v, want %v", record, got, want)
		}
	}
}

func TestMovesToWinAreLabelled(t *testing.T) {
	record := ""
	for b := range strings.FieldsSeq("1 2 3 4 5 6 3k 4k fh ss ls y") {
		record += fmt.Sprintf("A: 12346 score %s\nB: 12346 score %[1]s\n", b)
	}
	// A ends with 29 in Chance. B needs as many, so fives are no longer good enough to keep.
	players := reviewOf(t, record+"A: 56666 score chance\nB: 15566 hold 66")
	last := players[1].Decisions[12]
	if last.Best.String() != "hold 5566" || last.Loss <= 0 || last.WinGain <= 0 || review.Habits([]review.Decision{last}) != nil {
		t.Errorf("got %+v, want a move that gave up points to win", last)
	}
	if blunder := reviewOf(t, record+"A: 56666 score chance\nB: 15566 hold 1")[1].Decisions[12]; blunder.WinGain != 0 {
		t.Errorf("a blunder gains %v", blunder.WinGain)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestUnseenTurns(t *testing.T) {
	// With its dice, a turn is luck and errors. Without them, the same sum is unseen.
	const last = "\n12344 hold 44 24456 hold 44 24445 score fours"
	whole := reviewOf(t, "11666 hold 66 12666 hold 666 66655 score fh"+last)[0]
	for first, firstSeen := range map[string]int{"full-house=25": 3, "? ? 66655 score fh": 2, "? 12666 hold 666 66655 score fh": 1} {
		unseen, luck, errors := 0.0, 0.0, 0.0
		for i, d := range whole.Decisions {
			if i < firstSeen {
				unseen += d.Luck - d.Loss
				continue
			}
			errors += d.Loss
			if i == firstSeen && d.Turn == 1 {
				unseen += d.Luck
			} else {
				luck += d.Luck
			}
		}
		got := reviewOf(t, first+last)[0]
		for _, off := range []float64{got.Unseen - unseen, got.Luck - luck, got.Errors - errors, got.Final - whole.Final, got.UnseenTurns[0].Change - unseen} {
			if math.Abs(off) > 1e-9 || len(got.UnseenTurns) != 1 || got.UnseenTurns[0].Turn != 1 {
				t.Fatalf("%s: got %+v, want %v unseen, %v luck and %v errors", first, got, unseen, luck, errors)
			}
		}
	}
}

func TestGameJoinedMidway(t *testing.T) {
	const card = "1=1,2=2,3=3,4=4,5=0,6=6,3k=0,4k=0,fh=0,ss=30,ls=0"
	players := reviewOf(t, "player: A\nplayer: B\ncard: A: "+card+",y=0\ncard: B: "+card+"\nB: y=0\nA: chance=29\nB: 15566 hold 66")
	// Chance alone is worth 23⅓.
	if a := players[0]; math.Abs(a.Expected-(46+70.0/3)) > 1e-9 || a.Final != 75 || a.Luck != 0 || math.Abs(a.Unseen-(29-70.0/3)) > 1e-9 {
		t.Errorf("A has %+v", a)
	}
	if move := players[1].Decisions[0]; move.Turn != 13 || move.WinGain <= 0 {
		t.Errorf("B's move was not made to beat A's finished card: %+v", move)
	}
}

func TestMisuse(t *testing.T) {
	if _, err := review.Game(t.Context(), cache, nil); err == nil {
		t.Error("a nil game is no error")
	}
	players, err := review.Game(t.Context(), cache, &record.Game{})
	if err != nil || math.Abs(players[0].Final-254.5877287345) > 1e-8 {
		t.Errorf("the zero game gives %v, %v", players, err)
	}
}

func TestRoundedFiguresAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		p := review.Figures{Final: float64(random.IntN(400)), Expected: 254.5877, Errors: 40 * random.Float64()}
		p.Luck = p.Final - p.Expected + p.Errors
		f := p.Rounded(1)
		if math.Abs(f.Expected+f.Luck-f.Errors-f.Final) > 1e-9 || math.Abs(f.Luck-p.Luck) > 0.1 || math.Abs(f.Errors-p.Errors) > 0.05 {
			t.Fatalf("%+v is rounded to %+v", p, f)
		}
	}
}

// With only Chance open, a die that is rolled again is worth 3.5 with one roll left, and 4.25 with two.
func TestPartlyKnownTurns(t *testing.T) {
	const card = "card: 1=0,2=0,3=0,4=0,5=0,6=0,3k=0,4k=0,fh=0,ss=0,ls=0,y=0\n"
	for turn, unseen := range map[string]float64{
		"11346 hold 6 ? chance=25":          25 - (6 + 4*4.25),
		"11346 hold 6 ? 22666 score chance": 22 - (6 + 4*4.25),
		"11346 hold ? 22666 score chance":   18 + 2*3.5 - 70.0/3,
		"? 11346 hold 6 ? chance=25":        (10 + 3*3.5 - 70.0/3) + 25 - (6 + 4*3.5),
	} {
		p := reviewOf(t, card+turn)[0]
		whole := p.Final == 25 || p.Final == 22
		if !whole || len(p.UnseenTurns) != 1 || math.Abs(p.Unseen-unseen) > 1e-9 || math.Abs(p.UnseenTurns[0].Change-unseen) > 1e-9 ||
			math.Abs(p.Expected+p.Luck-p.Errors+p.Unseen-p.Final) > 1e-9 {
			t.Errorf("%s: got %+v and %+v, want %v unseen", turn, p.Figures, p.UnseenTurns, unseen)
		}
	}
}
