package cheatsheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/solver/guide"
)

const (
	lineForms = `a line is "Hold DICE", "Hold DICE if CONDITION", "Score BOX if you have it" or "Score BOX if it pays 25 or more", ` +
		`and may start with "After roll 1," or "After roll 2,". A par is "BOX 12", and a comment starts with #`
	diceForms = `the dice are "all dice of one face", "one die", "a pair", "three alike" or "three or more alike", ` +
		`each with faces such as "(4s to 6s)" or without; "two pairs", "a full house", "all dice that match another", ` +
		`"a run of four", "a run of four or more", "three or more of the run 2345", "any part of the run 2345", "all 5s and 6s"; ` +
		`or a list such as "2345, 1234"`
	conditionForms = `a condition is "BOX is open", "BOX or BOX is open", "BOX and BOX are open", or the same with "filled"; ` +
		`"their upper box is open", "their upper box or BOX is open", "an upper box is open", "the upper bonus is in reach", ` +
		`"Yahtzee has a zero" or "3 or fewer boxes are left"`
)

// These patterns are for text in lower case, with single spaces.
var (
	startsAsLine  = typed.Pattern(`^(?:after|hold|keep|score|roll)\b`)
	rollCondition = typed.Pattern(`^after roll ?(\d+(?: or later)?)[ ,:]*(.*)`)
	holdLine      = typed.Pattern(`^(?:(?:hold|keep) (.+?)|(roll all \w+ again))(?:[ ,]+if (.+))?$`)
	scoreLine     = typed.Pattern(`^score (.+?)[ ,]+(?:if you have it|(whatever it pays)|if it pays (\d+) or more)$`)
	listedDice    = typed.Pattern(`^(?:([\pL ]+?) ?: ?)?(\d[\d, ]*(?:or \d+)?)$`)
	boxCondition  = typed.Pattern(`^(.+) (?:is|are) (open|filled)$`)
	ownBox        = typed.Pattern(`^(?:its|their) upper box$`)
	separator     = typed.Pattern(`(?: ?, ?| )(?:or|and) | ?, ?`)
)

// A grammar parses the lines in a sheet's "What to hold" section.
type grammar struct {
	rules engine.Rules
	// The keys of both maps are phrases after [typed.Fold].
	kinds      map[string]guide.Step
	conditions map[string]condition
}

func newGrammar(rules engine.Rules) grammar {
	g := grammar{rules, map[string]guide.Step{}, map[string]condition{}}
	var spans []span
	for high := 1; high <= 6; high++ {
		for low := 1; low <= high; low++ {
			spans = append(spans, span{low, high})
		}
	}
	for _, step := range kindsOfDice(rules.Cup(), spans) {
		g.kinds[typed.Fold(step.Kind)] = step
	}
	g.kinds[typed.Fold(g.kinds["nothing"].Words(rules))] = g.kinds["nothing"]
	for _, f := range namedFacts(rules) {
		for _, c := range []condition{{fact: f}, {fact: f, opposite: true}} {
			g.conditions[typed.Fold(c.words(rules, ""))] = c
		}
	}
	return g
}

func (g grammar) parseLine(text string) (line Line, err error) {
	line.when = afterAnyRoll
	if m := rollCondition().FindStringSubmatch(text); m != nil {
		if line.when, err = g.parseWhen("after roll " + m[1]); err != nil {
			return line, err
		}
		text = m[2]
	}
	if m := scoreLine().FindStringSubmatch(text); m != nil {
		line.Step, err = g.parseScore(m[1], m[2] != "", m[3])
		line.card = anyOpen(1 << line.Box)
		return line, err
	}
	m := holdLine().FindStringSubmatch(text)
	if m == nil {
		return line, errors.New(lineForms)
	}
	if line.Step, err = g.parseDice(m[1] + m[2]); err != nil || m[3] == "" {
		return line, err
	}
	if line.card, err = g.parseCondition(m[3]); err == nil && line.card.orOwn && !holdsOneFace(line.Step) {
		err = errors.New("only dice of one face, such as a pair, have an upper box of their own: name the box instead")
	}
	return line, err
}

func (g grammar) parseWhen(text string) (when, error) {
	first, later := afterFirstRoll.words(g.rules), afterLaterRolls.words(g.rules)
	at := slices.IndexFunc([]string{first, later}, func(words string) bool { return strings.EqualFold(words, text) })
	if at < 0 {
		return 0, fmt.Errorf("the condition on the roll must be %q or %q", first, later)
	}
	return when(at), nil
}

func (g grammar) parseScore(name string, whatever bool, points string) (step guide.Step, err error) {
	if step.Box, err = g.parseBox(name); err != nil || whatever {
		return step, err
	}
	most := slices.Max(g.rules.Possible(step.Box))
	if step.AtLeast, err = strconv.Atoi(cmp.Or(points, "1")); err != nil || step.AtLeast > most {
		return step, fmt.Errorf("%s pays at most %d", g.rules.Title(step.Box), most)
	}
	return step, nil
}

// parseDice reads a kind of dice, such as "a pair", or a list of holds, such as "a pair: 66, 55". In a list, the holds
// define the step, and the words before the colon only name it.
func (g grammar) parseDice(text string) (guide.Step, error) {
	if step, ok := g.kinds[typed.Fold(text)]; ok {
		return step, nil
	}
	m := listedDice().FindStringSubmatch(text)
	if m == nil {
		return guide.Step{}, errors.New(diceForms)
	}
	step := guide.Step{Kind: cmp.Or(m[1], "these dice")}
	for _, item := range separator().Split(m[2], -1) {
		dice, err := engine.ParseDice(item)
		if err != nil {
			return step, err
		}
		if dice.Len() == 0 || dice.Len() > g.rules.Cup().Len() {
			return step, fmt.Errorf("each hold in a list must have one to %s dice: separate holds with commas, as in \"2345, 1234\"", g.rules.Cup())
		}
		if kind, named := g.kinds[typed.Fold(step.Kind)]; named && !slices.Contains(kind.Holds, dice) {
			return step, fmt.Errorf("%s is not %s", dice, step.Kind)
		}
		if !slices.Contains(step.Holds, dice) {
			step.Holds = append(step.Holds, dice)
		}
	}
	return step, nil
}

func (g grammar) parseCondition(text string) (c condition, err error) {
	if c, ok := g.conditions[typed.Fold(text)]; ok {
		return c, nil
	}
	m := boxCondition().FindStringSubmatch(text)
	if m == nil {
		return c, errors.New(conditionForms)
	}
	names := separator().Split(m[1], -1)
	hasAnd, hasOr, isOpen := strings.Contains(m[1], " and "), strings.Contains(m[1], " or "), m[2] == "open"
	for _, name := range names {
		if ownBox().MatchString(name) {
			c.orOwn = true
			continue
		}
		b, err := g.parseBox(name)
		if err != nil {
			return c, fmt.Errorf("%w; %s", err, conditionForms)
		}
		c.boxes |= 1 << b
	}
	if len(names) > 1 && hasAnd == hasOr || c.orOwn && (hasAnd || !isOpen) {
		return c, errors.New(conditionForms)
	}
	c.opposite = hasOr || len(names) == 1 && isOpen
	if isOpen != c.opposite {
		c.kind = allOpen
	}
	return c, nil
}

func (g grammar) parseBox(name string) (engine.Box, error) {
	b, err := g.rules.ParseBox(name)
	if err == nil && !g.rules.Boxes().Has(b) {
		err = fmt.Errorf("%s has no %s box", g.rules, g.rules.Title(b))
	}
	return b, err
}
