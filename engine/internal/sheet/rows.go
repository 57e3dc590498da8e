package sheet

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// clutter is what people and spreadsheets write around names and points. Only what a pattern captures is kept.
var clutter = []func() *regexp.Regexp{
	typed.Pattern(`([\d,;:=|\t]) +#(?: *[^ ,;\t|"][^"]*)?$| # *\pL[^\d"]*$`), // a comment, but not "Count # of dice,3"
	typed.Pattern(`^ *\d\d?[.)] +`),                                          // a list's number
	typed.Pattern(`(\pL),( (?:and|or|then|but|if|when) )`),                   // a comma that only parts a sentence
	typed.Pattern(`^"([^"]*)"([,;\t]*)$`),                                    // quotes around the whole line
	typed.Pattern(`([\pL.]) ?\([^()]*[^()\d][^()]*\)`),                       // a remark on a name, but not "Aces (3)"
	typed.Pattern(`(\pL) ?\(\d+\)(\W+\d)`),                                   // or a number, if points follow
	typed.Pattern(`(\d) ?\([^()+][^()]*\)`),                                  // a remark on points, but not "50 (+100)"
	typed.Pattern(`\d+[./-]\d+[./-]\d+(?:[ ,T]+\d\d?:[\d:]+)?`),              // a date in figures, and its time
	typed.Pattern(`(?:\d\d?\.? \pL+\.?|\pL{3,}\.? \d\d?),? 20\d\d\b`),        // a date in words
	typed.Pattern(`([;\t"] *\d+)(?:,0+|[,' ](\d{3}))( *(?:[;\t"]|$))`),       // the comma in 20,00 and 1,205
}

var (
	wrappedRow  = typed.Pattern(`(?m)^(?:(?:[^"\n]*|(?:"[^"]*")+)[,;\t])+(?:[^"\n]*|(?:"[^"]*")+)$`)
	labelledRow = typed.Pattern(`(?m)^[^=\n]*\pL ?= ?[1-6]\W?[,;\t|] *(?:\d+\b|[^\n,;\t|=]+[,;\t|])[^=\n]*$`)
	faceLabel   = typed.Pattern(`(\pL+) ?= ?([1-6])\b`)
	bracketed   = typed.Pattern(`([^,;\t|:=()]+)\((\d+)\)`)
	unit        = typed.Pattern(`^([^,;\t|]*\d) ?(\pL+)\.?\s*$`)
	sign        = typed.Pattern(`[ \t]*[=:][ \t]*|[;\t|]`)
	cellEnd     = typed.Pattern(`[^\t\n]*\t`)
)

// tidyLines returns a line for each row, without clutter, units, and the numbers that a card prints in its names.
func tidyLines(text string, holds Holds) []string {
	text = wrappedRow().ReplaceAllStringFunc(text, func(row string) string {
		return strings.ReplaceAll(row, "\n", " ") + strings.Repeat("\n", strings.Count(row, "\n"))
	})
	text = lineUp(text)
	if labelledRow().MatchString(text) { // such as "Aces = 1,Add the aces,3"
		text = dropSecond(text, faceLabel(), holds.isPrinted)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		for _, pattern := range clutter {
			line = pattern().ReplaceAllString(line, "$1$2$3")
		}
		line = dropSecond(line, unit(), func(_, word string) bool { return isPointsTitle(word) })
		lines[i] = dropSecond(line, bracketed(), holds.isPrinted)
	}
	return lines
}

// lineUp finds the columns that tabs make to the eye, where a wide cell takes the place of a tab. It leaves
// the text alone unless that makes fewer columns, in the whole table or below its first row.
func lineUp(text string) string {
	const tabStop = 8
	byEye := cellEnd().ReplaceAllStringFunc(text, func(cell string) string {
		width := len([]rune(cell)) - 1
		return cell + strings.Repeat("\t", width/tabStop)
	})
	count := func(text string) int {
		_, table, _ := strings.Cut(text, "\t")
		_, body, _ := strings.Cut(table, "\n")
		return len(tabColumns(text)) + len(tabColumns(body))
	}
	if count(byEye) >= count(text) {
		return text
	}
	used := tabColumns(byEye)
	var lines []string
	for line := range strings.SplitSeq(byEye, "\n") {
		var cells []string
		for column, cell := range strings.Split(line, "\t") {
			if used[column] {
				cells = append(cells, cell)
			}
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return strings.Join(lines, "\n")
}

// tabColumns returns the columns that a text fills or ends in, if tabs part them.
func tabColumns(text string) map[int]bool {
	used := map[int]bool{}
	for line := range strings.SplitSeq(text, "\n") {
		cells := strings.Split(line, "\t")
		for column, cell := range cells {
			if cell != "" || column == len(cells)-1 {
				used[column] = true
			}
		}
	}
	return used
}

// dropSecond cuts each match of a pattern down to its first part, if the two parts fit.
func dropSecond(text string, pattern *regexp.Regexp, fit func(first, second string) bool) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		if parts := pattern.FindStringSubmatch(match); fit(parts[1], parts[2]) {
			return parts[1]
		}
		return match
	})
}

// splitRow cuts a line at the file's separator or, if that makes no row of a table, as a person types it:
// with any sign or none, as in "Fours: 16, lucky" or "Fours 16".
func splitRow(line string, separator rune) []string {
	cells := split(line, separator)
	hasName := slices.ContainsFunc(cells, isName) || slices.ContainsFunc(cells, isPointsTitle)
	hasColumns := len(cells) > 2 || len(cells) == 2 && description().MatchString(cells[1])
	if hasName && hasColumns {
		return cells
	}
	cells = split(sign().ReplaceAllString(line, ","), ',')
	filled := only(cells, isFilled)
	spaced := spacedValue().FindStringSubmatch(strings.Join(filled, ","))
	if len(filled) == 1 && spaced != nil && !isWords(spaced[2]) {
		return spaced[1:]
	}
	return cells
}

// split reads a line of CSV. Where the quotes make no sense, they do not count.
func split(line string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma = separator
	reader.TrimLeadingSpace = separator != '\t'
	cells, err := reader.Read()
	if err != nil {
		cells = strings.Split(line, string(separator))
	}
	for i, cell := range cells {
		cells[i] = trimCell(strings.TrimLeft(cell, " =:"))
	}
	return cells
}
