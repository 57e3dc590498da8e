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
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

const keepOne = "keep the points of one player and one game"

// wideCell reaches past a tab stop, so that one tab after it looks like two.
var wideCell = typed.Pattern(`[^\t\n]{8}\t`)

// Read finds the entries in a card file. It accounts for every line: as a box, a total, or words with
// no number that could be points. So changing a box's points changes the entries, or gets a refusal.
func Read(text string, holds Holds) ([]Entry, error) {
	text = unwrap(typed.Plain(text))
	t, err := newTable(text, holds)
	if err != nil {
		return nil, err
	}
	if strings.Contains(t.header.text, "\t\t") { // the columns may be lined up by eye
		byEye, err := newTable(wideCell().ReplaceAllString(text, "$0\t"), holds)
		if err == nil && byEye.strays() < t.strays() {
			t = byEye
		}
	}
	if err := t.checkOneCard(); err != nil {
		return nil, err
	}
	return t.entries()
}

func newTable(text string, holds Holds) (*table, error) {
	rows, err := splitRows(text, holds)
	if err != nil {
		return nil, err
	}
	rows, err = standUp(rows)
	if err != nil {
		return nil, err
	}
	t := &table{holds: holds, rows: stack(rows)}
	findNames(t.rows)
	t.findHeader()
	t.chooseColumn()
	return t, nil
}

// strays counts the cells that the header has no title for.
func (t *table) strays() (n int) {
	for _, r := range t.boxes {
		for i, cell := range r.cells {
			if t.header.cells != nil && cell != "" && t.header.at(i-r.name) == "" {
				n++
			}
		}
	}
	return n
}

// otherBox returns where a row names a second box, or -1.
func (r row) otherBox() int {
	r.name = r.find(isBoxName)
	return r.find(func(cell string) bool { return isBoxName(cell) && label.Of(cell) != r.kind() })
}

// standUp turns a row of boxes over a row of points into a row for each box.
func standUp(rows []row) ([]row, error) {
	top := slices.IndexFunc(rows, func(r row) bool { return r.otherBox() >= 0 })
	if top < 0 || rows[top].has(isPoints) {
		return rows, nil
	}
	names, below := rows[top], rows[top+1:]
	switch {
	case slices.ContainsFunc(below, func(r row) bool { return r.has(isBoxName) }):
		return rows, nil
	case len(below) == 0:
		return nil, fmt.Errorf("line %d names boxes, but no row of points follows", names.line)
	case len(below) > 1:
		return nil, fmt.Errorf("line %d: a second row of points: %s", below[1].line, keepOne)
	case strings.Contains(strings.TrimSpace(names.text), "\t\t") && len(names.cells) != len(below[0].cells):
		return nil, fmt.Errorf("line %d: which points stand under which box is unclear: put one tab between cells", below[0].line)
	}
	upright := slices.Clone(rows[:top])
	for column := range max(len(names.cells), len(below[0].cells)) {
		cells := []string{names.at(column), below[0].at(column)}
		upright = append(upright, row{line: below[0].line, text: strings.Join(cells, ","), cells: cells})
	}
	return upright, nil
}

// stack puts sections that stand side by side below each other. A total below both comes after both.
func stack(rows []row) (stacked []row) {
	top := slices.IndexFunc(rows, func(r row) bool { return r.otherBox() > r.find(isBoxName)+1 })
	if top < 0 {
		return rows
	}
	usual := rows[top].otherBox()
	var right []row
	for _, r := range rows {
		cut := r.otherBox()
		if cut < 0 && isWords(r.at(usual)) {
			cut = usual
		}
		if cut < 0 {
			stacked = append(stacked, stack(right)...)
			right = nil
		} else {
			right = append(right, row{line: r.line, text: r.text, cells: r.cells[cut:]})
			r.cells = r.cells[:cut]
		}
		stacked = append(stacked, r)
	}
	return append(stacked, stack(right)...)
}

// findNames gives each row its name: a box's if there is one, or else a total's, or else a face.
func findNames(rows []row) {
	usual := 0
	for _, r := range rows {
		if r.has(isBoxName) {
			usual = r.find(isBoxName)
		} else if usual == 0 {
			usual = max(r.find(isPointsHeader)-1, 0)
		}
	}
	for i, r := range rows {
		rows[i].name = r.find(isBoxName)
		if isBoxName(r.at(usual)) { // and not "Five alike" in a column of hints
			rows[i].name = usual
		}
		for _, name := range []int{usual, r.find(isName), r.find(isPoints)} {
			isTotal := isName(r.at(name)) && !isSlip(r.at(name+1)) // in "Upper,Fuors,4" it is a section
			isInPlace := name+1 < len(r.cells) || name == usual && name > 0
			isFace := label.Of(r.at(name)).IsBox() && isInPlace && !r.has(isWords)
			if rows[i].name < 0 && (isTotal || isFace) {
				rows[i].name = name
			}
		}
	}
}
