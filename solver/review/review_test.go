package review_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

var cache = solver.NewCache(solver.Options{})

func reviewOf(t *testing.T, record string) []review.Player {
	t.Helper()
	game, err := engine.ReadGame(strings.NewReader(record))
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

func ExampleGame() {
	game, err := engine.ReadGame(strings.NewReader("11666 score full-house"))
	if err != nil {
		log.Fatal(err)
	}
	players, err := review.Game(context.Background(), solver.NewCache(solver.Options{}), game)
	if err != nil {
		log.Fatal(err)
	}
	d := players[0].Decisions[0]
	fmt.Printf("luck %+.2f, and %s was %.2f better\n", d.Luck, d.Best, d.Loss)
	// Output: luck +10.53, and hold 666 was 11.20 better
}
