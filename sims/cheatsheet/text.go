package cheatsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
)

// The headings of a sheet's text.
const (
	title        = "Cheat sheet"
	holdHeading  = "What to hold"
	scoreHeading = "Where to score"
)

// String returns the text that [Read] reads.
func (s *Sheet) String() string { return s.Annotated(nil) }

// Annotated is like [Sheet.String], but puts comments[i] after line i. There may be fewer comments than lines.
func (s *Sheet) Annotated(comments []string) string {
	var lines []string
	width := 0
	for i, line := range s.Lines {
		lines = append(lines, fmt.Sprintf("%4d. %s", i+1, line.Sentence(s.Rules)))
		width = max(width, len([]rune(lines[i])))
	}
	for i, comment := range comments {
		lines[i] = fmt.Sprintf("%-*s  # %s", width, lines[i], comment)
	}
	var pars []string
	for _, b := range s.Rules.Order() {
		pars = append(pars, fmt.Sprintf("  %-16s %3d", s.Rules.Title(b), s.Par[b]))
	}
	all := slices.Concat([]string{title, "Rules: " + s.Rules.String(), "", holdHeading}, s.HowToHold(), lines,
		[]string{"", scoreHeading}, s.HowToScore(), pars, s.HowToWeigh())
	return strings.Join(all, "\n") + "\n"
}

// HowToHold returns the sentences that say how to use the lines.
func (s *Sheet) HowToHold() []string {
	how := []string{
		"Follow the first line that fits. If none fits, roll all the dice again.",
		"If a line fits in several ways, hold the most dice, and then the highest.",
		"If you hold all the dice, or have no roll left, score them.",
	}
	if s.Rules.HasSpare() {
		how = append(how, "Spend a spare roll only while every open box falls short of its par.")
	}
	if s.Rules.ForcedOrder() {
		how = append(how, "Only the box that comes next counts as open.")
	}
	return how
}

// HowToScore returns the sentences that say how to use the pars.
func (s *Sheet) HowToScore() []string {
	return []string{
		"Take the open box where the points beat its par by most, or miss it by least.",
		"In a tie, take the box that is higher in this list.",
	}
}

// HowToWeigh returns the sentences about the upper bonus, if the rules have one.
func (s *Sheet) HowToWeigh() []string {
	if s.Rules.UpperBonus() == 0 {
		return nil
	}
	usual := usualCount(s.Rules)
	return []string{
		fmt.Sprintf("While the upper bonus is in reach, a point above or below %s of a face counts %d times.", number(usual), s.Weight),
		fmt.Sprintf("It is in reach if it is not earned yet, and %s dice in each empty upper box would earn it.", number(usual+1)),
	}
}

// Sentence returns the line as the sheet has it, without its number.
func (l Line) Sentence(rules engine.Rules) string {
	text := l.Text(rules)
	if l.Holds != nil && l.card != (condition{}) {
		own := "their upper box"
		if l.Holds[0].Len() == 1 || strings.HasPrefix(l.Kind, "a pair") {
			own = "its upper box"
		}
		text += " if " + l.card.words(rules, own)
	}
	if l.when != afterAnyRoll {
		text = l.when.words(rules) + ", " + strings.ToLower(text[:1]) + text[1:]
	}
	return text + "."
}

func (w when) words(rules engine.Rules) string {
	switch {
	case w == afterFirstRoll:
		return "After roll 1"
	case rules.Rolls() > 3 || rules.HasSpare():
		return "After roll 2 or later"
	}
	return "After roll 2"
}

// Example returns typical dice that the line holds or scores.
func (l Line) Example(rules engine.Rules) engine.Dice {
	sets := slices.Clone(l.Holds)
	if sets == nil {
		sets = slices.DeleteFunc(slices.Collect(rules.Cup().Rolls()), func(dice engine.Dice) bool {
			_, fits := l.Move(rules, 1, dice)
			return !fits
		})
	}
	// Show the smallest hold that fits, but prefer two dice to one: a single die would hide that the line can hold more.
	size := min(max(sets[len(sets)-1].Len(), 2), sets[0].Len())
	sets = slices.DeleteFunc(sets, func(d engine.Dice) bool { return d.Len() != size })
	return sets[(len(sets)-1)/2]
}
