package cheatsheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// The limits of a sheet's numbers.
const (
	maxPar    = 999
	maxWeight = 20
)

// These patterns are for text in lower case, with single spaces.
var (
	numbering  = typed.Pattern(`^(?:\(?\d+ ?[.):-]* ?|[-*•] ?)((?:after|hold|keep|score|roll)\b.*)`)
	rulesLine  = typed.Pattern(`^rules ?:(.*)`)
	parLine    = typed.Pattern(`^(.*?\pL)[ :=,;]*([-+]?\d+)$`)
	weightLine = typed.Pattern(`^(while the upper bonus.*counts) ?(\d+) ?times?$`)
)

// A reader collects a sheet from the lines of its text.
type reader struct {
	Sheet
	grammar
	hasRules, hasWeight bool
	hasPar              engine.BoxSet
}

// Read reads a sheet's text, and refuses one that was made for other rules. Letter case, spacing and numbering
// make no difference, and a # starts a comment.
func Read(rules engine.Rules, file io.Reader) (*Sheet, error) {
	text, err := typed.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r := reader{Sheet: Sheet{Rules: rules, Pars: Pars{Weight: 1}}, grammar: newGrammar(rules)}
	for i, line := range typed.Lines(text) {
		line, _, _ = strings.Cut(typed.UnquoteRow(typed.Plain(line)), "#")
		if err := r.read(strings.Trim(strings.ToLower(strings.Join(strings.Fields(line), " ")), typed.Padding+".")); err != nil {
			return nil, fmt.Errorf("line %d, %s: %w", i+1, typed.Quote(line), err)
		}
	}
	switch missing := rules.Boxes() &^ r.hasPar; {
	case !r.hasRules:
		return nil, fmt.Errorf(`a sheet must name its rules, as in "Rules: %s"`, rules)
	case missing != 0:
		return nil, fmt.Errorf(`the sheet has no par for %s: give each box a line, as in "%s 7"`, missing, rules.Title(slices.Collect(missing.All())[0]))
	case !r.hasWeight && rules.UpperBonus() > 0:
		r.Weight = 3
		return nil, fmt.Errorf("the sheet lacks a line such as %q", r.HowToWeigh()[0])
	}
	return &r.Sheet, nil
}

func (r *reader) read(text string) error {
	if text == "" || r.isExplanation(text) {
		return nil
	}
	if m := rulesLine().FindStringSubmatch(text); m != nil {
		return r.readRules(m[1])
	}
	if m := weightLine().FindStringSubmatch(text); m != nil {
		return r.readWeight(text, m[2])
	}
	if m := numbering().FindStringSubmatch(text); m != nil {
		text = m[1]
	}
	if m := parLine().FindStringSubmatch(text); m != nil && !startsAsLine().MatchString(text) {
		return r.readPar(m[1], m[2])
	}
	if len(r.Lines) == MaxLines {
		return fmt.Errorf("a sheet has at most %d lines of what to hold", MaxLines)
	}
	line, err := r.parseLine(text)
	r.Lines = append(r.Lines, line)
	return err
}

// isExplanation reports whether a text is one of the fixed headings or instructions that every sheet for these rules has.
func (r *reader) isExplanation(text string) bool {
	known := slices.Concat([]string{title, holdHeading, scoreHeading}, r.HowToHold(), r.HowToScore())
	if how := r.HowToWeigh(); how != nil {
		known = append(known, how[1:]...)
	}
	return slices.ContainsFunc(known, func(sentence string) bool { return typed.Fold(sentence) == typed.Fold(text) })
}

func (r *reader) readRules(text string) error {
	rules, err := engine.ParseRules(text)
	if err == nil && rules != r.Rules {
		err = fmt.Errorf("the sheet was made for %s, not for %s (see --rules)", rules, r.Rules)
	}
	r.hasRules = true
	return err
}

func (r *reader) readWeight(text, digits string) (err error) {
	r.Weight, err = strconv.Atoi(digits)
	switch how := r.HowToWeigh(); {
	case how == nil:
		return fmt.Errorf("%s has no upper bonus", r.Rules)
	case err != nil || r.Weight > maxWeight:
		return fmt.Errorf("the number of times that a point counts must be from 0 to %d", maxWeight)
	case r.hasWeight:
		return errors.New("an earlier line already says how many times a point counts: remove one of the two")
	case strings.TrimSuffix(typed.Fold(how[0]), "s") != strings.TrimSuffix(typed.Fold(text), "s"):
		return fmt.Errorf("only the number can change in %q", how[0])
	}
	r.hasWeight = true
	return nil
}

func (r *reader) readPar(name, digits string) error {
	b, err := r.parseBox(name)
	if err != nil {
		return err
	}
	if r.hasPar.Has(b) {
		return fmt.Errorf("%s has a par already", r.Rules.Title(b))
	}
	r.hasPar |= 1 << b
	if r.Par[b], err = strconv.Atoi(digits); err != nil || max(r.Par[b], -r.Par[b]) > maxPar {
		return fmt.Errorf("a par must be from -%d to %d", maxPar, maxPar)
	}
	return nil
}
