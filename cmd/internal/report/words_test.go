package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func position(rules, card, dice string, roll int) engine.Position {
	return engine.Position{Card: must(engine.ParseCard(must(engine.ParseRules(rules)), card)), Dice: must(engine.ParseDice(dice)), Roll: roll}
}

func TestRoundingNeverOverstates(t *testing.T) {
	for _, c := range [][2]string{
		{words.Percent(0), "0%"}, {words.Percent(1e-9), "<0.01%"}, {words.Percent(0.00005001), "0.01%"}, {words.Percent(1.0 / 3), "33.33%"},
		{words.Percent(1 - 1e-9), ">99.99%"}, {words.Percent(1), "100%"},
		{words.Small(0), "0.00"}, {words.Small(0.004), "<0.01"}, {words.Small(0.006), "0.01"},
		{words.Change(-0.004), "0.00"}, {words.Change(0.006), "+0.01"}, {words.Change(-2), "-2.00"},
		{words.Plural(1, "game"), "1 game"}, {words.Plural(1234567, "game"), "1,234,567 games"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestRoundedFiguresAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		p := review.Player{Final: float64(random.IntN(400)), Expected: 254.5877, Errors: 40 * random.Float64()}
		p.Luck = p.Final - p.Expected + p.Errors
		f := Rounded(p, 1)
		if math.Abs(f.Expected+f.Luck-f.Errors-f.Final) > 1e-9 || math.Abs(f.Luck-p.Luck) > 0.1 || math.Abs(f.Errors-p.Errors) > 0.05 {
			t.Fatalf("%+v is rounded to %+v", p, f)
		}
	}
}

func TestJokersAreExplainedByTheirRule(t *testing.T) {
	for _, c := range []struct{ rules, card, want string }{
		{"official", "empty", ""},
		{"official,joker=none", "y=50", ""},
		{"kniffel", "y=0", ""},
		{"kniffel", "y=50", "Joker: any open box will do, and pays the most that it can hold."},
		{"official", "y=0", "Joker: an extra Yahtzee must go in Fours while that box is open."},
		{"official", "open=1+ls+c,upper=50,y=50", "Joker: Fours is filled, so it must go in a lower box. Large Straight pays in full."},
		{"official", "open=1+2,upper=50,y=50", "Joker: Fours and all lower boxes are filled, so an upper box takes a zero."},
		{"official,joker=free", "open=4+fh+ls,upper=50,y=50", "Joker: any open box will do. Full House and Large Straight pay in full only once Fours is filled."},
	} {
		if got := Joker(position(c.rules, c.card, "44444", 3)); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.rules, c.card, got, c.want)
		}
	}
}

// Two rolls of one die show a given face 11 times in 36.
func TestReasonsGiveTheOddsOfAHold(t *testing.T) {
	p := position("official", "open=ls,upper=50,y=0", "12346", 1)
	advice := must(Advise(must(solver.Solve(t.Context(), p.Card, solver.Goal{}, solver.Options{})), p))
	if err := advice.Explain(t.Context(), solver.Options{}); err != nil {
		t.Fatal(err)
	}
	hold := slices.IndexFunc(advice.Choices, func(c solver.Choice) bool { return c.Move.String() == "hold 1234" })
	want := []string{
		"You score in Large Straight (30.56% of the time, for 40 points).",
		"You take a zero in Large Straight (69.44% of the time).",
		fmt.Sprintf("The turn brings %.2f points on average.", 40*11.0/36),
	}
	if got := Reasons(p, advice.Choices[hold].Move, advice.Explanations[hold]); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAContrastAddsUp(t *testing.T) {
	p := position("official", "empty", "11666", 3)
	worse := engine.ScoreIn(engine.Chance)
	better := solver.Explanation{Points: 10.004, UpperBonus: 0.6, Later: 200.004}
	than := solver.Explanation{Points: 12, UpperBonus: 0.5, Later: 199}
	want := `It beats "score chance" by 2.51 points: its better chance of the upper bonus is worth 3.51, ` +
		`and the boxes that it leaves open will bring 1.00 more, though it scores 2.00 less in this turn.`
	if got := Contrast(p, worse, better, than); got != want {
		t.Errorf("got %q", got)
	}
	if got := Contrast(p, worse, better, better); got != "" {
		t.Errorf("equal moves differ: %q", got)
	}
}

func TestTheChartIsToScale(t *testing.T) {
	pmf := make([]float64, 101)
	pmf[0] = 0.001
	pmf[42] = 0.666
	pmf[44] = 0.333
	var page Page
	chart(&page, []Scores{{"a", &solver.Distribution{PMF: pmf}}})
	var got []string
	for line := range strings.Lines(page.text.String()) {
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	want := []string{"below 42 0.10% ▏", "42 66.60% " + strings.Repeat("█", 44), "43 0%", "44 33.30% " + strings.Repeat("█", 22)}
	if !slices.Equal(got[2:], want) {
		t.Errorf("got %q, want %q", got[2:], want)
	}
}
