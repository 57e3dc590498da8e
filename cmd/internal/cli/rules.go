package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
)

func newRules(s *streams) *cobra.Command {
	var rules engine.Rules
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules [RULES]",
		Short: "List the games and house rules, or explain one set of rules",
		Example: `  # List the games and the switches
  yahtzee rules
  # Explain Yatzy, and what each of its boxes pays
  yahtzee rules yatzy
  # Explain the official game with two house rules
  yahtzee rules official,joker=free,upper-bonus=50`,
		Long: `RULES is the name of a game, followed by any switches, with commas between them. A switch changes
one rule: rolls=4, for example, allows four rolls in a turn. The other commands take the same text
after --rules.`,
		ValidArgsFunction: completeRules,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				if err := cmd.Flags().Set("rules", strings.Join(args, ",")); err != nil {
					return errors.Unwrap(err)
				}
			}
			if !cmd.Flags().Changed("rules") {
				return s.print(report.Games{}, asJSON)
			}
			return s.print(report.Rules{Rules: rules}, asJSON)
		},
	}
	addFlag(cmd, &rules, engine.ParseRules, "rules", "RULES", "", "explain these rules; this is the same as giving RULES without the flag")
	addJSON(cmd, &asJSON)
	return cmd
}
