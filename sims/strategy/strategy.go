// Package strategy turns the names of strategies, as users write them, into strategies.
package strategy

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/series"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/solver"
)

// The kinds of strategy.
const (
	Optimal = "optimal"
	Win     = "win"
	Greedy  = "greedy"
	Tips    = "tips"
	Random  = "random"
	Target  = "target"
	Obey    = "obey"
	Sheet   = "cheatsheet"
	Bot     = "bot"
)

// A kind is one form of strategy. Users write its name and, if it has a detail, a colon and that detail, as in "target:250".
type kind struct {
	name, detail, help string
	exact              bool // whether it has an exact distribution
}

var kinds = []kind{
	{Optimal, "", "the best expected final score", true},
	{Win, "", "the best chance of winning, where there are opponents", false},
	{Greedy, "", "the most expected points in this turn alone", true},
	{Tips, "", "the usual advice for beginners", true},
	{Random, "", "any legal move", false},
	{Target, "N", "the best chance of N or more", true},
	{Obey, "RULES", `the best play that obeys rules of thumb, as in "obey:take full-house; no chance before 7"`, true},
	{Sheet, "FILE", "a cheat sheet, as the cheatsheet command writes one", true},
	{Bot, "COMMAND", "a program that reads one JSON position a line and answers with a move", false},
}

// Forms returns how each strategy is written, as in "optimal" or "target:N": all, or only those with an
// exact distribution.
func Forms(exactOnly bool) (forms []string) {
	for _, k := range kinds {
		if k.exact || !exactOnly {
			forms = append(forms, strings.TrimSuffix(k.name+":"+k.detail, ":"))
		}
	}
	return forms
}

// Choices lists [Forms] as "a, b or c".
func Choices(exactOnly bool) string { return series.Or(Forms(exactOnly)) }

// Help lists the strategies for a command's help.
func Help() string {
	lines := []string{"Strategies:"}
	for i, form := range Forms(false) {
		lines = append(lines, fmt.Sprintf("  %-15s %s", form, kinds[i].help))
	}
	lines = append(lines, "To name a strategy in tables and plots, write LABEL=STRATEGY, as in mine=tips.")
	return strings.Join(lines, "\n")
}

// Spec is a strategy as named on the command line or in a record.
type Spec struct {
	// Label is the user's own name for it, if any.
	Label   string
	Kind    string
	Target  int
	Command string
	Obey    engine.RulesOfThumb
	// File is the path of a cheat sheet. This package opens no files, so the caller must read the sheet and set Policy.
	File   string
	Policy *solver.Policy
}

// Parse reads one of the [Forms], with "LABEL=" in front or not.
func Parse(text string) (s Spec, err error) {
	name := strings.TrimSpace(text)
	if label, rest, ok := strings.Cut(name, "="); ok && !startsExternal(label) {
		s.Label = strings.TrimSpace(label)
		name = rest
	}
	word, detail, detailed := strings.Cut(name, ":")
	s.Kind = strings.ToLower(strings.TrimSpace(word))
	switch {
	case s.Kind == Bot && strings.TrimSpace(detail) != "":
		s.Command = strings.TrimSpace(detail)
	case s.Kind == Sheet && strings.TrimSpace(detail) != "":
		s.File = strings.TrimSpace(detail)
	case s.Kind == Target && detailed:
		if s.Target, err = ParseScore(detail); err != nil {
			err = fmt.Errorf("strategy %q: %w", text, err)
		}
	case s.Kind == Obey:
		s.Obey, err = engine.ParseRulesOfThumb(detail)
	case detailed || !slices.Contains(Forms(false), s.Kind):
		err = fmt.Errorf("no strategy is called %q: choose %s", name, Choices(false))
	}
	return s, err
}

// IsExternal reports whether a kind of strategy runs a program or reads a file. A game's record stores only the kind of such
// a strategy, without the command or the path, so that opening a record never runs or reads anything.
func IsExternal(kind string) bool { return kind == Bot || kind == Sheet }

// startsExternal reports whether a text starts with "bot:" or "cheatsheet:". An equals sign after that is part of the
// command or the path, and does not end a label.
func startsExternal(text string) bool {
	kind, _, detailed := strings.Cut(strings.ToLower(text), ":")
	return detailed && IsExternal(kind)
}

// Form returns how a kind of strategy is written, as in "bot:COMMAND".
func Form(kind string) string {
	forms := Forms(false)
	return forms[slices.IndexFunc(forms, func(form string) bool { return strings.HasPrefix(form, kind) })]
}

// ParseScore reads a final score, such as a target.
func ParseScore(text string) (int, error) {
	n, err := typed.ParseCount(text)
	if err == nil && n > math.MaxInt32 {
		err = fmt.Errorf("%d is too large for a score", n)
	}
	return int(n), err
}

// String returns the strategy without its label.
func (s Spec) String() string {
	switch s.Kind {
	case Target:
		return fmt.Sprintf("%s:%d", Target, s.Target)
	case Obey:
		return Obey + ":" + s.Obey.String()
	case Bot:
		return Bot + ":" + s.Command
	case Sheet:
		return Sheet + ":" + s.File
	}
	return s.Kind
}

// Name returns what to call the strategy in tables and plots.
func (s Spec) Name() string { return cmp.Or(s.Label, s.String()) }

// Exact reports whether the strategy has an exact distribution.
func (s Spec) Exact() bool {
	return slices.ContainsFunc(kinds, func(k kind) bool { return k.name == s.Kind && k.exact })
}

// Goal returns the solver's goal for the strategies optimal, target and obey. ok is false for all others.
func (s Spec) Goal() (goal solver.Goal, ok bool) {
	switch s.Kind {
	case Target:
		return solver.Target(s.Target), true
	case Obey:
		return solver.Obey(s.Obey), true
	}
	return goal, s.Kind == Optimal
}
