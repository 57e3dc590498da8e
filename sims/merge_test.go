package sims_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Every figure must have the same bits on every processor, also where multiplications can be fused into sums.
func TestStatisticsArePinned(t *testing.T) {
	card := cardOf("", "open=2+6+fh,upper=40,lower=70,y=0")
	strategies := []sims.Strategy{solver.Greedy(), sims.Tips(), sims.Random(1)}
	var comparisons [][]sims.Standing
	var matches [][]sims.MatchStanding
	for part := range uint64(5) {
		config := sims.Config{Card: card, Games: 101, FirstGame: 101 * part, Seed: 1}
		comparisons = append(comparisons, must(sims.Compare(t.Context(), config, strategies...)))
		matches = append(matches, must(sims.Match(t.Context(), config, strategies...)))
	}
	comparisons = append(comparisons, sims.MergeComparisons(comparisons...))
	matches = append(matches, sims.MergeMatches(matches...))
	var figures []any
	for part := range comparisons {
		for i, s := range comparisons[part] {
			m := matches[part][i]
			figures = append(figures,
				s.Mean, s.SD, s.StdErr, s.Boxes, s.Diff, s.DiffStdErr, s.BeatsFirst, s.Loss, s.LossStdErr, s.PairedStdErr, s.LossAfterRoll,
				m.SD, m.Wins, m.WinsStdErr, m.Adjusted, m.AdjustedStdErr, m.PairedStdErr, m.Seats)
		}
	}
	const want = 0x721a1ff6
	if got := crc32.ChecksumIEEE(fmt.Append(nil, figures...)); got != want {
		t.Errorf("the figures have the checksum %#x, want %#x", got, want)
	}
}
