package api

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func TestNoMoveWaitsForALargeGame(t *testing.T) {
	// A solve would fail with this context.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	const rules = "rules: yatzy,saved-rolls=on\n"
	for want, r := range map[string]gameRequest{
		"seed: 7\n":   {Record: rules + "seed: 7", Action: "roll", Coach: true},
		"12666\n":     {Record: rules + "dice: real\n11666", Action: "dice", Dice: []int{1, 2, 6, 6, 6}, Coach: true},
		"Red: 11666 ": {Record: rules + "player: Red=win\nplayer: Blue\nRed: 11666", Action: "computer"},
	} {
		view, err := shared.game(ended, r)
		if err != nil || !strings.Contains(view.Record, want) || view.Advice != nil || view.Offhand != (r.Action == "computer") {
			t.Errorf("%+v gives %+v, %v", r, view, err)
		}
	}
}

func TestSolvingAheadGivesWayToOtherRules(t *testing.T) {
	a := New(engine.Rules{}, solver.Options{MaxMemory: 1 << 30, Workers: 1})
	go a.SolveAhead(t.Context())
	await := func(condition func() bool) {
		for !condition() {
			time.Sleep(time.Millisecond)
		}
	}
	start := func(rules string) engine.Card {
		must(a.game(t.Context(), gameRequest{Record: "rules: " + rules}))
		return engine.NewCard(must(engine.ParseRules(rules)))
	}
	large := start("yatzy,saved-rolls=on")
	await(func() bool { return must(a.progress(t.Context(), struct{}{})).Done > 0 })
	small := start("yacht")
	await(func() bool { return a.cache.Has(small, solver.Goal{}) })
	if a.cache.Has(large, solver.Goal{}) {
		t.Error("the small game had to wait for the large one")
	}
}

func TestAGameThatIsTooLargeIsRefusedUntilItFits(t *testing.T) {
	a := New(engine.Rules{}, solver.Options{MaxMemory: 8 << 20})
	const game = `{"record":"rules: yatzy,saved-rolls=on\n11666"}`
	for route, request := range map[string]string{"coach": game, "review": game, "chances": game, "practice": `{"rules":"yatzy,saved-rolls=on"}`} {
		if _, err := a.Routes()[route](t.Context(), strings.NewReader(request)); !strings.Contains(fmt.Sprint(err), "too large to solve") {
			t.Errorf("%s gives %v", route, err)
		}
	}
	const late = "rules: yatzy,saved-rolls=on\ncard: 1=3,2=6,3=9,4=12,pair=12,two-pairs=22,3k=18,4k=20,ss=15,ls=20,spare=4\n11666"
	chart := must(a.chances(t.Context(), chartRequest{Record: late}))
	if want := must(a.coach(t.Context(), gameRequest{Record: late})).Options[0].Value; want < float64(chart.Middle[0]) || want > float64(chart.Middle[1]) {
		t.Errorf("the coach expects %v, and most games end within %v", want, chart.Middle)
	}
}

func TestCompanionScoresAtItsRoll(t *testing.T) {
	for roll, want := range map[int]string{0: "roll 0", 1: "full-house=35,spare=2", 3: "full-house=30,spare=0"} {
		view, err := shared.companion(t.Context(), cardRequest{Rules: "generala,saved-rolls=on", Dice: []int{2, 2, 2, 3, 3}, Roll: roll, Box: "full"})
		got := fmt.Sprint(err)
		if err == nil {
			got = view.Seat.Card
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("roll %d gives %s, want %s", roll, got, want)
		}
	}
}

// The first move of a game also works out from which turn it can be solved.
func BenchmarkFirstMove(b *testing.B) {
	for _, rules := range []string{"official", "maxi-yatzy", "maxi-yatzy,saved-rolls=on"} {
		b.Run(rules, func(b *testing.B) {
			for b.Loop() {
				a := New(engine.Rules{}, solver.Options{MaxMemory: 216 << 20})
				must(a.game(b.Context(), gameRequest{Record: "rules: " + rules + "\nplayer: Red\nplayer: Blue", Action: "roll"}))
			}
		})
	}
}
