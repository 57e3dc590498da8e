package report

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

// Command writes a command of this program so that it runs as printed, in the system's usual shells.
func Command(args ...string) string {
	parts := []string{"yahtzee"}
	for _, arg := range args {
		parts = append(parts, shellWord(arg, runtime.GOOS == "windows"))
	}
	return strings.Join(parts, " ")
}

// shellWord quotes a word if a shell would split or expand it.
func shellWord(word string, windows bool) string {
	special := func(r rune) bool {
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("+,-./:=_", r)
		return !plain && (r != '\\' || !windows)
	}
	switch {
	case word != "" && word[0] != '=' && !strings.ContainsFunc(word, special): // zsh expands a leading =
		return word
	case windows && strings.ContainsAny(word, "$`\""): // No quoting suits both shells, so suit PowerShell.
		return "'" + words.Safe(strings.ReplaceAll(word, "'", "''")) + "'"
	case windows:
		return `"` + words.Safe(word) + `"`
	case words.Safe(word) == word && utf8.ValidString(word):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// Control characters and other bytes that are not printable ASCII are escaped in octal.
	var spelt strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&spelt, `\%03o`, b)
		} else {
			spelt.WriteByte(b)
		}
	}
	return "$'" + spelt.String() + "'"
}
