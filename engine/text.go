package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plain undoes what word processors and input methods do to typed text: wide digits, special spaces,
// dashes and quotes, and invisible marks.
func plain(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.Is(unicode.Quotation_Mark, r):
			return '"'
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

// fold reduces a name to its letters and digits, in lower case and without accents.
func fold(name string) string {
	if !isASCII(name) {
		name = strings.ReplaceAll(strings.ToLower(norm.NFKD.String(name)), "ß", "ss")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// pattern compiles a regular expression when it is first needed, so that it costs nothing at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const longestQuote = 60

// quote makes a user's text safe and short enough for a message.
func quote(text string) string {
	if text = strings.TrimSpace(text); utf8.RuneCountInString(text) > longestQuote {
		text = fmt.Sprintf("%.*s…", longestQuote, text)
	}
	return strconv.Quote(text)
}

// oneOf lists choices as "a, b or c".
func oneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// nearest returns the box with the name that is the fewest edits away, and how many those are.
func nearest(name string) (closest Box, distance int) {
	name = name[:min(len(name), longestQuote)]
	distance = 2 * longestQuote
	for other, b := range boxByName {
		// Every short word is close to a short name such as "ss", so those are never suggested.
		if d := edits(name, other); len(other) > 3 && (d < distance || d == distance && b < closest) {
			closest, distance = b, d
		}
	}
	return closest, distance
}

// edits counts the letters to add, drop, change or swap with a neighbour that turn a into b.
func edits(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			cost[i][j] = min(cost[i-1][j]+1, cost[i][j-1]+1, cost[i-1][j-1]+when(a[i-1] != b[j-1], 1))
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
