package cli

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func newRoot(s *streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "yahtzee",
		Short: "Find the best move in Yahtzee, play with a coach, and test strategies",
		Example: `  # What should I do with the dice 1 1 6 6 6?
  yahtzee advise 11666
  # Play in the browser
  yahtzee serve
  # How lucky is a final score of 312?
  yahtzee distribution 312
  # How many points does the usual advice for beginners lose against the best play?
  yahtzee compare optimal tips`,
		Long: `The program works out the best play exactly, for Yahtzee and for similar games such as Yatzy and
Kniffel. To learn about a command, add --help after its name, as in: yahtzee advise --help`,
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
	layOutHelp(root)
	root.AddGroup(&cobra.Group{ID: "play", Title: "For players:"}, &cobra.Group{ID: "lab", Title: "For studying strategies and writing bots:"})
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
	// Check the command's name first. Otherwise "yahtzee bogus --help" would succeed, and "yahtzee bogus --roll 2"
	// would complain about the flag.
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		cmd, _, _ := root.Find(args[:1])
		if cmd == root {
			return unknownCommand(root, args)
		}
	}
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

// refuseUnknownTopics makes an unknown word after help or completion an error. Cobra would exit with status 0.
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
