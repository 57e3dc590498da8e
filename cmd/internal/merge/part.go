package merge

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// Part is one answer: that for some of a run's games.
type Part struct {
	name, command string
	run           report.Run
	labels        []string

	// It has one of these, as its command says.
	simulation *sims.Result
	comparison []sims.Standing
	match      []sims.MatchStanding
}

// An answer is the JSON of a run. That of simulate has the keys of its one strategy at the top.
type answer struct {
	Rules, Card *string
	Seed, Games *uint64
	FirstGame   *uint64 `json:"first_game"`
	Plays       []string
	Strategies  []entry
	entry
}

func parsePart(text json.RawMessage) (*Part, error) {
	var a answer
	err := json.Unmarshal(text, &a)
	if a.Rules == nil || a.Card == nil || a.Seed == nil || a.FirstGame == nil || a.Games == nil {
		return nil, errors.New(`this is not the answer of a run, with "rules", "card", "seed", "first_game" and "games": ` + wanted)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := strings.ToLower(strings.TrimPrefix(wrong.Field, "entry."))
		return nil, fmt.Errorf("%q cannot hold a JSON %.40s", key, wrong.Value)
	}
	p := &Part{run: report.Run{Config: sims.Config{Seed: *a.Seed, FirstGame: *a.FirstGame, Games: *a.Games}, Plays: a.Plays}}
	rules, err := engine.ParseRules(*a.Rules)
	if err != nil {
		return nil, err
	}
	if p.run.Card, err = engine.ParseCard(rules, *a.Card); err != nil {
		return nil, err
	}
	if err := p.run.Check(); err != nil {
		return nil, err
	}
	return p, p.addStrategies(a)
}

func (p *Part) addStrategies(a answer) error {
	entries := a.Strategies
	if len(entries) == 0 {
		entries = []entry{a.entry}
	}
	for _, e := range entries {
		e.run, e.strategies = p.run.Config, len(entries)
		switch {
		case len(a.Strategies) == 0:
			p.command, p.simulation = "simulate", new(e.result())
		case entries[0].Wins == nil:
			p.command, p.comparison = "compare", append(p.comparison, e.standing())
		case len(entries) <= engine.MaxPlayers && len(entries) > 1:
			p.command, p.match = "match", append(p.match, e.matchStanding())
		default:
			return fmt.Errorf("no match has %s", words.Plural(len(entries), "player"))
		}
		if e.err != nil {
			return e.err
		}
		p.labels = append(p.labels, e.Strategy)
		p.run.Targets = slices.AppendSeq(p.run.Targets, maps.Keys(e.AtLeast))
		p.run.AtMost = slices.AppendSeq(p.run.AtMost, maps.Keys(e.AtMost))
	}
	return nil
}
