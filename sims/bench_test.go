package sims_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func BenchmarkSimulate(b *testing.B) {
	const games = 10_000_000
	policy := optimal(b, engine.Card{}, solver.Goal{})
	for b.Loop() {
		must(sims.Simulate(b.Context(), sims.Config{Games: games}, policy))
	}
	b.ReportMetric(games*float64(b.N)/b.Elapsed().Seconds(), "games/s")
}

func BenchmarkCompare(b *testing.B) {
	policy := optimal(b, engine.Card{}, solver.Goal{})
	for b.Loop() {
		must(sims.Compare(b.Context(), sims.Config{Games: 1_000_000}, policy, solver.Greedy(), sims.Tips()))
	}
}

func BenchmarkMatch(b *testing.B) {
	winner := must(solver.NewWinner(b.Context(), engine.Card{}, solver.Options{}))
	policy := optimal(b, engine.Card{}, solver.Goal{})
	for b.Loop() {
		must(sims.Match(b.Context(), sims.Config{Games: 20_000}, winner, policy))
	}
}
