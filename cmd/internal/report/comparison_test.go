package report

import (
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/sims"
)

func TestAWinnerMustBeatEveryOther(t *testing.T) {
	// At ten games, a gap shows from 2.262 paired standard errors on.
	for _, c := range []struct {
		games        uint64
		gaps, stderr []float64 // of A, B and C against B
		want         string
	}{
		{10, []float64{2.3, 0, 9}, []float64{1, 0, 1}, "B plays best for points: it gives up 2.30 ± 2.26 a game less than A."},
		{10, []float64{2.2, 0, 9}, []float64{1, 0, 1}, "cannot tell which of B and A plays best"},
		{10, []float64{2.3, 0, 9}, []float64{1, 0, 4}, "cannot tell which of B and C plays best"},
		{10, []float64{0, 0, 9}, []float64{0, 0, 1}, "cannot tell A and B apart"},
		{1, []float64{5, 0, 9}, []float64{0, 0, 0}, "One game cannot tell"},
		{2, []float64{5, 0, 9}, []float64{0, 0, 0}, "2 games cannot tell"},
	} {
		comparison := Comparison{Run: Run{Config: sims.Config{Games: c.games}}, Labels: []string{"A", "B", "C"}}
		for i, gap := range c.gaps {
			paired := []float64{0, c.stderr[i], 1}
			if i == 1 {
				paired = c.stderr
			}
			comparison.Standings = append(comparison.Standings, sims.Standing{Loss: 10 + gap, PairedStdErr: paired})
		}
		if got := comparison.verdict(); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
