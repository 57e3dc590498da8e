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
		Short: "List the games and switches, or explain one set of rules",
		Example: `  yahtzee rules
  yahtzee rules yatzy
  yahtzee rules official,joker=free,upper-bonus=50`,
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
	addFlag(cmd, &rules, engine.ParseRules, "rules", "RULES", "", "the same as the argument")
	addJSON(cmd, &asJSON)
	return cmd
}
