package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func TestCache(t *testing.T) {
	c := solver.NewCache(solver.Options{MaxMemory: 8 << 20})
	card := cardOf("", "open=1+6+c+ls,upper=45,lower=50,yahtzee=0")
	must(c.Solve(t.Context(), card, solver.Target(180)))
	later := engine.Position{Card: must(card.Fill(must(engine.ParseDice("66612")), engine.Sixes)), Dice: must(engine.ParseDice("12346")), Roll: 1}
	if !c.Has(later.Card, solver.Target(180)) || c.Has(card, solver.Target(181)) {
		t.Error("a table must serve later cards for its own target, and no other")
	}
	kept := must(must(c.Solve(t.Context(), later.Card, solver.Target(180))).Advise(later))
	if fresh := must(solver.Advise(t.Context(), later, solver.Target(180), solver.Options{})); !slices.Equal(kept, fresh) {
		t.Error("a kept table and a new one give different advice")
	}
	var askers sync.WaitGroup
	for target := range 70 {
		askers.Go(func() {
			near(t, fmt.Sprint("a target of ", target), must(c.Solve(t.Context(), card, solver.Target(target))).Value(), 1, 0)
		})
	}
	if askers.Wait(); c.Has(card, solver.Target(180)) {
		t.Error("the oldest table was kept for ever")
	}
}

func TestCacheSolvesNewRulesFromTheCardAtHand(t *testing.T) {
	var c solver.Cache
	late, other := cardOf("rolls=2", "open=c,y=0"), cardOf("rolls=2", "open=ls,y=0")
	if must(c.Solve(t.Context(), late, solver.Goal{})); c.Has(other, solver.Goal{}) {
		t.Error("one late card had the whole game solved")
	}
	if must(c.Solve(t.Context(), other, solver.Goal{})); !c.Has(cardOf("rolls=2", ""), solver.Goal{}) {
		t.Error("the whole game is not solved when its rules come up again")
	}
}

func TestCacheDropsTablesToStayWithinItsLimit(t *testing.T) {
	first, second := cardOf("yacht", ""), cardOf("classic-yacht", "")
	c := solver.NewCache(solver.Options{MaxMemory: solver.OptimalMemory(first, solver.Goal{}) * 3 / 2})
	must(c.Solve(t.Context(), first, solver.Goal{}))
	must(c.Solve(t.Context(), second, solver.Goal{}))
	if c.Has(first, solver.Goal{}) || !c.Has(second, solver.Goal{}) {
		t.Error("the limit has room for just the later table")
	}
}

// A cache answers the later turns of a game from the tables of its first turn. The answers must have the same bits as
// if each turn were solved by itself.
func TestOneChanceOfWinningThroughAGame(t *testing.T) {
	random := rand.New(rand.NewPCG(31, 32))
	for n := range 8 {
		rules := pick(random, engine.Rules{}, randomRules(random))
		start := laterCard(random, engine.NewCard(rules), 6)
		cards := slices.Repeat([]engine.Card{start}, 2+n%2)
		c := solver.NewCache(solver.Options{MaxMemory: 16 << 30})
		solves := 0
		for !cards[0].State().Done() {
			goal := solver.Win(cards[1:]...)
			if !c.Has(cards[0], goal) {
				solves++
			}
			kept := must(c.Solve(t.Context(), cards[0], goal))
			p := engine.Position{Card: cards[0], Dice: randomRoll(random, cards[0].Rules().Cup(), engine.Dice{}), Roll: 1}
			// Every turn of the first round would solve the same large table afresh, so only the last of them does.
			if cards[1] != start {
				fresh := must(solver.Solve(t.Context(), cards[0], goal, solver.Options{}))
				if kept.Value() != fresh.Value() || !slices.Equal(must(kept.Advise(p)), must(fresh.Advise(p))) {
					t.Fatalf("%s under %s, against %s: kept %v, fresh %v", p, rules, cards[1:], kept.Value(), fresh.Value())
				}
			}
			chances := must(c.Chances(t.Context(), cards, 0))
			near(t, "the mover's chance", chances[0], kept.Value(), 0)
			near(t, "all chances", floats.Sum(chances), 1, 1e-12)
			cards = append(cards[1:], playTurn(random, kept, cards[0]))
		}
		if solves > 3 { // the estimate, the duel, and the last turn
			t.Errorf("a game under %s took %d solves", rules, solves)
		}
		near(t, "the first player's share at the end", must(c.Chances(t.Context(), cards, 0))[0], share(cards...), 0)
	}
}
