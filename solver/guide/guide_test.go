package guide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g within %g", what, got, want, tolerance)
	}
}

var cache solver.Cache

func solved(t *testing.T, rules engine.Rules) *solver.Solution {
	return must(cache.Solve(t.Context(), engine.NewCard(rules), solver.Goal{}))
}

func TestOpeningListGivesABestMoveForEveryRoll(t *testing.T) {
	all := slices.DeleteFunc(engine.Games(), func(r engine.Rules) bool { return r.Game() == "maxi-yatzy" }) // which is slow
	for _, text := range []string{"yacht,dice=6", "generala,saved-rolls=2", "yacht,rolls=1", "yacht,rolls=2", "yacht,rolls=4", "yatzy,order=forced", "yacht,c=off,4k=off,fh=off,ss=off,ls=off,y=off"} {
		all = append(all, must(engine.ParseRules(text)))
	}
	for _, rules := range all {
		card, best := engine.NewCard(rules), solved(t, rules)
		list := condense(rules, must(openings(best, card)))
		if len(list) > 25 {
			t.Errorf("%s has %d lines", rules, len(list))
		}
		for dice := range rules.Cup().Rolls() {
			first := slices.IndexFunc(list, func(line Step) bool {
				_, fits := line.Move(rules, 1, dice)
				return fits
			})
			got, _ := list[first].Move(rules, 1, dice)
			if want := must(best.Advise(engine.Position{Card: card, Dice: dice, Roll: 1}))[0].Move; got != want {
				t.Errorf("%s, %s: the list says %s, not %s", rules, dice, got, want)
			}
		}
	}
}

func TestOfficialTipsHaveTheKnownPrices(t *testing.T) {
	g := Guide{Tips: must(beginnersTips(engine.Rules{}))}
	must(0, g.priceTips(parallel.Job{Context: t.Context()}, solved(t, engine.Rules{})))
	known := []float64{253.9548826084, 253.7968650024, 253.1332510118, 252.5106420584, 251.1832854051, 249.5389194058, 245.7564103769}
	if len(g.Tips) != len(known) {
		t.Fatalf("%d tips", len(g.Tips))
	}
	for i, tip := range g.Tips {
		near(t, tip.Words, tip.Price, 254.5877287345-known[i], 1e-8)
	}
}

func TestGuidesOfSmallGames(t *testing.T) {
	for text, tips := range map[string]int{
		"yacht,c=off,ss=off,upper-goal=42,rolls=2":             5,
		"official,order=forced":                                3,
		"classic-yacht,c=off,4k=off,fh=off,ss=off,y=0,rolls=1": 3,
	} {
		rules := must(engine.ParseRules(text))
		g := must(New(t.Context(), rules, solver.Options{}))
		if len(g.Tips) != tips || len(g.Openings) != 252 || len(g.Par) != rules.Boxes().Len() {
			t.Errorf("%s has %d tips, %d openings and %d boxes", text, len(g.Tips), len(g.Openings), len(g.Par))
		}
		for _, tip := range g.Tips {
			checkException(t, solved(t, rules), tip)
		}
	}
}

// checkException holds an exception against the advice in its position.
func checkException(t *testing.T, best *solver.Solution, tip Tip) {
	if (tip.Worst == nil) != (tip.Price == 0) {
		t.Fatalf("%q costs %v, and its exception is %v", tip.Words, tip.Price, tip.Worst)
	}
	if tip.Worst == nil {
		return
	}
	obedient := tip.Obey.Moves(tip.Worst.Position)
	choices := must(best.Advise(tip.Worst.Position))
	first := slices.IndexFunc(choices, func(c solver.Choice) bool { return slices.Contains(obedient, c.Move) })
	near(t, tip.Words, tip.Worst.Loss, choices[first].Loss, 1e-9)
	if choices[0].Move != tip.Worst.Best || choices[first].Move != tip.Worst.Obedient {
		t.Errorf("%q: %+v, but the advice is %v", tip.Words, tip.Worst, choices)
	}
}

