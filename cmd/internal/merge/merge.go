// Package merge reads the JSON answers for the parts of a run, and checks that they make up one run.
// Package sims adds them up.
package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Join checks that one or more parts, in any order, are of the same run, and have no overlap or gap.
// The whole run shows each score that any part was asked for.
func Join(parts []*Part) (Part, error) {
	slices.SortStableFunc(parts, func(a, b *Part) int { return cmp.Compare(a.FirstGame, b.FirstGame) })
	whole := *parts[0]
	for i, p := range parts[1:] {
		if err := cmp.Or(checkSameRun(parts[0], p), checkFollows(parts[i], p)); err != nil {
			return whole, err
		}
		whole.Games += p.Games
		whole.Targets = append(whole.Targets, p.Targets...)
		whole.AtMost = append(whole.AtMost, p.AtMost...)
		whole.Simulations = append(whole.Simulations, p.Simulations...)
		whole.Comparisons = append(whole.Comparisons, p.Comparisons...)
		whole.Matches = append(whole.Matches, p.Matches...)
	}
	return whole, whole.Check()
}

// checkSameRun says what tells two parts' runs apart, if anything does.
func checkSameRun(a, b *Part) error {
	for _, fact := range []struct {
		name, advice string
		a, b         any
	}{
		{"commands", "", a.Command, b.Command},
		{"rules", "", a.Card.Rules().String(), b.Card.Rules().String()},
		{"cards", "", a.Card.String(), b.Card.String()},
		{"strategies", "; give every part the same, in the same order", quoted(a.Labels), quoted(b.Labels)},
		// In an answer that does not say what it plays, each label is a strategy's own name.
		{"strategies behind the labels", "", cmp.Or(quoted(a.Plays), quoted(a.Labels)), cmp.Or(quoted(b.Plays), quoted(b.Labels))},
		{"seeds", "; give every part the same --seed", a.Seed, b.Seed},
	} {
		if fact.a != fact.b {
			return fmt.Errorf("the %s differ: %s has %v, but %s has %v%s", fact.name, a.name, fact.a, b.name, fact.b, fact.advice)
		}
	}
	return nil
}

func quoted(names []string) string { return strings.Trim(fmt.Sprintf("%q", names), "[]") }

// checkFollows wants a part to start where the one before it ends.
func checkFollows(before, p *Part) error {
	start, end := p.FirstGame, before.FirstGame+before.Games
	switch {
	case start < end:
		return fmt.Errorf("%s and %s overlap: both have %s", before.name, p.name, gamesFrom(start, min(end, start+p.Games)))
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
