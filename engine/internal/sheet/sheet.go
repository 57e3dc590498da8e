package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// Holds returns the points that a box can hold, from the least up.
type Holds func(box int) []int

// A reader reads the tables of one file.
type reader struct {
	separator rune
	holds     Holds
}

// Read finds the entries in a card file. It accounts for every line: as a box, a total, or words with
// no number that could be points. So changing a box's points changes the entries, or gets a refusal.
func Read(text string, holds Holds) ([]Entry, error) {
	text = tidy(text)
	separator := chooseSeparator(text)
	rows, err := splitRows(text, separator)
	if err != nil {
		return nil, err
	}
	upright, err := standUp(rows)
	if err != nil {
		return nil, err
	}
	entries, err := reader{separator, holds}.sections(upright)
	hasHeader := slices.ContainsFunc(rows, func(r row) bool { return r.asTyped().has(isPointsHeader) })
	if err == nil && len(entries) == 0 && len(rows) > 0 && !hasHeader {
		return nil, fmt.Errorf("line %d: %s names no box, and nor does any other line", rows[0].line, typed.Quote(rows[0].text))
	}
	return entries, err
}

// otherBox returns the column of a second box in a row, or -1.
func (r row) otherBox() int {
	first := r.find(isBoxWord)
	if first < 0 || r.list() != nil {
		return -1
	}
	box := label.Of(r.cells[first])
	return r.find(func(cell string) bool { return isBoxWord(cell) && label.Of(cell) != box })
}

// standUp turns a row of boxes over a row of points into a row for each box.
func standUp(rows []row) ([]row, error) {
	at := len(rows) - 1
	for at >= 0 && !rows[at].has(isBoxWord) {
		at--
	}
	if at < 0 || rows[at].has(isPoints) || slices.ContainsFunc(rows[:at], func(r row) bool { return !isHeading(r, row{}) }) {
		return rows, nil
	}
	names, below := rows[at], rows[at+1:]
	first := names.find(isBoxWord)
	isOverPoints := first > 0 && len(below) > 0 && isPoints(below[0].cell(first))
	switch {
	case names.otherBox() < 0 && !isOverPoints:
		return rows, nil
	case len(below) == 0:
		return nil, fmt.Errorf("line %d names boxes, but no row of points follows", names.line)
	case names.hasTabRuns() && len(names.cells) != len(below[0].cells):
		return nil, fmt.Errorf("line %d: which points stand under which box is unclear: put one tab between cells", below[0].line)
	}
	if second := slices.IndexFunc(below[1:], func(r row) bool { return r.has(nearPoints().MatchString) }); second >= 0 {
		return nil, fmt.Errorf("line %d: a second row of points: %s", below[1+second].line, keepOne)
	}
	upright := slices.Concat(rows[:at], []row{{cells: []string{"", "Points"}}})
	for column := range max(len(names.cells), len(below[0].cells)) {
		cells := []string{names.cell(column), below[0].cell(column)}
		upright = append(upright, row{below[0].line, strings.Join(cells, " "), cells})
	}
	return append(upright, below[1:]...), nil
}

// sections reads each of the tables that stand side by side.
func (rd reader) sections(rows []row) ([]Entry, error) {
	at := slices.IndexFunc(rows, row.hasTwoSections)
	if at < 0 {
		return rd.table(rows).entries()
	}
	earliest := rows[at].find(isBoxWord) + 2
	usual := rows[at].otherBox()
	var left, right []row
	for _, r := range rows {
		cut := min(usual, len(r.cells))
		if own := slices.IndexFunc(r.cells[min(earliest, cut):], isBoxWord); own >= 0 {
			cut = min(earliest, cut) + own
		}
		if r.list() == nil && strings.Join(r.cells[cut:], "") != "" {
			right = append(right, rd.part(r, r.cells[cut:]))
			r = rd.part(r, r.cells[:cut])
		}
		left = append(left, r)
	}
	first, err := rd.table(left).entries()
	if err != nil {
		return nil, err
	}
	second, err := rd.sections(right)
	// A total below both sections comes after both.
	end, _ := slices.BinarySearchFunc(first, right[len(right)-1].line+1, func(e Entry, line int) int { return e.Line - line })
	return slices.Insert(first, end, second...), err
}

// part returns a row of just these cells.
func (rd reader) part(r row, cells []string) row {
	return row{r.line, strings.Join(cells, string(rd.separator)), cells}
}

// hasTwoSections reports whether a row names two boxes, with room for points between them.
func (r row) hasTwoSections() bool {
	return r.otherBox() > r.find(isBoxWord)+1
}

// list returns the entries of a row that is written as for [List], and nil for any other.
func (r row) list() []Entry {
	list := listEntries(r.text, r.line)
	named := 0
	for _, e := range list {
		if e.Value != noValue && e.Value != "" && label.Of(e.Name).IsLine() {
			named++
		}
	}
	if named >= 2 {
		return list
	}
	if cells := r.asTyped().filled(); len(cells) > 0 && label.Of(cells[0]) == label.Open {
		return []Entry{{r.line, cells[0], strings.Join(cells[1:], "+")}}
	}
	return nil
}
