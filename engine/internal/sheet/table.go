package sheet

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine/internal/label"
)

// A table is a file's rows, with one column of names and one of points.
type table struct {
	holds       Holds
	rows, boxes []row
	top         int // how many rows stand above the boxes
	header      row
	points      int  // the column
	isHeaded    bool // whether the header chose it
}

func newTable(rows []row, holds Holds) *table {
	t := &table{holds: holds, rows: rows}
	names := columnOfNames(rows)
	for i, r := range rows {
		r.name = findName(r, names)
		rows[i] = r
		mayHead := r.kind() == label.Yahtzee || r.kind().IsSum() // as the game's name, or a section's
		isHeading := r.name < 0 || mayHead && !r.has(hasNumber)
		switch {
		case i == t.top && isHeading:
			t.top++
			hasTitles := len(only(r.cells[1:], isFilled)) > 1
			if r.has(isPointsTitle) || hasTitles && !t.header.has(isPointsTitle) {
				t.header = r
			}
		case r.kind().IsBox():
			t.boxes = append(t.boxes, r)
		}
	}
	t.header.name = names
	if len(t.boxes) > 0 {
		t.header.name = t.boxes[0].name
	}
	t.chooseColumn()
	return t
}

// columnOfNames returns the cell in which most rows name a box or, if none does, the one before the points.
func columnOfNames(rows []row) (column int) {
	named := map[int]int{}
	for _, r := range rows {
		if at := r.find(isBoxName); at >= 0 {
			named[at]++
			if named[at] >= named[column] {
				column = at
			}
		} else if len(named) == 0 && r.has(isPointsTitle) {
			column = max(r.find(isPointsTitle)-1, 0)
		}
	}
	return column
}

// findName prefers a box to a total, and a total to a face.
func findName(r row, usual int) int {
	first := r.find(isFilled)
	isLoneNumber := len(r.cells) == 1 && isPoints(r.cells[0])
	isFaceInPlace := label.Of(r.at(usual)).IsBox() && !isLoneNumber
	isInSection := isName(r.at(first)) && usual+1 < len(r.cells)
	switch {
	case isBoxName(r.at(usual)):
		return usual
	case r.has(isBoxName):
		return r.find(isBoxName)
	case isName(r.at(usual)), isFaceInPlace && (!r.has(isWords) || isInSection):
		return usual
	case label.Of(r.at(first)).IsBox() && first+1 < len(r.cells) && !r.has(isWords):
		return first
	}
	return r.find(isName)
}

// chooseColumn takes the one that is headed as points, or else the first with numbers, after the names if it can.
func (t *table) chooseColumn() {
	t.points = t.header.find(isPointsTitle) - t.header.name
	isLoose := t.points > 0 && len(t.header.cells) == 2 // rows may have cells that such a header leaves out
	t.isHeaded = len(only(t.header.cells, isPointsTitle)) == 1 && t.points != 0 && !isLoose
	if t.isHeaded {
		return
	}
	var after, before, titled []int
	for _, r := range slices.Concat(t.boxes, []row{t.header}) {
		for i, cell := range r.cells {
			switch column := i - r.name; {
			case t.heads(column, label.Notes, label.Figures):
			case column > 0 && isPoints(cell):
				after = append(after, column)
			case column < 0 && isPoints(cell) && !t.countsRows(column):
				before = append(before, -column)
			case column > 0 && t.header.at(column) != "":
				titled = append(titled, column)
			}
		}
	}
	switch {
	case after != nil:
		t.points = slices.Min(after)
	case before != nil:
		t.points = -slices.Min(before)
	case titled != nil:
		t.points = slices.Min(titled)
	default:
		t.points = max(len(t.header.cells)-t.header.name, 1)
	}
}

func (t *table) heads(column int, kinds ...label.Kind) bool {
	return mentions(t.header.at(column), kinds...)
}

// scored returns the boxes that have a number in a column.
func (t *table) scored(column int) []row {
	return only(t.boxes, func(r row) bool { return isPoints(r.at(column)) })
}

// all reports whether each number in a column fits its box.
func (t *table) all(column int, fits func(name, value string) bool) bool {
	return !slices.ContainsFunc(t.scored(column), func(r row) bool { return !fits(r.at(0), r.at(column)) })
}

// countsRows reports whether a column before the names counts from 1, and leaves room for the points.
func (t *table) countsRows(column int) bool {
	scored := t.scored(column)
	for i, r := range scored {
		if toNumber(r.at(column)) != i+1 {
			return false
		}
	}
	hasRoom := column < -1 || slices.ContainsFunc(t.boxes, func(r row) bool { return r.name+1 < len(r.cells) })
	return column < 0 && len(scored) > 0 && hasRoom
}
