// Package merge reads the JSON answers for the parts of a run, and checks that they make up one run.
// Package sims adds them up.
package merge

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims"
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
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b *Part) int { return cmp.Compare(a.run.FirstGame, b.run.FirstGame) })
	w := &Whole{Run: parts[0].run, parts: parts}
	for i, p := range parts[1:] {
		if err := cmp.Or(checkSameRun(parts[0], p), checkFollows(parts[i], p)); err != nil {
			return nil, err
		}
		w.Games += p.run.Games
		w.Targets = append(w.Targets, p.run.Targets...)
		w.AtMost = append(w.AtMost, p.run.AtMost...)
	}
	return w, w.Check()
}

// Command returns the name of the command that was split.
func (w *Whole) Command() string { return w.parts[0].command }

// Report adds the parts up. all is whether a comparison's text is the long one.
func (w *Whole) Report(all bool) Report {
	w.Targets = slices.Compact(slices.Sorted(slices.Values(w.Targets)))
	w.AtMost = slices.Compact(slices.Sorted(slices.Values(w.AtMost)))
	var simulations []*sims.Result
	var comparisons [][]sims.Standing
	var matches [][]sims.MatchStanding
	for _, p := range w.parts {
		simulations, comparisons, matches = append(simulations, p.simulation), append(comparisons, p.comparison), append(matches, p.match)
	}
	switch first := w.parts[0]; first.command {
	case "simulate":
		return report.Simulation{Run: w.Run, Label: first.labels[0], Result: sims.MergeSimulations(simulations...)}
	case "compare":
		return report.Comparison{Run: w.Run, Labels: first.labels, Standings: sims.MergeComparisons(comparisons...), All: all}
	default:
		return report.Match{Run: w.Run, Labels: first.labels, Standings: sims.MergeMatches(matches...)}
	}
}

// checkSameRun says what tells two parts' runs apart, if anything does.
func checkSameRun(a, b *Part) error {
	for _, fact := range []struct {
		name, advice string
		a, b         any
	}{
		{"commands", "", a.command, b.command},
		{"rules", "", a.run.Card.Rules().String(), b.run.Card.Rules().String()},
		{"cards", "", a.run.Card.String(), b.run.Card.String()},
		{"strategies", "; give every part the same, in the same order", quoted(a.labels), quoted(b.labels)},
		{"strategies behind the labels", "", quoted(a.plays()), quoted(b.plays())},
		{"seeds", "; give every part the same --seed", a.run.Seed, b.run.Seed},
	} {
		if fact.a != fact.b {
			return fmt.Errorf("the %s differ: %s has %v, but %s has %v%s", fact.name, a.name, fact.a, b.name, fact.b, fact.advice)
		}
	}
	return nil
}

// plays returns what the labels stand for. In an answer that does not say, each is a strategy's own name.
func (p *Part) plays() []string {
	if len(p.run.Plays) == 0 {
		return p.labels
	}
	return p.run.Plays
}

func quoted(names []string) string { return strings.Trim(fmt.Sprintf("%q", names), "[]") }

// checkFollows wants a part to start where the one before it ends.
func checkFollows(before, p *Part) error {
	start, end := p.run.FirstGame, before.run.FirstGame+before.run.Games
	switch {
	case start < end:
		return fmt.Errorf("%s and %s overlap: both have %s", before.name, p.name, gamesFrom(start, min(end, start+p.run.Games)))
	case start > end:
		return fmt.Errorf("there is a gap between %s and %s: no part has %s (--first-game %d --games %d)",
			before.name, p.name, gamesFrom(end, start), end, start-end)
	}
	return nil
}

func gamesFrom(first, end uint64) string {
	if end == first+1 {
		return fmt.Sprint("game ", first)
	}
	return fmt.Sprintf("games %d to %d", first, end-1)
}
