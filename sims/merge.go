package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// MergeSimulations combines one or more parts of a run of [Simulate] into the result of the whole run. The parts are
// runs that differ only in [Config.FirstGame] and [Config.Games]. It reads only Counts, UpperBonus and Boxes.
func MergeSimulations(parts ...*Result) *Result {
	counts := make([]uint64, engine.MaxTotal+1)
	for _, part := range parts {
		for score, n := range part.Counts {
			counts[score] += n
		}
	}
	r := newResult(counts)
	r.UpperBonus = overall(parts, func(part *Result) float64 { return part.UpperBonus })
	for b := range parts[0].Boxes {
		r.Boxes[b] = solver.BoxStats{
			Mean: overall(parts, func(part *Result) float64 { return part.Boxes[b].Mean }),
			Zero: overall(parts, func(part *Result) float64 { return part.Boxes[b].Zero }),
		}
	}
	return r
}

// MergeComparisons is [MergeSimulations] for the parts of a run of [Compare].
func MergeComparisons(parts ...[]Standing) []Standing {
	standings := make([]Standing, len(parts[0]))
	totals := newComparisonTotals(len(standings))
	for _, part := range parts {
		games := part[0].games()
		totals.losses.addPart(games, func(i int) (float64, float64, []float64) {
			return part[i].Loss, part[i].LossStdErr, part[i].PairedStdErr
		})
		for i, s := range part {
			totals.diffs[i].addPart(games, s.Diff, s.DiffStdErr)
		}
	}
	for i := range standings {
		standings[i].Result = mergedResult(column(parts, i))
		standings[i].mergeGrades(column(parts, i))
	}
	totals.fill(standings)
	return standings
}

func (s *Standing) mergeGrades(parts []*Standing) {
	for roll := range parts[0].LossAfterRoll {
		s.LossAfterRoll = append(s.LossAfterRoll, overall(parts, func(part *Standing) float64 { return part.LossAfterRoll[roll] }))
	}
	for turn := range parts[0].LossByTurn {
		s.LossByTurn = append(s.LossByTurn, overall(parts, func(part *Standing) float64 { return part.LossByTurn[turn] }))
	}
	s.LossByBox = map[engine.Box]float64{}
	for b := range parts[0].LossByBox {
		s.LossByBox[b] = overall(parts, func(part *Standing) float64 { return part.LossByBox[b] })
	}
	for _, part := range parts {
		s.Costliest = costliest(s.Costliest, part.Costliest)
	}
}

// MergeMatches is [MergeSimulations] for the parts of a run of [Match].
func MergeMatches(parts ...[]MatchStanding) []MatchStanding {
	standings := make([]MatchStanding, len(parts[0]))
	totals := newMatchTotals(len(standings))
	for _, part := range parts {
		games := part[0].games()
		totals.adjusted.addPart(games, func(i int) (float64, float64, []float64) {
			return part[i].Adjusted, part[i].AdjustedStdErr, part[i].PairedStdErr
		})
		for i, s := range part {
			totals.wins[i].addPart(games, s.Wins, s.WinsStdErr)
			for seat, seated := range s.Seats {
				totals.seats[i][seat].wins.addPart(seated.Games, seated.Wins, 0) // Its error is not reported.
				totals.seats[i][seat].adjusted.addPart(seated.Games, seated.Adjusted, seated.AdjustedStdErr)
			}
		}
	}
	for i := range standings {
		standings[i].Result = mergedResult(column(parts, i))
		standings[i].Judged = !slices.ContainsFunc(parts, func(part []MatchStanding) bool { return !part[i].Judged })
	}
	totals.fill(standings)
	return standings
}

// A part is one strategy's results in one part of a run: a Result, or a standing that embeds one.
type part interface {
	result() *Result
}

func (r *Result) result() *Result { return r }

func (r *Result) games() (games uint64) {
	for _, n := range r.Counts {
		games += n
	}
	return games
}

// column returns one strategy's standing in each part.
func column[S any](parts [][]S, strategy int) (standings []*S) {
	for _, part := range parts {
		standings = append(standings, &part[strategy])
	}
	return standings
}

func mergedResult[P part](parts []P) Result {
	var results []*Result
	for _, part := range parts {
		results = append(results, part.result())
	}
	return *MergeSimulations(results...)
}

// overall combines the parts' means of some figure into the mean over all games.
func overall[P part](parts []P, mean func(P) float64) float64 {
	var all sample
	for _, part := range parts {
		all.addPart(part.result().games(), mean(part), 0)
	}
	return all.mean()
}
