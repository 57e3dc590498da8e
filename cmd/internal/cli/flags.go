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
	// texts has the value of each --card. A repeated flag must give the same card, but that can be checked only
	// once the rules are known.
	texts []string
}

func (f *cardFlags) add(cmd *cobra.Command) {
	addRules(cmd, &f.rules)
	addListFlag(cmd, &f.texts, asText, "card", "CARD",
		"start from this scorecard instead of an empty one. List the filled boxes and their points, as in ones=3,full-house=25, "+
			`or name a file, as in "@card.csv". Late in a game, a short card is quicker to type: the open boxes, the sum of `+
			"the upper section, the total and the Yahtzee box, as in open=sixes+chance,upper=45,total=170,yahtzee=50")
}

func addRules(cmd *cobra.Command, rules *engine.Rules) {
	addFlag(cmd, rules, engine.ParseRules, "rules", "RULES", "official", `play by these rules: a game and any house rules, as in yatzy or kniffel,rolls=4; "yahtzee rules" lists them`)
}

func addRoll(cmd *cobra.Command, roll *int) {
	addFlag(cmd, roll, parseRoll, "roll", "N", "", "say which roll of the turn these dice are: usually 1, 2 or 3 (default 1)")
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
			return card, fmt.Errorf("--card: %w, and list all the boxes in it with commas between them", givenTwice(f.texts[0], text))
		}
	}
	return card, err
}

func addSolverFlags(cmd *cobra.Command, o *solver.Options) {
	addFlag(cmd, &o.Workers, between(1, solver.MaxWorkers, "the limit is 1 to 1024 workers"), "workers", "N", "", "use this many threads; the results stay the same (default: one for each processor core)")
	addFlag(cmd, &o.MaxMemory, parseSize, "max-memory", "SIZE", "4GiB", "use at most this much memory for solving, and refuse work that needs more")
}

// keepWithin has the garbage collector keep to the memory limit, with some room for the program itself.
func keepWithin(o solver.Options) { debug.SetMemoryLimit(o.MaxMemory + 32<<20) }

// longLivedCache returns the cache for a command that may run for ever.
func longLivedCache(o solver.Options) *solver.Cache {
	keepWithin(o)
	return solver.NewCache(o)
}

func addJSON(cmd *cobra.Command, asJSON *bool) {
	addSwitch(cmd, asJSON, "json", "print the answer as JSON")
}
