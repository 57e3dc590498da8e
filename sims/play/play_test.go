package play_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// enterSomething enters a roll, a move or a turn's result, which the game may refuse.
func enterSomething(random *rand.Rand, g *play.Game) error {
	p, rolled := g.Position()
	switch {
	case random.IntN(4) == 0:
		return g.Fill(pick(random, p.Card.State().Scores()))
	case rolled:
		return g.Play(pick(random, p.Moves()))
	}
	var dice engine.Dice
	for range p.Card.Rules().Cup().Len() - p.Dice.Len() {
		dice = dice.With(1 + random.IntN(6))
	}
	return g.RollReal(dice)
}

// With real dice nothing that was entered is lost: a refusal changes nothing, and each undo takes back one entry.
func TestUndoRetracesEveryEntry(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		started, err := record.New(record.Setup{Source: record.RealDice, Players: []record.Player{{Name: "Red"}, {Name: "Blue"}}})
		if err != nil {
			t.Fatal(err)
		}
		g := &play.Game{Game: started}
		var records []string
		for !g.Over() {
			before := g.String()
			if err := enterSomething(random, g); err == nil {
				records = append(records, before)
			} else if g.String() != before {
				t.Fatalf("the refusal %q changes\n%s\nto\n%s", err, before, g)
			}
		}
		for _, want := range slices.Backward(records) {
			if err := g.TakeBack(); err != nil || g.String() != want {
				t.Fatalf("undo gives %v and\n%s\nwant\n%s", err, g, want)
			}
		}
		if g.CanTakeBack() {
			t.Error("a game without entries has something to undo")
		}
	}
}

func TestNobodyWaitsForALongSolve(t *testing.T) {
	started, err := record.Read(strings.NewReader("rules: yatzy,saved-rolls=on\ndice: real\nplayer: Red\nplayer: Blue=win\nRed: 11346"))
	if err != nil {
		t.Fatal(err)
	}
	cache := new(solver.Cache)
	g, err := play.New(started, cache)
	if err != nil {
		t.Fatal(err)
	}
	g.Impatient = true
	next, _ := engine.ParseDice("22666")
	if hold, err := g.RollAgain(t.Context(), next); hold != nil || err != nil || !strings.HasSuffix(g.String(), "11346 hold ? 22666\n") {
		t.Fatalf("got %v, %v and\n%s", hold, err, g)
	}
	if err := cmp.Or(g.Play(engine.ScoreIn(engine.FullHouse)), g.RollDice()); err != nil {
		t.Fatal(err)
	}
	if _, err := g.ComputerMove(t.Context()); err != nil || g.StandIn != strategy.Tips || cache.Has(g.Cards()[1], solver.Goal{}) {
		t.Errorf("got %v, with %q standing in", err, g.StandIn)
	}
}
