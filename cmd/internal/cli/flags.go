package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// cardFlags say which card a command starts from.
type cardFlags struct {
	rules engine.Rules
	// texts has each --card. They can be compared only once the rules are known.
	texts []string
}

func (f *cardFlags) add(cmd *cobra.Command) {
	addRules(cmd, &f.rules)
	addListFlag(cmd, &f.texts, asText, "card", "CARD",
		"the filled boxes, as in ones=3,full-house=25; in short, as in\nopen=ls+chance,upper=55,total=230,yahtzee=50; or a file, as in \"@card.csv\"")
}

func addRules(cmd *cobra.Command, rules *engine.Rules) {
	addFlag(cmd, rules, engine.ParseRules, "rules", "RULES", "official", "a game and any switches, as in kniffel,rolls=4 (see yahtzee rules)")
}

func addRoll(cmd *cobra.Command, roll *int) {
	addFlag(cmd, roll, parseRoll, "roll", "N", "", "which roll of the turn the dice are (default 1)")
}

func (f *cardFlags) card(s *streams) (engine.Card, error) {
	if len(f.texts) == 0 {
		return engine.NewCard(f.rules), nil
	}
	card, err := s.readCard(f.rules, f.texts[0])
	for _, text := range f.texts {
		if err != nil || text == f.texts[0] {
			continue
		}
		if other, err := s.readCard(f.rules, text); err != nil || other != card {
			return card, fmt.Errorf("--card: %w, with all its boxes", givenTwice(f.texts[0], text))
		}
	}
	return card, err
}

func addSolverFlags(cmd *cobra.Command, o *solver.Options) {
	addFlag(cmd, &o.Workers, between(1, solver.MaxWorkers, "the limit is 1 to 1024 workers"), "workers", "N", "", "how many workers share the work (default: one for each core)")
	addFlag(cmd, &o.MaxMemory, parseSize, "max-memory", "SIZE", "4GiB", "refuse to solve what needs more memory than this")
}

// keepWithin has the garbage collector keep to the memory limit, with some room for the program itself.
func keepWithin(o solver.Options) { debug.SetMemoryLimit(o.MaxMemory + 32<<20) }

// longLivedCache returns the cache for a command that may run for ever.
func longLivedCache(o solver.Options) *solver.Cache {
	keepWithin(o)
	return solver.NewCache(o)
}

func addJSON(cmd *cobra.Command, asJSON *bool) { addSwitch(cmd, asJSON, "json", "answer in JSON") }
