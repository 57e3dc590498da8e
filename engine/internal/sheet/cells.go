package sheet

import (
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// What people and spreadsheets write around a card's names and points.
var (
	remarks      = typed.Pattern(`(^| )#.*|\b ?\([^()]*\)|^\s*\d\d?[.)] +\b`)                 // but not a spreadsheet's #REF!
	units        = typed.Pattern(`(?i)^([^,;\t|]*\d) ?(?:pts?|points?|pkte?|punkte?)\.?\s*$`) // in a table, "25 points" says how to score
	openCell     = typed.Pattern(`(^|[,;\t])"[^"]+$`)
	decimalComma = typed.Pattern(`([;\t"]\s*\d+),(0+\s*(?:[;\t"]|$))`)
	clockTime    = typed.Pattern(`(\d\d[./-]\d+[ ,T]+)\d\d?:\d\d(:\d\d)?`) // after a date
)

// tidyLines returns a card file's lines without remarks, list numbers and units. A quoted cell that
// runs over several lines goes on the first of them, so that the others keep their numbers.
func tidyLines(text string) []string {
	all := typed.Lines(text)
	for i, line := range all {
		if line == "" {
			continue
		}
		if hasLoneQuote(line) && openCell().MatchString(line) {
			rest := all[i+1:]
			rest = rest[:1+slices.IndexFunc(rest, hasLoneQuote)]
			if row := line + " " + strings.Join(rest, " "); !isAllQuoted(row) {
				line = row
				clear(rest)
			}
		}
		if hasLoneQuote(line) { // which would hide the separators after it
			line = strings.ReplaceAll(line, `"`, "")
		}
		all[i] = units().ReplaceAllString(remarks().ReplaceAllString(line, ""), "$1")
	}
	return all
}

func hasLoneQuote(line string) bool { return strings.Count(line, `"`)%2 == 1 }

func isAllQuoted(line string) bool {
	return strings.Count(line, `"`) == 2 && strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`)
}

// splitColumns splits a row at any separator outside quotes. Quotes around the whole row do not count.
func splitColumns(line string) (cells []string) {
	line = clockTime().ReplaceAllString(decimalComma().ReplaceAllString(line, "$1.$2"), "$1 o'clock")
	from, quoted := 0, isAllQuoted(line)
	for at, r := range line {
		if r == '"' {
			quoted = !quoted
		} else if !quoted && strings.ContainsRune("=:,;\t|", r) {
			cells, from = append(cells, trimCell(line[from:at])), at+1
		}
	}
	return append(cells, trimCell(line[from:]))
}
