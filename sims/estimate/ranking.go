package estimate

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Ranking says which of several strategies did best on the same games. Each strategy is identified by its index.
type Ranking struct {
	// Order lists all the strategies, the best first.
	Order []int
	// Leaders lists the best strategy, followed by those whose gap to it is within the margin of error.
	Leaders []int
	// Identical is whether the leaders did exactly alike in every game.
	Identical bool
	// Lead is how far the best is ahead of the second, if there is one.
	Lead Estimate
}

// RankLosses ranks the strategies of a comparison by the points that they gave up.
func RankLosses(games uint64, standings []sims.Standing) Ranking {
	return rank(games, len(standings), func(a, b int) (lead, stderr float64) {
		return standings[b].Loss - standings[a].Loss, standings[a].PairedStdErr[b]
	})
}

// RankWins ranks the strategies of a match by their share of wins, adjusted for the luck of the dice.
func RankWins(games uint64, standings []sims.MatchStanding) Ranking {
	return rank(games, len(standings), func(a, b int) (lead, stderr float64) {
		return standings[a].Adjusted - standings[b].Adjusted, standings[a].PairedStdErr[b]
	})
}

// rank ranks strategies. ahead returns the mean lead of strategy a over b on the same games, and its standard error.
func rank(games uint64, strategies int, ahead func(a, b int) (lead, stderr float64)) Ranking {
	r := Ranking{Identical: true}
	for i := range strategies {
		r.Order = append(r.Order, i)
	}
	slices.SortStableFunc(r.Order, func(a, b int) int {
		lead, _ := ahead(a, b)
		return cmp.Compare(0, lead)
	})
	for place, i := range r.Order {
		lead, stderr := ahead(r.Order[0], i)
		gap := New(lead, stderr, games)
		if place == 1 {
			r.Lead = gap
		}
		if place == 0 || gap.Sign() == 0 {
			r.Leaders = append(r.Leaders, i)
			r.Identical = r.Identical && (place == 0 || lead+stderr <= solver.Tolerance)
		}
	}
	return r
}
