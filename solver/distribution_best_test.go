package solver_test

import (
	"math"
	"testing"

	"github.com/yahtzee/yahtzee/solver"
)

func TestBestOfCountsEveryWay(t *testing.T) {
	one := solver.Distribution{PMF: []float64{1e-30, 0, 0.25, 0.75, 1e-20}}
	want := make([]float64, len(one.PMF))
	for a, first := range one.PMF {
		for b, second := range one.PMF {
			for c, third := range one.PMF {
				want[max(a, b, c)] += first * second * third
			}
		}
	}
	best := one.BestOf(3)
	for score, chance := range want {
		if math.Abs(best.PMF[score]-chance) > 1e-14*chance {
			t.Errorf("%d has the chance %g, want %g", score, best.PMF[score], chance)
		}
	}
	if mean := 3 - 1.0/64; math.Abs(best.Mean-mean) > 1e-14 {
		t.Errorf("the mean is %v, want %v", best.Mean, mean)
	}
}