func TestParKeepsTheExpectedScoreLevel(t *testing.T) {
	best := solved(t, engine.Rules{})
	expected := func(card string) float64 { return must(best.Expected(must(engine.ParseCard(engine.Rules{}, card)))) }
	par := map[engine.Box]float64{}
	for _, p := range must(parOfBoxes(best, engine.Rules{})) {
		par[p.Box] = p.Points
	}
	near(t, "chance", expected("chance=20")+par[engine.Chance]-20, best.Value(), 1e-9)
	share := (par[engine.Sixes] - 18) / 6
	near(t, "sixes", (1-share)*expected("sixes=18")+share*expected("sixes=24"), best.Value(), 1e-9)
	share = par[engine.Yahtzee] / 50
	near(t, "yahtzee", (1-share)*expected("yahtzee=0")+share*expected("yahtzee=50"), best.Value(), 1e-9)
}

func TestNearMissOfAnOpenStraight(t *testing.T) {
	misses := must(nearMisses(engine.Card{}))
	miss := misses[slices.IndexFunc(misses, func(m NearMiss) bool { return m.Box == engine.LargeStraight })]
	if miss.Hold.String() != "2345" {
		t.Errorf("the nearest miss is %s", miss.Hold)
	}
	near(t, "with one roll", miss.Chances[0], 1.0/3, 1e-12)
	near(t, "with two", miss.Chances[1], 5.0/9, 1e-12)
}

// With one roll left, a chance is a count of the faces that will do.
func TestCardOddsCountWhatCanReallyBeScored(t *testing.T) {
	for _, c := range []struct {
		rules, card, dice, title string
		chance                   float64
	}{
		{"official", "y=50,4=12", "24444", "Large Straight", 1.0 / 6},
		{"official", "y=50,4=12", "24444", "Full House", 1.0 / 6},
		{"official", "y=50,4=12", "24444", "Another Yahtzee", 1.0 / 6},
		{"official", "y=0,4=12", "24444", "Large Straight", 1.0 / 6},
		{"official", "y=50", "24444", "Large Straight", 1.0 / 18}, // five 4s must go in Fours
		{"official", "y=50", "44444", "Four of a Kind", 5.0 / 6},
		{"official,joker=free", "y=50", "44444", "Four of a Kind", 1},
		{"official,joker=none", "y=50,4=12", "24444", "Large Straight", 1.0 / 18},
		{"kniffel", "y=50", "24444", "Large Straight", 1.0 / 6},
		{"official,order=forced", "1=3", "23456", "Large Straight", 0},
		{"official", "y=50,4=12", "44444", "Three Sixes", 276.0 / 7776},
		{"kniffel", "y=50", "24444", "Three Sixes", 1.0 / 6},
	} {
		p := engine.Position{Card: must(engine.ParseCard(must(engine.ParseRules(c.rules)), c.card)), Dice: must(engine.ParseDice(c.dice)), Roll: 2}
		all := append(must(CardOdds(p)), must(UpperOdds(p))...)
		odds := all[slices.IndexFunc(all, func(o Odds) bool { return o.Title == c.title })]
		near(t, fmt.Sprint(c), odds.Chance, c.chance, 1e-12)
		if (odds.Move == nil) != (c.chance == 0) || odds.Move != nil && p.CheckMove(*odds.Move) != nil {
			t.Errorf("%v: the move is %v", c, odds.Move)
		}
	}
}

// Low and high upper goals, and cards with few boxes, leave little room for the tips' positions.
func TestAGuideForRandomRules(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 8))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	for _, goal := range []string{"1", "2", "3", "5", "5", "7", "11", "63", "105"} {
		rules := must(engine.ParseRules(fmt.Sprintf("official,3k=off,4k=off,ss=off,ls=off,c=off,upper-goal=%s,fh=%s,y=%s,joker=%s,rolls=%s,order=%s", goal,
			pick("off", "0", "25"), pick("50", "0", "sum"), pick("forced", "free", "none", "best"), pick("1", "2", "3"), pick("free", "free", "forced"))))
		g, err := New(t.Context(), rules, solver.Options{})
		if err != nil {
			t.Fatalf("%s: %v", rules, err)
		}
		for _, tip := range g.Tips {
			if e := tip.Worst; e != nil {
				choices := must(solved(t, rules).Advise(e.Position))
				obedient := choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == e.Obedient })]
				near(t, fmt.Sprint(rules, ": the loss of ", tip.Words), obedient.Loss, e.Loss, 1e-9)
			}
		}
	}
}
