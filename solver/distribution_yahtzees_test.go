package solver_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// chaseYahtzees holds the commonest face in every turn, so each has the same chance of five alike.
func chaseYahtzees(p engine.Position) engine.Move {
	var most engine.Dice
	for face := 1; face <= 6; face++ {
		var alike engine.Dice
		for range p.Dice.Count(face) {
			alike = alike.With(face)
		}
		if alike.Len() > most.Len() {
			most = alike
		}
	}
	if most.Len() == 5 || p.Roll == 3 {
		return p.Moves()[0]
	}
	return engine.Hold(most)
}

func TestYahtzeesOfAChaserAreBinomial(t *testing.T) {
	const turns, each = 5, 0.04602864252569886
	card := cardOf("", "open=1+4+fh+y+c,upper=40,lower=100")
	d := must(solver.Distribute(t.Context(), card, solver.Tabulate(chaseYahtzees), solver.Options{}))
	atLeast, ways := 1.0, 1.0
	for n, got := range d.Yahtzees {
		near(t, fmt.Sprint(n, " or more"), got, atLeast, 1e-12)
		atLeast -= ways * math.Pow(each, float64(n)) * math.Pow(1-each, float64(turns-n))
		ways *= float64(turns-n) / float64(n+1)
	}
}

func TestAtMost(t *testing.T) {
	d := solver.Distribution{PMF: []float64{0, 0.25, 0.75}}
	for n, want := range map[int]float64{math.MinInt: 0, 0: 0, 1: 0.25, 2: 1, math.MaxInt: 1} {
		near(t, fmt.Sprint("at most ", n), d.AtMost(n), want, 0)
	}
}
