package merge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
)

// Part is the answer for some of a run's games, or several such answers that [Join] has joined.
type Part struct {
	report.Run
	// Command is the name of the command that was split.
	Command string
	Labels  []string
	// The command's list has an item for each answer, and the other two are empty.
	Simulations []*sims.Result
	Comparisons [][]sims.Standing
	Matches     [][]sims.MatchStanding

	name string
}

// An object is a JSON object whose values are still to be read.
type object map[string]json.RawMessage

// A reader reads one answer, and keeps the first fault that it finds.
type reader struct {
	*Part
	// object has the keys that are being read: first the run's, and then each strategy's.
	object object
	owner  string // of those keys, for a message
	err    error
}

// require records a key as faulty unless ok.
func (r *reader) require(key string, ok bool) {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("%s has no usable %q: play this part again, and keep its answer whole", r.owner, key)
	}
}

// optional returns the value of a key, or zero if it is missing or null.
func optional[T any](r *reader, key string) (value T) {
	err := json.Unmarshal(r.object[key], &value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		r.err = cmp.Or(r.err, fmt.Errorf("%q cannot hold a JSON %.40s", key, wrong.Value))
	}
	return value
}

// required returns the value of a key that must be there.
func required[T any](r *reader, key string) T {
	value := optional[*T](r, key)
	r.require(key, value != nil)
	return *cmp.Or(value, new(T))
}

func parsePart(name string, text json.RawMessage) (*Part, error) {
	r := &reader{Part: &Part{name: name}, owner: "the run"}
	if json.Unmarshal(text, &r.object) != nil || r.object["games"] == nil {
		return nil, errors.New(`this is not the answer of a run, with "rules", "card", "seed", "first_game" and "games": ` + wanted)
	}
	r.Seed = required[uint64](r, "seed")
	r.FirstGame = required[uint64](r, "first_game")
	r.Games = required[uint64](r, "games")
	r.Plays = optional[[]string](r, "plays")
	rules, rulesErr := engine.ParseRules(required[string](r, "rules"))
	card, cardErr := engine.ParseCard(rules, required[string](r, "card"))
	r.Card = card
	strategies := optional[[]object](r, "strategies")
	if err := cmp.Or(r.err, rulesErr, cardErr, r.Check()); err != nil {
		return nil, err
	}
	switch {
	case len(strategies) == 0: // The keys of the one strategy are at the top.
		r.Command = "simulate"
		r.Simulations = append(r.Simulations, new(r.result(r.object)))
	case strategies[0]["wins"] == nil:
		r.Command = "compare"
		r.Comparisons = append(r.Comparisons, r.standings(strategies))
	case len(strategies) > 1 && len(strategies) <= engine.MaxPlayers:
		r.Command = "match"
		r.Matches = append(r.Matches, r.matchStandings(strategies))
	default:
		return nil, fmt.Errorf("no match has %s", words.Plural(len(strategies), "player"))
	}
	return r.Part, r.err
}
