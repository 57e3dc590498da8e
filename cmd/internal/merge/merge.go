// Package merge joins the JSON answers for the parts of a run into the report of the whole run.
package merge

import (
	"cmp"
	"io"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Report is that of simulate, compare or match.
type Report interface {
	Text(*report.Page)
	JSON() any
	CSV(io.Writer) error
	Caption() string
	Scores() []report.Scores
}

// Whole is parts that make up one run.
type Whole struct {
	// Run is the single run. It shows each score that any part was asked for.
	report.Run
	parts []*Part // in the order of their games
}

// Join checks that one or more parts, in any order, are of the same run, and have no overlap or gap.
func Join(parts []*Part) (*Whole, error) {
	for _, p := range parts[1:] {
		if err := checkSameRun(parts[0], p); err != nil {
			return nil, err
		}
	}
	plays, err := samePlays(parts)
	if err != nil {
		return nil, err
	}
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(a, b *Part) int { return cmp.Compare(a.run.FirstGame, b.run.FirstGame) })
	w := &Whole{Run: parts[0].run, parts: parts}
	w.Plays = plays
	for i, p := range parts[1:] {
		if err := checkFollows(parts[i], p); err != nil {
			return nil, err
		}
		w.Games += p.run.Games
		w.Targets = append(w.Targets, p.run.Targets...)
		w.AtMost = append(w.AtMost, p.run.AtMost...)
	}
	return w, w.Check()
}

// Report works out the figures. all is whether a comparison's text is the long one.
func (w *Whole) Report(all bool) (Report, error) {
	w.Targets = slices.Compact(slices.Sorted(slices.Values(w.Targets)))
	w.AtMost = slices.Compact(slices.Sorted(slices.Values(w.AtMost)))
	var labels []string
	var pools []*pool
	for i, e := range w.parts[0].entries {
		labels = append(labels, e.label)
		pools = append(pools, &pool{parts: w.parts, strategy: i})
	}
	var r Report
	switch w.parts[0].command {
	case simulate:
		r = report.Simulation{Run: w.Run, Label: labels[0], Result: pools[0].result(w.Card)}
	case compare:
		r = report.Comparison{Run: w.Run, Labels: labels, Standings: standings(pools, w.Card), All: all}
	case match:
		r = report.Match{Run: w.Run, Labels: labels, Standings: matchStandings(pools, w.Card)}
	}
	for _, p := range pools {
		if p.err != nil {
			return nil, p.err
		}
	}
	return r, nil
}

// result joins the final scores of games from a card.
func (p *pool) result(card engine.Card) *sims.Result {
	counts := make([]uint64, engine.MaxTotal+1)
	for _, part := range p.parts {
		for score, n := range part.entries[p.strategy].counts {
			counts[score] += n
		}
	}
	r := sims.NewResult(counts)
	r.UpperBonus = p.sample("upper_bonus").mean()
	boxes := card.Rules().Boxes()
	if card.Short() {
		boxes = card.State().Open()
	}
	for b := range boxes.All() {
		r.Boxes[b] = solver.BoxStats{Mean: p.sample("boxes", b, "mean").mean(), Zero: p.sample("boxes", b, "zero").mean()}
	}
	return r
}
