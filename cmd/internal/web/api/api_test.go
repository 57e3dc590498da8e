package api

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shared spares each test its own solves.
var shared = New(engine.Rules{}, solver.Options{MaxMemory: 1 << 30})

func TestSlowWorkStopsWhenThePageMovesOn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	a := New(engine.Rules{}, shared.options)
	_, err := a.chances(ctx, chartRequest{})
	if err == nil || len(a.charts.known) > 0 {
		t.Errorf("the chart was worked out after all: %v", err)
	}
}

func TestMemoIsBounded(t *testing.T) {
	var m memo[int]
	for i := range 3 * mostMemos {
		got := *must(m.get(t.Context(), strings.Repeat("k", i), func() (*int, error) { return &i, nil }))
		if got != i || len(m.known) > mostMemos {
			t.Fatalf("answer %d is %d, with %d kept", i, got, len(m.known))
		}
	}
}

func TestRealDice(t *testing.T) {
	const start = "\nrules: official\ndice: real\n"
	for _, c := range []struct {
		request gameRequest
		want    string
	}{
		{gameRequest{Action: "dice", Dice: []int{6, 1, 6, 1, 6}}, "11666\n"},
		{gameRequest{Record: "11666", Action: "dice", Dice: []int{6, 6, 6, 1, 2}}, "11666 hold 666 12666\n"},
		{gameRequest{Record: "11666", Action: "dice", Dice: []int{2, 3, 4, 5, 5}}, "11666 hold none 23455\n"},
		{gameRequest{Record: "11666", Action: "dice", Move: "hold 11", Dice: []int{6, 6, 6}}, "11666 hold 11 11666\n"},
		{gameRequest{Record: "11666", Action: "dice", Roll: 3, Dice: []int{1, 1, 6, 6, 6}}, "? ? 11666\n"},
		{gameRequest{Record: "11666 hold 66", Action: "fill", Score: "sixes=24"}, "11666 hold 66 ? sixes=24\n"},
		{gameRequest{Record: "11666 hold 66 12366", Action: "undo"}, "11666 hold 66\n"},
		{gameRequest{Record: "6=24", Action: "correct", Cards: []string{"sixes=18"}}, "sixes=18\n"},
	} {
		c.request.Real = true
		got := must(shared.game(t.Context(), c.request)).Record
		if !strings.HasSuffix(got, start+c.want) {
			t.Errorf("%+v gives\n%swant\n%s", c.request, got, c.want)
		}
	}
}

func TestFilesThatAreNoGame(t *testing.T) {
	for _, file := range []string{"", "\n\n", "# a note", "Todo:", "milk\neggs: 12"} {
		_, err := shared.game(t.Context(), gameRequest{File: []byte(file)})
		if err == nil || !strings.Contains(err.Error(), "this is not a game record") {
			t.Errorf("%q gives %v", file, err)
		}
	}
}

// The mean of the chart for some dice is what the coach says to expect with them.
func TestChartIsForTheDice(t *testing.T) {
	const late = "card: 1=3,2=6,3=9,4=12,5=15,3k=22,4k=0,fh=25,ss=30,y=50"
	for record, slack := range map[string]float64{
		late + ",ls=40,c=21\n66666":           0.5,
		late + ",ls=40,c=21\n? ? 12366":       0.5,
		late + "\n12366":                      2,
		"rules: rolls=4\n" + late + "\n12366": 2,
		"11666 hold 666 26666":                4,
	} {
		chart := must(shared.chances(t.Context(), chartRequest{Record: record}))
		mean := 0.0
		for bin, share := range chart.Shares {
			mean += share * (float64(chart.Low+bin*chart.Step) + float64(chart.Step-1)/2)
		}
		want := must(shared.coach(t.Context(), gameRequest{Record: record})).Options[0].Value
		if math.Abs(mean-want) > slack {
			t.Errorf("%q: the chart's mean is %v, and the coach expects %v", record, mean, want)
		}
	}
}

func TestChoosingRules(t *testing.T) {
	view := must(shared.rules(t.Context(), rulesRequest{"rolls=2,fh=30", map[string]string{"rolls": "4", "order": "forced"}}))
	want := must(engine.ParseRules("full-house=30,rolls=4,order=forced"))
	if view.Chosen.Name != want.String() || len(view.Switches) != len(engine.Switches()) {
		t.Errorf("got %s with %d switches", view.Chosen.Name, len(view.Switches))
	}
}

