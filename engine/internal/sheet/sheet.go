// Package sheet finds the names and points in the text of a card, however it is laid out. It knows no rules.
//
// A file is cut into rows of cells, and brought into one shape: a name to a row, and one column of points.
// Then each number is either in that column, or has a reason not to be points, or gets its line refused.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// signs are what may part cells.
const signs = "\t;|,:="

// These are far more than any card has, with all its notes.
const (
	mostCells = 2000
	mostBytes = 64 << 10
)

var (
	comment = typed.Pattern(`(?m)^ *#(?:\d* *[^\d ,;\t|\n].*| \d.*|[,;\t|].*[,;\t|]\d+.*|\d* *)$`) // but no # that heads or numbers rows
	anyCell = typed.Pattern(`[^\n` + signs + `]+`)
)

// Read finds the entries in a card file. It accounts for every line: as a box, a total, or words with
// no number that could be points. So changing a box's points changes the entries, or gets a refusal.
func Read(text string, holds Holds) ([]Entry, error) {
	text = strings.Join(typed.Lines(typed.Plain(text)), "\n")
	text = comment().ReplaceAllString(text, "")
	cells := anyCell().FindAllString(text, mostCells+1)
	if len(cells) > mostCells || len(strings.Join(cells, "")) > mostBytes {
		return nil, fmt.Errorf("more than %d cells, or %d KiB of text, are too many for one card", mostCells, mostBytes>>10)
	}
	separator := slices.MaxFunc([]rune(signs), func(a, b rune) int {
		return strings.Count(text, string(a)) - strings.Count(text, string(b))
	})
	var listed []Entry
	var rows []row
	for i, line := range tidyLines(text, holds) {
		r := row{line: i + 1, text: line, cells: splitRow(line, separator)}
		if list := listIn(r); list != nil {
			listed = append(listed, list...)
		} else if folded := typed.Fold(line); folded != "" && folded != "empty" {
			rows = append(rows, r)
		}
	}
	rows = standUp(rows)
	nameFaces(rows)
	return newTable(stack(rows), holds).entries(listed)
}

// A row is a line of a file, or one section's part of it.
type row struct {
	line  int
	text  string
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
func (r row) hasSign() bool                        { return strings.ContainsAny(strings.Trim(r.text, signs+" "), signs) }
func (r row) find(fits func(cell string) bool) int { return slices.IndexFunc(r.cells, fits) }
func (r row) has(fits func(cell string) bool) bool { return r.find(fits) >= 0 }

// otherBox returns where a row names a second box, or -1.
func (r row) otherBox() int {
	first := label.Of(r.at(r.find(isBoxName)))
	return r.find(func(cell string) bool { return isBoxName(cell) && label.Of(cell) != first })
}

// listIn returns the entries of a row that is written as for [List], and nil for any other.
func listIn(r row) []Entry {
	list := listEntries(r.text, r.line)
	named := only(list, func(e Entry) bool { return e.Value != noValue && e.Value != "" && label.Of(e.Name).IsLine() })
	cells := only(r.cells, isFilled)
	switch {
	case len(named) >= 2:
		return list
	case len(cells) > 0 && label.Of(cells[0]) == label.Open:
		return []Entry{{r.line, cells[0], strings.Join(cells[1:], "+")}}
	}
	return nil
}

// standUp turns a row of boxes over rows of points into a row for each box.
func standUp(rows []row) []row {
	top := slices.IndexFunc(rows, func(r row) bool { return r.otherBox() >= 0 && !r.has(isPoints) })
	if top < 0 || top == len(rows)-1 || slices.ContainsFunc(rows[top+1:], func(r row) bool { return r.has(isBoxName) }) {
		return rows
	}
	upright := slices.Clone(rows[:top])
	for column := range max(len(rows[top].cells), len(rows[top+1].cells)) {
		var cells []string
		for _, r := range rows[top:] {
			cells = append(cells, r.at(column))
		}
		upright = append(upright, row{line: rows[len(rows)-1].line, text: strings.Join(cells, ","), cells: cells})
	}
	return upright
}

// nameFaces writes "1s" to "6s" for the bare faces of an upper section that stands beside a longer lower one.
func nameFaces(rows []row) {
	var faces []*string
	lower := only(rows, func(r row) bool { return label.Of(r.at(r.find(isBoxName))) > label.Sixes && r.find(isBoxName) > 1 })
	for _, r := range lower {
		if first := &r.cells[r.find(isFilled)]; isPoints(*first) {
			faces = append(faces, first)
		}
	}
	if len(faces) == 6 && len(lower) > 6 && *faces[0] == "1" && *faces[5] == "6" {
		for _, face := range faces {
			*face += "s"
		}
	}
}

// stack puts sections that stand side by side below each other. A total below both comes after both.
func stack(rows []row) (stacked []row) {
	second := -1 // where the second section starts
	var right []row
	for _, r := range rows {
		other := r.otherBox()
		if other > 0 {
			second = other
		}
		if other > 0 || len(r.cells) > 2 && isWords(r.at(second)) {
			right = append(right, row{line: r.line, text: r.text, cells: r.cells[second:]})
			r.cells = r.cells[:second]
		} else if right != nil {
			stacked = append(stacked, stack(right)...)
			right = nil
		}
		stacked = append(stacked, r)
	}
	if right != nil {
		stacked = append(stacked, stack(right)...)
	}
	return stacked
}
