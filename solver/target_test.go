package solver_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/internal/target"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A table for a target copies many chances from lane to lane. Each must be what its own turn gives.
func TestCopiedChancesAreThoseOfTheirOwnTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	cards := []engine.Card{
		cardOf("", "open=1+2+y+fh,upper=54,lower=100"), cardOf("", "open=1+2+3+y,upper=45,lower=100"),
		cardOf("", "open=1+3+6+y+c,upper=33,lower=70"), cardOf("", "open=2+3+4+ls,upper=30,lower=150,y=50"),
		cardOf("kniffel", "open=1+4+5+fh,upper=30,lower=120,y=50"), cardOf("yatzy,saved-rolls=2", "open=2+5+6+y,upper=24,lower=90,spare=1"),
	}
	for range 12 {
		cards = append(cards, playRandomly(t, random, randomRules(random), 2).Cards()[0])
	}
	for _, card := range cards {
		space := states.New(card.State(), states.ByProspects)
		mark := target.Mark{Total: card.State().Total + 30 + random.IntN(50) + pick(random, 0, 120), Share: pick(random, 1, 0.5)}
		table := target.New(card.State(), mark, math.MaxInt64)
		must(0, table.Solve(parallel.Job{Context: t.Context()}))
		w := turn.New(card.Rules().Cup())
		for state := range space.All() {
			totals := space.Totals(state.Marks, space.Lane(state))
			for state.Total = totals.Low; state.Total <= min(totals.High, mark.Total) && !state.Done(); state.Total++ {
				if got, want := table.Value(state), w.Value(table.Valuation(), state); math.Abs(got-want) > 1e-12 {
					t.Fatalf("%s under %s, for %v: got %v, want %v", state.Card(), card.Rules(), mark, got, want)
				}
			}
		}
	}
}