func TestEasyIsWeakerThanMedium(t *testing.T) {
	weaker := map[string]bool{}
	for _, text := range []string{"official", "classic-yacht"} {
		rules := must(engine.ParseRules(text))
		request := newRequest{Rules: rules.String(), Players: []record.Player{{Strategy: "easy"}, {Strategy: "medium"}, {Strategy: "easy"}}}
		opponents := must(shared.game(t.Context(), gameRequest{New: &request})).Players
		// These are other games than the ones that ranked them.
		config := sims.Config{Card: engine.NewCard(rules), Games: 3000, Seed: 1}
		mean := func(level int) float64 {
			s := must(must(strategy.Parse(opponents[level].Strategy)).Start(t.Context(), 0, 0))
			return must(sims.Simulate(t.Context(), config, s)).Mean
		}
		easy := mean(0)
		medium := mean(1)
		if easy >= medium || opponents[2].Name != "Easy 2" {
			t.Errorf("%s: %s and %s average %v and %v", rules, opponents[0].Strategy, opponents[1].Strategy, easy, medium)
		}
		weaker[opponents[0].Strategy] = true
	}
	if len(weaker) != 2 {
		t.Errorf("Easy is %v under both rules, so the ranking is not put to the test", weaker)
	}
}

func TestReviewAddsUpAndExplains(t *testing.T) {
	view := must(shared.review(t.Context(), gameRequest{Record: "chance=22\n11666 score full-house"}))[0]
	f := view.Rounded
	if math.Abs(f.Expected+f.Luck-f.Errors+f.Unseen-f.Final) > 1e-9 || math.Abs(f.Luck-view.Luck) > 0.2 || f.Unseen == 0 {
		t.Errorf("%+v do not add up", f)
	}
	mistake := view.Decisions[0].Mistake
	if mistake.Card.Card != "chance=22" || len(mistake.Best) == 0 || mistake.Reason == "" {
		t.Errorf("the mistake is shown as %+v", mistake)
	}
}

func BenchmarkChartForDice(b *testing.B) {
	game := must(record.Read(strings.NewReader("12346")))
	p, _ := game.Position()
	for b.Loop() {
		must(shared.forecast(b.Context(), p))
	}
}

func TestRarityOfAScore(t *testing.T) {
	// A Yahtzee comes in one turn 2,783,176 times in 6¹⁰.
	const record = "card: 1=0,2=0,3=0,4=0,5=0,6=0,3k=0,4k=0,fh=0,ss=0,ls=0,c=5\n66666 score yahtzee"
	view := must(shared.chances(t.Context(), chartRequest{Record: record, Score: new(55)}))
	if !near(*view.AtLeast, 2783176.0/60466176, 1e-12) || *view.AtMost != 1 || view.Rarity != "With the best play, the chance of 55 or more is 1 in 22." {
		t.Errorf("%v, %v: %s", *view.AtLeast, *view.AtMost, view.Rarity)
	}
	simulated := must(shared.chances(t.Context(), chartRequest{Record: "rules: yacht,rolls=1", Score: new(300)}))
	if !strings.HasPrefix(simulated.Rarity, "None of 100,000 simulated games") {
		t.Errorf("got %q", simulated.Rarity)
	}
}

func TestEndingsTellZerosAndExtraYahtzeesApart(t *testing.T) {
	const record = "card: 2=6,3=9,4=12,5=15,6=18,3k=22,4k=0,fh=25,ss=30,ls=40,y=50,c=21\n? 24444"
	best := must(shared.coach(t.Context(), gameRequest{Record: record})).Options[0]
	var got []string
	for _, e := range best.Endings {
		got = append(got, fmt.Sprintf("%s %s %.4f %v", e.Box, e.Kind, e.Chance, e.Points))
	}
	if want := []string{"ones zero 0.6667 0", "ones score 0.1667 1", "ones extra 0.1667 100"}; !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", best.Move, got, want)
	}
}

func TestEveryRouteRefusesSixDice(t *testing.T) {
	const dice = `"dice":[1,2,3,4,5,6]`
	for _, c := range [][2]string{
		{"companion", `{` + dice + `,"roll":1}`},
		{"companion", `{` + dice + `,"roll":1,"box":"chance"}`},
		{"practice", `{"drill":{` + dice + `,"roll":1}}`},
		{"practice", `{"drill":{"dice":[1,2,3,4],"roll":1}}`},
		{"game", `{"real":true,"action":"dice",` + dice + `}`},
		{"game", `{"real":true,"action":"dice","roll":2,` + dice + `}`},
		{"game", `{"real":true,"record":"11666","action":"dice",` + dice + `}`},
		{"game", `{"real":true,"record":"11666 hold 66","action":"dice","dice":[1,2,3,4]}`},
		{"coach", `{"record":"123456"}`},
	} {
		if _, err := shared.Routes()[c[0]](t.Context(), strings.NewReader(c[1])); err == nil || errors.Is(err, ErrMalformed) {
			t.Errorf("%s %s: %v", c[0], c[1], err)
		}
	}
}

func TestEachJokerRuleIsExplained(t *testing.T) {
	view := must(shared.rules(t.Context(), rulesRequest{}))
	meanings := slices.Compact(slices.Sorted(maps.Values(view.Jokers)))
	if len(meanings) != 4 || view.Chosen.JokerMeaning != view.Jokers["forced"] || !strings.HasPrefix(view.Jokers["free"], "A joker is an extra Yahtzee") {
		t.Errorf("got %q", view.Jokers)
	}
}
