package sheet

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// These are far more than any card has, with all its notes.
const (
	mostCells = 2000
	mostBytes = 64 << 10
)

// signs are what may part cells.
const signs = "\t;|,:="

// A row is a line of a file: a list of entries, or else cells.
type row struct {
	line  int
	text  string
	list  []Entry
	cells []string
	name  int // the cell that names a box or a total, or -1
}

// at returns a cell by its column, which counts from the name: -1 is just before it.
func (r row) at(column int) string {
	if r.name+column < 0 || r.name+column >= len(r.cells) {
		return ""
	}
	return r.cells[r.name+column]
}

func (r row) kind() label.Kind                     { return label.Of(r.at(0)) }
func (r row) find(fits func(cell string) bool) int { return slices.IndexFunc(r.cells, fits) }
func (r row) has(fits func(cell string) bool) bool { return r.find(fits) >= 0 }
func (r row) filled() []string                     { return only(r.cells, isFilled) }

var (
	number = typed.Pattern(`^(?:[-+]?\d{1,4}(?:\.\d*)?(?:[eE]\+?\d+)?|[xX-])$`)
	sign   = typed.Pattern(`[ \t]*[=:][ \t]*|[;\t|]`)
)

func isFilled(cell string) bool       { return cell != "" }
func isPoints(cell string) bool       { return number().MatchString(cell) }
func isPointsHeader(cell string) bool { return label.Of(cell) == label.Points }
func isName(cell string) bool         { return label.Of(cell).IsLine() && isWords(cell) }
func isBoxName(cell string) bool      { return label.Of(cell).IsBox() && isWords(cell) }
func isSign(r rune) bool              { return strings.ContainsRune(signs, r) }

func isWords(cell string) bool {
	return !isPoints(cell) && strings.ContainsFunc(cell, unicode.IsLetter)
}

func only[T any](all []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !fits(one) })
}

// wrappedRow is a row of CSV, whose quoted cells may run over several lines.
var wrappedRow = typed.Pattern(`(?m)^(?:(?:[^"\n]*|(?:"[^"]*")+)[,;\t])+(?:[^"\n]*|(?:"[^"]*")+)$`)

// unwrap puts each row on one line. The rows below keep their line numbers.
func unwrap(text string) string {
	text = strings.Join(typed.Lines(text), "\n")
	return wrappedRow().ReplaceAllStringFunc(text, func(row string) string {
		return strings.ReplaceAll(row, "\n", " ") + strings.Repeat("\n", strings.Count(row, "\n"))
	})
}

// clutter is what people and spreadsheets write around names and points. Only what a pattern captures is kept.
var clutter = []func() *regexp.Regexp{
	typed.Pattern(`([\d,;:=|\t]) +#[^"]*$| #[^\d"]*$`),                 // a comment, but not "Count # of dice,3"
	typed.Pattern(`^ *\d\d?[.)] +`),                                    // a list's number
	typed.Pattern(`^"([^"]*)"([,;\t]*)$`),                              // quotes around the whole line
	typed.Pattern(`([\pL.]) ?\([^()]*[^()\d][^()]*\)`),                 // a remark on a name, but not "Aces (3)"
	typed.Pattern(`(\pL) ?\(\d+\)(\W+\d)`),                             // or a number, if points follow
	typed.Pattern(`(\d) ?\([^()+][^()]*\)`),                            // a remark on points, but not "50 (+100)"
	typed.Pattern(`(\d\d[./-]\d+)[ ,T]+\d\d?:\d\d(?::\d\d)?`),          // the time after a date
	typed.Pattern(`([;\t"] *\d+)(?:,0+|[,' ](\d{3}))( *(?:[;\t"]|$))`), // the comma in 20,00 and 1,205
}

