package sheet

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// These are far more than any card has, with all its notes.
const (
	mostCells   = 2000
	mostColumns = 100
)

// A row is a line of a file, split into cells.
type row struct {
	line  int
	text  string
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) isEmptyAt(column int) bool { return column < len(r.cells) && r.cell(column) == "" }

// hasTabRuns reports whether a row may be lined up by eye.
func (r row) hasTabRuns() bool { return strings.Contains(strings.TrimSpace(r.text), "\t\t") }

// find returns the column of the first cell that fits, or -1.
func (r row) find(fits func(cell string) bool) int { return slices.IndexFunc(r.cells, fits) }

func (r row) has(fits func(cell string) bool) bool { return r.find(fits) >= 0 }

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

var (
	// A # that heads or numbers rows, stands in a description or starts a spreadsheet's #REF! is no comment.
	comment = typed.Pattern(`(?m)^ *#(?:[^\d\n,;\t|].*|[,;\t|].*\d.*|\d+(?: .*)?)?$|([\d,;:=|\t]) +#[^"\n]*$| #[^\d"\n]*$`)
	// A list's numbers, and the quotes or bars around a whole line.
	frame = typed.Pattern(`(?m)^ *\d\d?[.)] +|^"([^"\n]*)"$|^(\|.*)\| *$`)
	// What follows a word or a number in brackets, unless it adds to the points or may be them.
	remark       = typed.Pattern(`([\pL.]) ?\([^()\n]*[^()\d\n][^()\n]*\)|(\d) ?\([^()+\n][^()\n]*\)`)
	cellComment  = typed.Pattern(` #[^=:,;\t|]*`)
	commaInValue = typed.Pattern(`^(\d+),0+$|^([1-9])[,' ](\d{3})$`)
	number       = typed.Pattern(`^(?:[-+]?\d{1,4}(?:\.\d*)?(?:[eE]\+?\d+)?|[xX-])$`)
)

// isPoints reports whether a cell is a number that could be points, or a mark in their place.
func isPoints(cell string) bool { return number().MatchString(cell) }

// isBoxWord reports whether a cell names a box, and not just by a face that could be points as well.
func isBoxWord(cell string) bool {
	return label.Of(cell).IsBox() && len(strings.Trim(typed.Fold(cell), "123456")) > 0
}

// tidy returns a file's text with plain line ends and without comments.
func tidy(text string) string {
	text = strings.Join(typed.Lines(typed.Plain(text)), "\n")
	text = comment().ReplaceAllString(text, "$1")
	text = frame().ReplaceAllString(text, "$1$2")
	return remark().ReplaceAllString(text, "$1$2")
}

// chooseSeparator returns the separator that sets the most names apart.
func chooseSeparator(text string) rune {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), isBlank)
	best, most := ',', 0
	for _, separator := range "\t;|,:=" {
		count := 0
		for _, line := range lines[:min(len(lines), MostEntries)] {
			cells := strings.SplitN(line, string(separator), mostColumns)
			isTyped := len(cells) == 1 || len(cells) == 2 && strings.ContainsRune(":=", separator)
			if !isTyped && slices.ContainsFunc(cells, isName) {
				count++
			}
		}
		if count > most {
			best, most = separator, count
		}
	}
	return best
}

func isName(cell string) bool {
	return label.Of(cell).IsLine() || isPointsHeader(cell) || faceLabel().MatchString(cell)
}

func isBlank(line string) bool { return typed.Fold(line) == "" || typed.Fold(line) == "empty" }

// splitRows returns the rows that hold a letter or a digit.
func splitRows(text string, separator rune) (rows []row, err error) {
	cells := 0
	for line := 1; text != ""; {
		taken, _, _ := strings.Cut(text, "\n")
		if !isBlank(taken) {
			r := firstRow(text, separator)
			taken = r.text
			cells += len(r.filled())
			kept := min(len(r.cells), mostColumns)
			if cells > mostCells || strings.Join(r.cells[kept:], "") != "" {
				return nil, fmt.Errorf("line %d: more than %d cells, or %d columns, are too many for one card", line, mostCells, mostColumns)
			}
			rows = append(rows, row{line, r.text, r.cells[:kept]})
		}
		line += 1 + strings.Count(taken, "\n")
		text = strings.TrimPrefix(text[len(taken):], "\n")
	}
	return rows, nil
}

// firstRow reads one row of CSV. A stray quote must not swallow the lines below it, so its line is split as it stands.
func firstRow(text string, separator rune) row {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.TrimLeadingSpace = separator != '\t'
	cells, err := reader.Read()
	r := row{text: strings.TrimSuffix(text[:reader.InputOffset()], "\n")}
	if err != nil || len(cells) == 1 {
		r.text, _, _ = strings.Cut(text, "\n")
		cells = strings.Split(r.text, string(separator))
	}
	for _, cell := range cells {
		cell = cellComment().ReplaceAllString(strings.ReplaceAll(cell, "\n", " "), "")
		cell = trimCell(strings.TrimLeft(cell, " =:"))
		r.cells = append(r.cells, commaInValue().ReplaceAllString(cell, "$1$2$3"))
	}
	return r
}

var (
	sign = typed.Pattern(`[=:,;\t|]`)
	unit = typed.Pattern(`^(.*\d) ?(\pL+)\.?$`)
)

// asTyped splits a row as a person types it: "Fours: 16 pts", "Fours 16" or "Fours ... 16".
func (r row) asTyped() row {
	var cells []string
	for _, cell := range r.cells {
		for _, part := range sign().Split(cell, mostColumns) {
			part = trimCell(part)
			if m := unit().FindStringSubmatch(part); m != nil && len(r.cells) == 1 && label.Of(m[2]) == label.Points {
				part = m[1]
			}
			if m := spacedValue().FindStringSubmatch(part); m != nil && (len(cells) == 0 || isBoxWord(m[1])) {
				cells = append(cells, m[1])
				part = m[2]
			}
			cells = append(cells, part)
		}
	}
	return row{r.line, r.text, cells}
}
