package merge

import (
	"fmt"
	"strconv"
	"strings"
)

// checkSameRun says what tells two parts' runs apart, if anything does.
func checkSameRun(a, b *Part) error {
	for _, fact := range []struct {
		name, advice string
		of           func(*Part) string
	}{
		{"commands", "", func(p *Part) string { return p.command }},
		{"rules", "", func(p *Part) string { return p.run.Card.Rules().String() }},
		{"cards", "", func(p *Part) string { return p.run.Card.String() }},
		{"strategies", "; give every part the same, in the same order", (*Part).strategies},
		{"seeds", "; give every part the same --seed", func(p *Part) string { return strconv.FormatUint(p.run.Seed, 10) }},
	} {
		if fact.of(a) != fact.of(b) {
			return fmt.Errorf("the %s differ: %s has %s, but %s has %s%s", fact.name, a.name, fact.of(a), b.name, fact.of(b), fact.advice)
		}
	}
	return nil
}

func (p *Part) strategies() string {
	labels := make([]string, len(p.entries))
	for i, e := range p.entries {
		labels[i] = e.label
	}
	return quoted(labels)
}

func quoted(names []string) string { return strings.Trim(fmt.Sprintf("%q", names), "[]") }

// samePlays returns what the labels stand for. Older answers do not say, and are taken at their labels.
func samePlays(parts []*Part) ([]string, error) {
	var first *Part
	for _, p := range parts {
		switch {
		case len(p.run.Plays) == 0:
		case first == nil:
			first = p
		case quoted(p.run.Plays) != quoted(first.run.Plays):
			return nil, fmt.Errorf("the strategies behind the labels differ: %s has %s, but %s has %s",
				first.name, quoted(first.run.Plays), p.name, quoted(p.run.Plays))
		}
	}
	if first == nil {
		return nil, nil
	}
	return first.run.Plays, nil
}

// end returns the number after that of the part's last game.
func (p *Part) end() uint64 { return p.run.FirstGame + p.run.Games }

// checkFollows wants a part to start where the one before it ends.
func checkFollows(before, p *Part) error {
	start := p.run.FirstGame
	switch {
	case start < before.end():
		return fmt.Errorf("%s and %s overlap: both have %s", before.name, p.name, gamesFrom(start, min(before.end(), p.end())))
	case start > before.end():
		return fmt.Errorf("there is a gap between %s and %s: no part has %s (--first-game %d --games %d)",
			before.name, p.name, gamesFrom(before.end(), start), before.end(), start-before.end())
	}
	return nil
}

func gamesFrom(first, end uint64) string {
	if end == first+1 {
		return fmt.Sprint("game ", first)
	}
	return fmt.Sprintf("games %d to %d", first, end-1)
}
