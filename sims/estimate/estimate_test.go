package estimate

import (
	"math"
	"testing"

	"github.com/yahtzee/yahtzee/sims"
)

func TestMarginsAreThoseOfATableOfStudentsT(t *testing.T) {
	for games, want := range map[uint64]float64{2: 12.7062, 3: 4.3027, 10: 2.2622, 31: 2.0423, 1001: 1.9623, 1e6: 1.96, sims.MaxGames: 1.96} {
		if got := New(0, 1, games).Margin; !(math.Abs(got-want) < 1e-4) {
			t.Errorf("%d games: got %v, want %v", games, got, want)
		}
	}
}

func TestAShareHasAnIntervalOnlyIfThatIsPossible(t *testing.T) {
	for e, want := range map[Estimate]bool{{0.5, 0.4, 6}: true, {0.5, 0.4, 4}: false, {0.83, 0.43, 6}: false, {0.1, 0.2, 9}: false, {1, 0, 100}: false} {
		if e.TellingShare() != want {
			t.Errorf("%+v: want %v", e, want)
		}
	}
}