var (
	comment   = typed.Pattern(`^\s*#(?:\d*[^\d,;\t|]|[,;\t|].*\d|\d*$)`) // but no # that heads or numbers rows
	unit      = typed.Pattern(`^([^,;\t|]*\d) ?(\pL+)\.?\s*$`)
	bracketed = typed.Pattern(`([^,;\t|:=()]+)\((\d+)\)`)
	faceLabel = typed.Pattern(`(\pL+) ?= ?([1-6])\b`)
	// labelledRow has a name like "Aces = 1", and another cell for the points.
	labelledRow = typed.Pattern(`(?m)^[^=\n]*\pL ?= ?[1-6]\W?[,;\t|] *(?:\d+\b|[^\n,;\t|=]+[,;\t|])[^=\n]*$`)
)

// tidy returns a line without its clutter, its unit, and the numbers that a card prints in its names.
func tidy(line string, holds Holds, hasFaceLabels bool) string {
	for _, pattern := range clutter {
		line = pattern().ReplaceAllString(line, "$1$2$3")
	}
	line = dropSecond(line, unit(), func(_, word string) bool { return isPointsHeader(word) })
	line = dropSecond(line, bracketed(), holds.isPrinted)
	return dropSecond(line, faceLabel(), func(name, face string) bool { return hasFaceLabels && label.Of(name) == label.Of(face) })
}

// dropSecond cuts each match of a pattern down to its first part, if the two parts fit.
func dropSecond(text string, pattern *regexp.Regexp, fit func(first, second string) bool) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		if fit(parts[1], parts[2]) {
			return parts[1]
		}
		return match
	})
}

// splitRows returns the rows that hold a letter or a digit. The file's separator is its commonest sign.
func splitRows(text string, holds Holds) (rows []row, err error) {
	separator := slices.MaxFunc([]rune(signs), func(a, b rune) int {
		return strings.Count(text, string(a)) - strings.Count(text, string(b))
	})
	hasFaceLabels := strings.Contains(text, "=") && labelledRow().MatchString(text)
	var cells, bytes int
	for i, line := range strings.Split(text, "\n") {
		if typed.Fold(line) == "" || comment().MatchString(line) {
			continue
		}
		cells += len(strings.FieldsFunc(line, isSign))
		bytes += len(strings.Trim(line, typed.Padding))
		if cells > mostCells || bytes > mostBytes {
			return nil, fmt.Errorf("line %d: more than %d cells, or %d KiB of text, are too many for one card", i+1, mostCells, mostBytes>>10)
		}
		line = tidy(line, holds, hasFaceLabels)
		if typed.Fold(line) != "empty" {
			rows = append(rows, newRow(i+1, line, separator))
		}
	}
	return rows, nil
}

// newRow cuts a line at the file's separator or, if that makes no row of a table, as a person types it.
func newRow(line int, text string, separator rune) row {
	r := row{line: line, text: text, cells: split(text, separator)}
	hasName := r.has(isName) || r.has(isPointsHeader)
	hasColumns := len(r.cells) > 2 || description().MatchString(r.at(1))
	if !hasName || !hasColumns {
		r.cells = splitTyped(text)
	}
	r.list = listIn(r)
	if r.list != nil {
		r.cells = nil
	}
	return r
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

// splitTyped reads a line as a person types it, with any sign or none: "Fours: 16, lucky" or "Fours 16".
func splitTyped(line string) []string {
	cells := split(sign().ReplaceAllString(line, ","), ',')
	filled := only(cells, isFilled)
	spaced := spacedValue().FindStringSubmatch(strings.Join(filled, ","))
	if len(filled) == 1 && spaced != nil && !isTitle(spaced[1]) {
		return spaced[1:]
	}
	return cells
}

// listIn returns the entries of a row that is written as for [List], and nil for any other.
func listIn(r row) []Entry {
	list := listEntries(r.text, r.line)
	named := only(list, func(e Entry) bool { return e.Value != noValue && e.Value != "" && label.Of(e.Name).IsLine() })
	if len(named) >= 2 {
		return list
	}
	cells := r.filled()
	if len(cells) > 0 && label.Of(cells[0]) == label.Open {
		return []Entry{{r.line, cells[0], strings.Join(cells[1:], "+")}}
	}
	return nil
}
