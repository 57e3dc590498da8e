package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func newRoot(s *streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "yahtzee",
		Short: "An exact Yahtzee solver",
		Long:  "An exact Yahtzee solver: the best move in any position, a test bench for strategies, and a game with a coach.",
		Example: `  # What to do with these dice
  yahtzee advise 11666
  # Play in the browser
  yahtzee serve
  # How lucky a score is
  yahtzee distribution 312
  # How much a strategy gives up
  yahtzee compare optimal greedy tips`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return unknownCommand(cmd, args)
		},
		SuggestionsMinimumDistance: 2,
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.err)
	root.SetVersionTemplate("yahtzee {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlag)
	root.AddGroup(&cobra.Group{ID: "play", Title: "For players:"}, &cobra.Group{ID: "lab", Title: "For strategies and bots:"})
	for group, commands := range map[string][]*cobra.Command{
		"play": {newAdvise(s), newOdds(s), newGuide(s), newCheatsheet(s), newPlay(s), newServe(s), newReview(s), newRules(s)},
		"lab":  {newSolve(s), newSimulate(s), newCompare(s), newMatch(s), newDistribution(s), newEnv(s), newMerge(s)},
	} {
		for _, cmd := range commands {
			cmd.GroupID = group
			addCompletions(cmd)
			root.AddCommand(cmd)
		}
	}
	refuseUnknownTopics(root)
	return root
}

// execute runs the command that the arguments name.
func execute(ctx context.Context, root *cobra.Command, args []string) error {
	// The name is checked before the flags, or an unknown command would get its --help, or be blamed for a flag.
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		cmd, _, _ := root.Find(args[:1])
		if cmd == root {
			return unknownCommand(root, args)
		}
	}
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

func explainFlag(cmd *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	}
	return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
}

// refuseUnknownTopics mends cobra's own commands, which answer a word that they do not know with a status of 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = checkTopic
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = chooseShell
}

func checkTopic(help *cobra.Command, args []string) error {
	topic, rest, err := help.Root().Find(args)
	switch {
	case err != nil || len(rest) == 0:
		return err
	case topic == help.Root():
		return unknownCommand(topic, rest)
	}
	return fmt.Errorf("%s has no help on %q (see %s --help)", topic.Name(), rest[0], topic.CommandPath())
}

func chooseShell(completion *cobra.Command, args []string) error {
	if len(args) == 0 {
		return completion.Help()
	}
	return fmt.Errorf("no completion for %q: choose bash, zsh, fish or powershell", args[0])
}

func unknownCommand(root *cobra.Command, args []string) error {
	name := args[0]
	words := args
	firstFlag := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	if firstFlag >= 0 {
		words = args[:firstFlag]
	}
	dice, err := engine.ParseDice(strings.Join(words, " "))
	near := root.SuggestionsFor(name)
	switch {
	case err == nil && dice.Len() >= engine.Rules{}.Cup().Len():
		return fmt.Errorf("no command is called %q: for advice on dice, run %s", name, report.Command(append([]string{"advise"}, args...)...))
	case name != "" && len(near) > 0:
		return fmt.Errorf("no command is called %q: did you mean %s?", name, near[0])
	}
	return fmt.Errorf("no command is called %q (see yahtzee --help)", name)
}

// version reports what the Go toolchain recorded: a release's tag, or else the commit.
func version() string {
	name := "development build"
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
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
