package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// cardFlags say which card a command starts from.
type cardFlags struct {
	rules engine.Rules
	text  string
	// again has any further --card, which can be compared with the first only once the rules are known.
	again []string
}

func (f *cardFlags) add(cmd *cobra.Command) {
	addRules(cmd, &f.rules)
	set := func(text string) error {
		if !cmd.Flags().Changed("card") {
			f.text = text
		} else if text != f.text {
			f.again = append(f.again, text)
		}
		return nil
	}
	cmd.Flags().Var(&parsed{kind: "CARD", set: set}, "card",
		"the filled boxes, as in ones=3,full-house=25; in short, as in\nopen=ls+chance,upper=55,total=230,yahtzee=50; or a file, as in \"@card.csv\"")
}

func addRules(cmd *cobra.Command, rules *engine.Rules) {
	addFlag(cmd, rules, engine.ParseRules, "rules", "RULES", "official", "a game and any switches, as in kniffel,rolls=4 (see yahtzee rules)")
}

func (f *cardFlags) card(s *streams) (engine.Card, error) {
	card, err := s.readCard(f.rules, f.text)
	if err != nil {
		return card, err
	}
	for _, text := range f.again {
		if other, err := s.readCard(f.rules, text); err != nil || other != card {
			return card, fmt.Errorf("--card: %w, with all its boxes", givenTwice(f.text, text))
		}
	}
	return card, nil
}

// goalFlags say what to play for.
type goalFlags struct {
	target *int
	vs     []string
	exact  bool
	obey   []string
}

func (f *goalFlags) add(cmd *cobra.Command) {
	addFlag(cmd, &f.target, optional(strategy.ParseScore), "target", "N", "", "play for the best chance of ending on N or more")
	addListFlag(cmd, &f.vs, asText, "vs", "CARD", "play to win against this card; once for each opponent")
	cmd.Flags().BoolVar(&f.exact, "exact", false, "with one opponent, solve for both players playing to win, however many boxes are open")
	addListFlag(cmd, &f.obey, asText, "obey", "RULE", "play for points, but obey a rule of thumb such as \"take full-house\" or\n\"no chance under 20 before 7\"; may be repeated")
}

// goal returns the goal, with each opponent's card read by a function.
func (f goalFlags) goal(rules engine.Rules, read func(engine.Rules, string) (engine.Card, error)) (solver.Goal, error) {
	switch {
	case len(f.obey) > 0:
		return f.obedientGoal(rules)
	case f.target != nil && len(f.vs) > 0:
		return solver.Goal{}, errors.New("--target and --vs are two goals: play for one of them")
	case f.exact && len(f.vs) != 1:
		return solver.Goal{}, fmt.Errorf("--exact solves a game of two, so it takes one opponent (--vs), not %d", len(f.vs))
	case f.target != nil:
		return solver.Target(*f.target), nil
	case len(f.vs) == 0:
		return solver.Goal{}, nil
	case len(f.vs) >= engine.MaxPlayers:
		return solver.Goal{}, fmt.Errorf("%d opponents are too many: the limit is %d, for %d players", len(f.vs), engine.MaxPlayers-1, engine.MaxPlayers)
	}
	opponents := make([]engine.Card, len(f.vs))
	for i, text := range f.vs {
		if n, err := typed.ParseCount(text); err == nil {
			return solver.Goal{}, fmt.Errorf("--vs takes a card, not a score: to beat %d, use --target %d", n, n+1)
		}
		card, err := read(rules, text)
		if err != nil {
			return solver.Goal{}, fmt.Errorf("opponent %d: %w", i+1, err)
		}
		opponents[i] = card
	}
	if f.exact {
		return solver.Duel(opponents[0]), nil
	}
	return solver.Win(opponents...), nil
}

func (f goalFlags) obedientGoal(rules engine.Rules) (solver.Goal, error) {
	if f.target != nil || len(f.vs) > 0 || f.exact {
		return solver.Goal{}, errors.New(`--obey values play for points, so it cannot go with a target or opponents: ` +
			`leave out --target and --vs, as in: yahtzee solve --obey "take full-house"`)
	}
	obey, err := engine.ParseRulesOfThumb(f.obey...)
	if err != nil {
		return solver.Goal{}, err
	}
	return solver.Obey(obey), obey.Check(rules)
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

func addJSON(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "answer in JSON")
}
