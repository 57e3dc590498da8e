package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

// addCompletions teaches the shell the values of the flags that a command has.
func addCompletions(cmd *cobra.Command) {
	for name, complete := range map[string]cobra.CompletionFunc{
		"card":     completeCard,
		"vs":       completeCard,
		"rules":    completeRules,
		"roll":     completeRoll,
		"strategy": completeStrategy,
		"against":  completeStrategy,
	} {
		if cmd.Flags().Lookup(name) != nil {
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
		}
	}
}

// completeLast completes what follows the last separator, and offers nothing that is there already.
func completeLast(typed, separators string, choices []string) ([]string, cobra.ShellCompDirective) {
	done := typed[:strings.LastIndexAny(typed, separators)+1]
	used := strings.FieldsFunc(done, func(r rune) bool { return strings.ContainsRune(",+=", r) })
	var offers []string
	for _, choice := range choices {
		name, _, _ := strings.Cut(choice, "=")
		if strings.HasPrefix(done+choice, typed) && !slices.Contains(used, name) {
			offers = append(offers, done+choice)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func completeCard(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	if path, isFile := strings.CutPrefix(typed, "@"); isFile {
		return completeCardFile(path)
	}
	rules, _ := engine.ParseRules(cmd.Flag("rules").Value.String())
	names := strings.Split(rules.Boxes().String(), "+")
	if strings.HasPrefix(typed[strings.LastIndex(typed, ",")+1:], "open=") {
		return completeLast(typed, "=+", names)
	}
	names = append(names, "yahtzee-bonus", "open", "upper", "lower", "total")
	if rules.HasSpare() {
		names = append(names, "spare")
	}
	for i := range names {
		names[i] += "="
	}
	return completeLast(typed, ",", names)
}

// completeCardFile lists the files itself, since a shell would take the @ for a part of their names.
func completeCardFile(typed string) (offers []string, directive cobra.ShellCompDirective) {
	directive = cobra.ShellCompDirectiveNoFileComp
	folder, start := filepath.Split(typed)
	path := expandHome(cmp.Or(folder, "."))
	entries, _ := os.ReadDir(path) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		info, err := os.Stat(filepath.Join(path, name))
		if err == nil && info.IsDir() {
			name += "/"
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		offers = append(offers, "@"+folder+name)
	}
	return offers, directive
}

func completeRoll(cmd *cobra.Command, _ []string, _ string) (rolls []string, _ cobra.ShellCompDirective) {
	rules, _ := engine.ParseRules(cmd.Flag("rules").Value.String())
	card, err := engine.ParseCard(rules, cmd.Flag("card").Value.String())
	if err != nil {
		card = engine.NewCard(rules)
	}
	for roll := range card.State().Rolls() {
		rolls = append(rolls, strconv.Itoa(roll+1))
	}
	return rolls, cobra.ShellCompDirectiveNoFileComp
}

func completeRules(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var choices []string
	if !strings.Contains(typed, ",") { // The game comes first, and then its switches.
		for _, game := range engine.Games() {
			choices = append(choices, game.String())
		}
		return completeLast(typed, ",", choices)
	}
	for _, s := range engine.Switches() {
		for _, word := range s.Choices {
			choices = append(choices, s.Name+"="+word)
		}
		if s.Max > 0 {
			choices = append(choices, s.Name+"=")
		}
	}
	for b := engine.Sixes + 1; b < engine.NumBoxes; b++ {
		choices = append(choices, b.String()+"=")
	}
	return completeLast(typed, ",", choices)
}

func completeStrategy(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var choices []string
	for _, form := range strategy.Forms(cmd.Name() == "distribution") {
		if form != strategy.Win || cmd.Name() == "match" || cmd.Name() == "play" {
			choices = append(choices, strings.TrimRightFunc(form, unicode.IsUpper))
		}
	}
	return completeLast(typed, "=", choices)
}
