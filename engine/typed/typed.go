// Package typed reads text as people type and save it, and quotes it back to them.
package typed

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

// Plain undoes what word processors and input methods do to typed text. It turns wide digits and special spaces, dashes and
// quotes into their ASCII forms, and removes invisible characters.
func Plain(text string) string {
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

// ligatures spells out the letters that Unicode normalization does not decompose.
var ligatures = strings.NewReplacer("ß", "ss", "æ", "ae", "ø", "o")

// Fold keeps these two combining marks. They are not accents: they turn one Japanese kana into a different syllable.
const voiced, halfVoiced = '\u3099', '\u309a'

// Fold reduces a name to its letters and digits, in lower case and without accents, so that spellings can be compared. For
// example, "Große Straße" becomes "grossestrasse".
func Fold(name string) string {
	if !isASCII(name) {
		name = ligatures.Replace(strings.ToLower(norm.NFKD.String(name)))
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == voiced || r == halfVoiced {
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

// Pattern compiles a regular expression when it is first needed, so that it costs nothing at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const longestQuote = 60

// Quote quotes a user's text for an error message. It escapes control characters and shortens long text.
func Quote(text string) string {
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) > longestQuote {
		text = fmt.Sprintf("%.*s…", longestQuote, text)
	}
	return strconv.Quote(text)
}
