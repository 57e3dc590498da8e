package report

import (
	"math"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/sims"
)

func TestMarginsAreThoseOfATableOfStudentsT(t *testing.T) {
	for games, want := range map[uint64]float64{2: 12.7062, 3: 4.3027, 10: 2.2622, 31: 2.0423, 1001: 1.9623, 1e6: 1.96, sims.MaxGames: 1.96} {
		run := Run{Config: sims.Config{Games: games}}
		if got := run.margin(1); !(math.Abs(got-want) < 1e-4) {
			t.Errorf("%d games: got %v, want %v", games, got, want)
		}
	}
}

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
