package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/solver"
)

func TestTheChartIsToScale(t *testing.T) {
	pmf := make([]float64, 101)
	pmf[0] = 0.001
	pmf[42] = 0.666
	pmf[44] = 0.333
	var page Page
	chart(&page, []Scores{{Label: "a", Distribution: &solver.Distribution{PMF: pmf}}})
	var got []string
	for line := range strings.Lines(page.text.String()) {
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	want := []string{"below 42 0.10% ▏", "42 66.60% " + strings.Repeat("█", 44), "43 none", "44 33.30% " + strings.Repeat("█", 22)}
	if !slices.Equal(got[2:], want) {
		t.Errorf("got %q, want %q", got[2:], want)
	}
}

func TestOnlyExactScoresAreCertain(t *testing.T) {
	simulated := Scores{Distribution: &solver.Distribution{PMF: []float64{0, 1}}}
	exact := Scores{Distribution: &solver.Distribution{PMF: []float64{0, 1}}, Exact: true}
	got := []string{simulated.Share(0), simulated.Share(1), exact.Share(0), exact.Share(1), fullChance(1 - 1e-13), fullChance(1e-13)}
	if want := []string{"none", "all", "0%", "100%", "above 0.9999999999", "below 0.0000000001"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
