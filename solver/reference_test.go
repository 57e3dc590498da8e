package solver_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// must returns a value that a test cannot go on without.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cardOf(rules, text string) engine.Card {
	return must(engine.ParseCard(must(engine.ParseRules(rules)), text))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g within %g", what, got, want, tolerance)
	}
}

var cache = solver.NewCache(solver.Options{})

func TestKnownValues(t *testing.T) {
	for rules, want := range map[string]struct {
		value  float64
		states int
	}{
		"official":                            {254.5877287345, 536_448},
		"official,joker=free":                 {254.5896094820, 536_448},
		"official,joker=none":                 {253.9702411898, 536_448},
		"official,joker=none,yahtzee-bonus=0": {245.8707745141, 357_632},
		"official,joker=none,yahtzee-bonus=0,upper-bonus=0": {229.6384995505, 357_632},
		"yatzy": {248.4399893779, 1_430_528},
		"yacht": {191.7743691883, 178_816},

		"kniffel":                          {250.7651092009, 536_448},
		"classic-yacht":                    {166.9550677046, 178_816},
		"official,rolls=1":                 {127.5156114363, 536_448},
		"official,rolls=2":                 {190.1296644734, 536_448},
		"official,rolls=4":                 {328.9552923619, 536_448},
		"official,order=forced":            {130.2859719406, 809},
		"yatzy,order=forced,upper-goal=42": {150.2167965110, 570},
	} {
		s := must(cache.Solve(t.Context(), cardOf(rules, ""), solver.Goal{}))
		near(t, rules, s.Value(), want.value, 1e-8)
		states := 0
		for range s.States() {
			states++
		}
		if states != want.states {
			t.Errorf("%s has %d states, want %d", rules, states, want.states)
		}
	}
}

// These values come from the brute-force solver, and from a separate program for the Nordic games.
func TestKnownValuesOfTheFamily(t *testing.T) {
	checkValues(t, map[string]float64{"generala": 149.1419080539, "official,bonus-rolls=1": 265.6071143289})
}

func TestPublishedValuesOfLargeGames(t *testing.T) {
	if !*long {
		t.Skip("this takes several seconds: run it with -long")
	}
	checkValues(t, map[string]float64{"maxi-yatzy": 383.3054026849, "yatzy,saved-rolls=on": 280.4109275551, "yatzy,saved-rolls=2": 267.7148455265})
}

func checkValues(t *testing.T, values map[string]float64) {
	for rules, want := range values {
		near(t, rules, must(solver.Solve(t.Context(), cardOf(rules, ""), solver.Goal{}, solver.Options{})).Value(), want, 1e-8)
	}
}

// The files in testdata come from an independent brute-force solver.
func TestReferencePositions(t *testing.T) {
	for _, name := range []string{"official", "pitfalls", "house-rules", "other-games", "any-rules", "obey", "targets", "duels", "family"} {
		t.Run(name, func(t *testing.T) {
			for line := range strings.Lines(string(must(os.ReadFile(filepath.Join("testdata", name+".jsonl"))))) {
				checkReference(t, line)
			}
		})
	}
}

func checkReference(t *testing.T, line string) {
	var want struct {
		Rules, Card, Dice string
		Roll              int
		Target            *int
		Vs, Obey          []string
		Moves             []struct {
			Move  string
			Value float64
		}
	}
	if err := json.Unmarshal([]byte(line), &want); err != nil {
		t.Fatal(err)
	}
	p := engine.Position{Card: cardOf(want.Rules, want.Card), Dice: must(engine.ParseDice(want.Dice)), Roll: want.Roll}
	var goal solver.Goal
	switch {
	case want.Target != nil:
		goal = solver.Target(*want.Target)
	case want.Vs != nil:
		goal = solver.Win(cardOf(want.Rules, want.Vs[0]))
	case want.Obey != nil:
		goal = obey(want.Obey...)
	}
	answers := [][]solver.Choice{must(must(cache.Solve(t.Context(), p.Card, goal)).Advise(p))}
	if p.Card.State().Open().Len() <= 8 { // also solve from this card alone
		answers = append(answers, must(solver.Advise(t.Context(), p, goal, solver.Options{})))
	}
	for _, choices := range answers {
		values := map[string]float64{}
		for _, c := range choices {
			values[c.Move.String()] = c.Value
		}
		if len(choices) != len(want.Moves) {
			t.Fatalf("%s: %d moves, want %d", p, len(choices), len(want.Moves))
		}
		for i, m := range want.Moves {
			value, legal := values[m.Move]
			if !legal {
				t.Fatalf("%s: %s is missing", p, m.Move)
			}
			near(t, p.String()+": "+m.Move, value, m.Value, 1e-9)
			near(t, p.String()+": the value in this place", choices[i].Value, m.Value, 1e-8)
		}
	}
}

func TestReferenceDistribution(t *testing.T) {
	var want struct {
		PMF        []float64
		Mean, SD   float64
		UpperBonus float64 `json:"upper_bonus"`
		Boxes      map[string]solver.BoxStats
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/distribution.json")), &want); err != nil {
		t.Fatal(err)
	}
	got := optimalDistribution(t, engine.Card{})
	near(t, "mean", got.Mean, want.Mean, 1e-8)
	near(t, "sd", got.SD, want.SD, 1e-3)
	near(t, "upper bonus", got.UpperBonus, want.UpperBonus, 1e-4)
	if low, median, high := got.Quantile(0), got.Quantile(0.5), len(got.PMF)-1; low != 12 || median != 248 || high != 1575 {
		t.Fatalf("lowest %d, median %d, highest %d; want 12, 248 and 1575", low, median, high)
	}
	gotSum, wantSum := 0.0, 0.0
	for score := range want.PMF {
		gotSum, wantSum = gotSum+got.PMF[score], wantSum+want.PMF[score]
		near(t, "a cumulative chance", gotSum, wantSum, 1e-4)
	}
	near(t, "the sum", gotSum, 1, 1e-12)
	for name, box := range want.Boxes {
		near(t, name, got.Boxes[must(engine.ParseBox(name))].Mean, box.Mean, 0.02)
		near(t, name+" zero", got.Boxes[must(engine.ParseBox(name))].Zero, box.Zero, 1e-3)
	}
}

func optimalDistribution(t testing.TB, card engine.Card) *solver.Distribution {
	policy := must(solver.Optimal(t.Context(), card, solver.Goal{}, solver.Options{}))
	return must(solver.Distribute(t.Context(), card, policy, solver.Options{}))
}

func TestGreedyMean(t *testing.T) {
	d := must(solver.Distribute(t.Context(), engine.Card{}, solver.Greedy(), solver.Options{}))
	near(t, "greedy's mean", d.Mean, 217.30, 0.005)
}

var long = flag.Bool("long", false, "also solve whole games for targets")

// The published chances are for whole games under the free joker rule.
func TestPublishedChances(t *testing.T) {
	if !*long {
		t.Skip("takes minutes: run it with -long")
	}
	card := cardOf("official,joker=free", "")
	for target, want := range map[int]float64{200: 0.910805, 250: 0.541887, 300: 0.176031, 400: 0.049327} {
		near(t, "the chance of a target", must(solver.Solve(t.Context(), card, solver.Target(target), solver.Options{})).Value(), want, 1e-6)
	}
}
