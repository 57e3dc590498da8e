package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

// helpTemplate puts the examples before the explanation. Cobra's own commands have only an explanation.
const helpTemplate = `{{if .HasExample}}{{.Short}}.

Examples:
{{.Example}}

{{end}}{{.Long | trimTrailingWhitespaces}}

{{.UsageString}}`

// layOutHelp takes the examples out of cobra's usage text, and wraps the descriptions of the flags.
func layOutHelp(root *cobra.Command) {
	root.SetHelpTemplate(helpTemplate)
	root.SetUsageTemplate(strings.NewReplacer(".HasExample", "false", ".FlagUsages", ".FlagUsagesWrapped 104").Replace(root.UsageTemplate()))
}

func strategiesHelp() string {
	return "A strategy is a way of choosing moves. The list below says what each one plays for.\n\n" + strategy.Help()
}

// explainFlag rewrites the errors of the flag parser so that they say what to do.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		flag := missing.GetFlag()
		err = fmt.Errorf("--%[1]s needs a value after it: write --%[1]s %[2]s", flag.Name, flag.Value.Type())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
		if unknown.GetSpecifiedShortnames() != "" { // The parser would call it a "shorthand flag".
			err = fmt.Errorf("unknown flag: -%s", name)
		}
		if meant := similarFlags(cmd, name); meant != nil {
			return fmt.Errorf("%w: did you mean %s?", err, series.Or(meant))
		}
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

// similarFlags returns the flags whose names start with a mistyped name, or are the start of it.
func similarFlags(cmd *cobra.Command, name string) (similar []string) {
	name = strings.ToLower(name)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if strings.HasPrefix(flag.Name, name) || strings.HasPrefix(name, flag.Name) {
			similar = append(similar, "--"+flag.Name)
		}
	})
	return similar
}

// onlyFlags refuses arguments to a command that has only flags. The error shows the example flags.
func onlyFlags(example string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return fmt.Errorf("%s takes only flags, so %s needs the name of a flag before it, as in: %s %s",
			cmd.Name(), typed.Quote(args[0]), cmd.CommandPath(), example)
	}
}
