package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// Pattern describes the dice that a roll must contain to fit a box. It has one or more alternatives, separated by slashes,
// as in "1234/2345/3456". An alternative is a list of faces in rising order ("1234"), or "any", or a shape. A shape has one
// letter for each different face, the most frequent first: "aaabb" is a full house.
//
// Get a pattern from [ParsePattern] or [Rules.Pattern].
type Pattern string

const anyDice = "any"

// ParsePattern reads a pattern in any letter case, with the dice of an alternative in any order.
func ParsePattern(text string) (Pattern, error) {
	text = strings.ToLower(strings.Join(strings.Fields(typed.Plain(text)), ""))
	var alternatives []string
	for written := range strings.SplitSeq(text, "/") {
		alternative, err := parseAlternative(strings.ReplaceAll(written, "-", ""))
		if err != nil {
			return "", fmt.Errorf("the pattern %s %w", typed.Quote(written), err)
		}
		if !slices.Contains(alternatives, alternative) {
			alternatives = append(alternatives, alternative)
		}
	}
	return Pattern(strings.Join(alternatives, "/")), nil
}

// parseAlternative returns one alternative in its standard form. Its errors are phrases that complete the sentence
// "the pattern X ...".
func parseAlternative(text string) (string, error) {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	switch {
	case text == anyDice:
		return text, nil
	case text == "" || strings.Trim(text, letters+digits) != "":
		return "", errors.New("is not valid: write letters as in aaabb, faces as in 1234/2345/3456, or any")
	case strings.ContainsAny(text, letters) && strings.ContainsAny(text, digits):
		return "", errors.New("mixes letters and digits: use letters for any faces, or digits for the faces themselves")
	case len(text) > MaxDice:
		return "", fmt.Errorf("has %d dice, so no roll fits it", len(text))
	case strings.ContainsAny(text, "0789"):
		return "", errors.New("fits no roll: a die shows 1 to 6")
	case strings.ContainsAny(text, digits):
		return string(slices.Sorted(slices.Values([]byte(text)))), nil
	}
	var counts [len(letters)]int
	for _, letter := range text {
		counts[letter-'a']++
	}
	return shapeOf(counts[:]), nil
}

// shapeOf turns the counts of the faces into a shape: 2 and 3 become "aaabb". It sorts counts in place.
func shapeOf(counts []int) string {
	slices.SortFunc(counts, func(a, b int) int { return cmp.Compare(b, a) })
	var shape []byte
	for i, count := range counts {
		for range count {
			shape = append(shape, 'a'+byte(i))
		}
	}
	return string(shape)
}

// shapes has the shape of each set of dice, indexed by Dice.id.
var shapes = sync.OnceValue(func() *[numSets]string {
	all := new([numSets]string)
	for d := range Cup(MaxDice).Sets() {
		all[d.id] = shapeOf([]int{d.Count(1), d.Count(2), d.Count(3), d.Count(4), d.Count(5), d.Count(6)})
	}
	return all
})

// Check refuses a pattern that needs more dice than the game has.
func (p Pattern) Check(cup Cup) error {
	for _, dice := range p.alternatives() {
		if len(dice) > cup.Len() && dice != anyDice {
			return fmt.Errorf("the pattern %q has %d dice, so no roll of %s fits it", dice, len(dice), cup)
		}
	}
	return nil
}

// Fits returns the function that reports whether a roll contains the pattern.
func (p Pattern) Fits(cup Cup) func(roll Dice) bool {
	match := p.matcher(cup)
	return func(roll Dice) bool { return match(roll) > 0 }
}

func (p Pattern) alternatives() []string { return strings.Split(string(p), "/") }

// matcher returns a function that finds the pattern in a roll and returns the sum of the matching dice, or 0 if there is no
// match. If there are several matches it takes the highest: "aa" in 22355 gives 10.
func (p Pattern) matcher(cup Cup) func(roll Dice) int {
	alternatives := p.alternatives()
	if slices.Contains(alternatives, anyDice) {
		return Dice.Sum
	}
	var fitting []Dice
	for d := range cup.Sets() {
		if slices.Contains(alternatives, d.String()) || slices.Contains(alternatives, shapes()[d.id]) {
			fitting = append(fitting, d)
		}
	}
	return func(roll Dice) (highest int) {
		for _, d := range fitting {
			if roll.Contains(d) {
				highest = max(highest, d.Sum())
			}
		}
		return highest
	}
}

// Pattern returns the dice that a lower box requires. ok is false for an upper box, and for a box that the game lacks.
func (r Rules) Pattern(b Box) (p Pattern, ok bool) {
	if b.Face() > 0 || !r.Boxes().Has(b) {
		return "", false
	}
	return r.book().lower[b].pattern, true
}

// takesAllDice reports whether every alternative uses all the dice of a roll, as "aaabb" does with five dice.
func (p Pattern) takesAllDice(cup Cup) bool {
	return !slices.ContainsFunc(p.alternatives(), func(dice string) bool { return len(dice) < cup.Len() && dice != anyDice })
}

var patternWords = map[Pattern]string{
	anyDice: "any dice", "a": "one die", "aa": "a pair", "aaa": "three alike", "aaaa": "four alike", "aaaaa": "five alike",
	"ab": "two different faces", "abc": "three different faces", "abcd": "four different faces", "abcde": "five different faces",
	"aab": "a pair and another face", "aabc": "a pair and two other faces", "aabcd": "a pair and three other faces",
	"aabb": "two different pairs", "aabbc": "two different pairs and a third face", "aaabb": "three alike and a pair",
	"aaab": "three alike and another face", "aaabc": "three alike and two other faces", "aaaab": "four alike and another face",
	"aaaaaa": "six alike", "abcdef": "six different faces", "aabbcc": "three different pairs",
	"aaabbb": "three each of two faces", "aaaabb": "four alike and a pair",

	"aaabb/aaaaa": "three and two, or five alike", "aabb/aaaa": "two pairs, or four alike",
	"123/234/345/456": "a run of three", "1234/2345/3456": "a run of four", "12345/23456": "a run of five", "123456": "a run of six",
}

// Words describes the pattern in English, as in "three alike and a pair".
func (p Pattern) Words() string {
	if words, known := patternWords[p]; known {
		return words
	}
	var each []string
	for _, dice := range p.alternatives() {
		faces := strings.Join(strings.Split(dice, ""), " ")
		each = append(each, cmp.Or(patternWords[Pattern(dice)], faces))
	}
	return strings.Join(each, ", or ")
}
