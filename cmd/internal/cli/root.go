package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/solver"
)

func newRoot(s *streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "yahtzee",
		Short: "An exact Yahtzee solver",
		Long:  "An exact Yahtzee solver: the best move in any position, a test bench for strategies, and a game with a coach.",
		Example: `  yahtzee advise 11666                  what to do with these dice
  yahtzee serve                         play in the browser
  yahtzee compare optimal greedy tips   how much a strategy gives up`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return unknownCommand(cmd, args[0])
		},
		SuggestionsMinimumDistance: 2,
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.err)
	root.SetVersionTemplate("yahtzee {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// A value's own message says it all, without pflag's words around it.
		if _, cause, ok := strings.Cut(err.Error(), `" flag: `); ok && strings.HasPrefix(cause, "--") {
			return fmt.Errorf("%s", cause)
		}
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddGroup(&cobra.Group{ID: "play", Title: "For players:"}, &cobra.Group{ID: "lab", Title: "For strategies and bots:"})
	for group, commands := range map[string][]*cobra.Command{
		"play": {newAdvise(s), newPlay(s), newServe(s), newReview(s), newRules(s)},
		"lab":  {newSolve(s), newSimulate(s), newCompare(s), newDistribution(s)},
	} {
		for _, cmd := range commands {
			cmd.GroupID = group
			addCompletions(cmd)
			root.AddCommand(cmd)
		}
	}
	// Left alone, cobra answers an unknown shell with its help and a status of 0.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return fmt.Errorf("no completion for %q: choose bash, zsh, fish or powershell", args[0])
		}
	}
	return root
}

func unknownCommand(root *cobra.Command, name string) error {
	if strings.Trim(name, "123456") == "" {
		return fmt.Errorf("no command is called %q: for advice on dice, run yahtzee advise %s", name, name)
	}
	if near := root.SuggestionsFor(name); len(near) > 0 {
		return fmt.Errorf("no command is called %q: did you mean %s?", name, near[0])
	}
	return fmt.Errorf("no command is called %q (see yahtzee --help)", name)
}

// version reports what the Go toolchain recorded: a release's tag, or else the commit.
func version() string {
	name := "development build"
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		name = info.Main.Version
	}
	return fmt.Sprintf("%s (%s, %s/%s, %s kernel)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH, solver.Kernel())
}

// noArgs refuses arguments to a command that has only flags.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, and %q is none (see %s --help)", cmd.Name(), args[0], cmd.CommandPath())
	}
	return nil
}
