package solver_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func BenchmarkSolve(b *testing.B) {
	const (
		eightOpen = "open=1+2+3+4+5+6+y+c,upper=0,lower=130"
		fourOpen  = "open=3+4+5+6,upper=9,lower=200,yahtzee=50"
	)
	for _, c := range []struct {
		name string
		card engine.Card
		goal solver.Goal
	}{
		{"official", engine.Card{}, solver.Goal{}},
		{"yatzy", cardOf("yatzy", ""), solver.Goal{}},
		{"target-eight-open", cardOf("", eightOpen), solver.Target(280)},
		{"win-new-game", engine.Card{}, solver.Win(engine.Card{})},
		{"win-eight-open", cardOf("", eightOpen), solver.Win(cardOf("", eightOpen))},
		{"duel", cardOf("", fourOpen), solver.Win(cardOf("", fourOpen))},
		{"target-300", engine.Card{}, solver.Target(300)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				must(solver.Solve(b.Context(), c.card, c.goal, solver.Options{}))
			}
		})
	}
}

func BenchmarkAdvise(b *testing.B) {
	s := must(cache.Solve(b.Context(), engine.Card{}, solver.Goal{}))
	p := engine.Position{Dice: must(engine.ParseDice("12356")), Roll: 1}
	for b.Loop() {
		must(s.Advise(p))
	}
}

func BenchmarkDistribute(b *testing.B) {
	for b.Loop() {
		optimalDistribution(b, engine.Card{})
	}
}
