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
