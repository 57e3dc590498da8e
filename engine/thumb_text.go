package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

const thumbForm = `(a rule is take or no, then BOXES [under POINTS] [before TURN] [while BOXES], ` +
	`as in "take full-house+large-straight" or "no chance under 20 before 7")`

// ParseRulesOfThumb reads rules of thumb. Each text has one, or several between semicolons:
//
//	take BOXES [under N] [before TURN] [while BOXES]
//	no   BOXES [under N] [before TURN] [while BOXES]
//
// Boxes are joined by "+". A rule matches a score in one of its boxes. "under" limits it to scores below N points, "before"
// to the turns before TURN (the first turn is 1), and "while" to the turns in which one of those boxes is open. The player
// avoids a score that a "no" rule matches, and takes at once a score that a "take" rule matches: see [Narrowing.Choices].
func ParseRulesOfThumb(texts ...string) (r RulesOfThumb, err error) {
	for _, text := range texts {
		written := strings.Split(typed.Plain(text), ";")
		written = slices.DeleteFunc(written, func(rule string) bool { return strings.TrimSpace(rule) == "" })
		if len(written) == 0 {
			return RulesOfThumb{}, errors.New("a rule of thumb is missing " + thumbForm)
		}
		for _, rule := range written {
			if err := r.add(rule); err != nil {
				return RulesOfThumb{}, err
			}
		}
	}
	return r, nil
}

func (r *RulesOfThumb) add(text string) error {
	rule, err := parseRuleOfThumb(text)
	switch {
	case err != nil:
		return fmt.Errorf("the rule of thumb %s: %w %s", typed.Quote(text), err, thumbForm)
	case slices.Contains(r.rules[:r.count], rule):
		return nil
	case r.count == maxRulesOfThumb:
		return fmt.Errorf("too many rules of thumb: the limit is %d", maxRulesOfThumb)
	}
	r.rules[r.count] = rule
	r.count++
	return nil
}

// parseRuleOfThumb reads a text that is not blank, as clauses that each start with a keyword.
func parseRuleOfThumb(text string) (ruleOfThumb, error) {
	words := strings.Fields(strings.ToLower(text))
	rule := ruleOfThumb{take: words[0] == "take", under: anyPoints, before: anyTurn}
	if !rule.take && words[0] != "no" {
		return rule, fmt.Errorf("it starts with the unknown word %s", typed.Quote(words[0]))
	}
	var seen []string
	for len(words) > 0 {
		keyword := words[0]
		if slices.Contains(seen, keyword) {
			return rule, fmt.Errorf("it says %s twice", keyword)
		}
		seen = append(seen, keyword)
		end := 1
		for end < len(words) && !isThumbKeyword(words[end]) {
			end++
		}
		if err := rule.set(keyword, words[1:end]); err != nil {
			return rule, err
		}
		words = words[end:]
	}
	return rule, nil
}

func isThumbKeyword(word string) bool {
	return slices.Contains([]string{"take", "no", "under", "before", "while"}, word)
}

func (r *ruleOfThumb) set(keyword string, words []string) (err error) {
	switch {
	case len(words) == 0:
		err = fmt.Errorf("nothing follows %s", keyword)
	case keyword == "under":
		r.under, err = parseThumbLimit(words, anyPoints)
	case keyword == "before":
		r.before, err = parseThumbLimit(words, anyTurn)
	case keyword == "while":
		r.while, err = parseThumbBoxes(words)
	case r.boxes != 0:
		err = fmt.Errorf("%s starts another rule, so put a semicolon before it", keyword)
	default:
		r.boxes, err = parseThumbBoxes(words)
	}
	return err
}

// parseThumbLimit reads the number after "under" or "before". none is the value that means no limit. Larger numbers are
// reduced to none, so that equivalent rules are ==.
func parseThumbLimit(words []string, none uint64) (uint8, error) {
	n, err := typed.ParseCount(words[0])
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s is not a whole number from 0 up", typed.Quote(words[0]))
	case len(words) > 1:
		return 0, fmt.Errorf("the word %s is unknown", typed.Quote(words[1]))
	}
	return uint8(min(n, none)), nil
}

func parseThumbBoxes(words []string) (boxes BoxSet, err error) {
	for name := range strings.SplitSeq(strings.Join(words, " "), "+") {
		b, err := ParseBox(name)
		if err != nil {
			return 0, strayWord(name, err)
		}
		boxes |= 1 << b
	}
	return boxes, nil
}

// strayWord returns a better error for a text that is a box's name followed by an unknown word, as in "chance below 20". For
// any other text it returns otherwise.
func strayWord(text string, otherwise error) error {
	const longestName = 4 // words, as in "three of a kind"
	words := strings.Fields(text)
	for n := min(longestName, len(words)-1); n > 0; n-- {
		if _, err := ParseBox(strings.Join(words[:n], " ")); err == nil {
			return fmt.Errorf("the word %s is unknown after a box", typed.Quote(words[n]))
		}
	}
	return otherwise
}

func (r ruleOfThumb) String() string {
	text := "no " + r.boxes.String()
	if r.take {
		text = "take " + r.boxes.String()
	}
	if r.under != anyPoints {
		text += fmt.Sprintf(" under %d", r.under)
	}
	if r.before != anyTurn {
		text += fmt.Sprintf(" before %d", r.before)
	}
	if r.while != 0 {
		text += " while " + r.while.String()
	}
	return text
}

// List returns each rule in the form that [ParseRulesOfThumb] reads.
func (r RulesOfThumb) List() []string {
	var texts []string
	for _, rule := range r.rules[:r.count] {
		texts = append(texts, rule.String())
	}
	return texts
}

// String returns the rules, separated by semicolons.
func (r RulesOfThumb) String() string { return strings.Join(r.List(), "; ") }
