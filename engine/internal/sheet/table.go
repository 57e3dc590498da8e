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

// isPrinted reports whether a blank card may show a number beside a name: for a box, its face or the most that it pays.
func (holds Holds) isPrinted(name, value string) bool {
	box, isBox := label.Box(name)
	if !isBox {
		return isName(name)
	}
	possible := holds(box)
	isMost := len(possible) > 0 && toNumber(value) == slices.Max(possible)
	return isMost || label.Of(value) == label.Of(name)
}

func toNumber(cell string) int {
	n, _ := Entry{Value: cell}.Points()
	return n
}

// A table is a file's rows, with one column of points.
type table struct {
	holds    Holds
	rows     []row
	top      int // how many rows stand above the boxes
	header   row
	boxes    []row
	points   int  // the column
	isHeaded bool // whether the header chose it
	model    row  // a box, with points in that column if any has
}

// isHeading reports whether a row can stand above the boxes. It may have the game's name, or a section's.
func isHeading(r row) bool {
	if r.name < 0 {
		return r.list == nil
	}
	mayHead := r.kind() == label.Yahtzee || r.kind().IsSum()
	return mayHead && !r.has(hasNumber)
}

// findHeader takes the last row of titles above the boxes, and prefers one that heads the points.
func (t *table) findHeader() {
	for ; t.top < len(t.rows) && isHeading(t.rows[t.top]); t.top++ {
		r := t.rows[t.top]
		hasTitles := len(only(r.cells[1:], isFilled)) > 1
		if r.has(isPointsHeader) || hasTitles && !t.header.has(isPointsHeader) {
			t.header = r
		}
	}
}

// chooseColumn takes the one column that is headed as points, or else the first with numbers.
func (t *table) chooseColumn() {
	t.boxes = only(t.rows[t.top:], func(r row) bool { return r.name >= 0 && r.kind().IsBox() })
	t.points = 1
	if len(t.boxes) == 0 {
		return
	}
	t.header.name = t.boxes[0].name
	t.points = t.header.find(isPointsHeader) - t.header.name
	isOnly := len(only(t.header.cells, isPointsHeader)) == 1
	isLoose := t.points > 0 && len(t.header.cells) == 2 // rows may have cells that such a header leaves out
	t.isHeaded = isOnly && t.points != 0 && !isLoose
	if !t.isHeaded {
		t.points = t.firstNumbers()
	}
	t.model = slices.Concat(t.scored(t.points), t.boxes)[0]
}

// firstNumbers returns the first column with numbers that may be points.
func (t *table) firstNumbers() int {
	var columns []int
	for _, r := range t.boxes {
		columns = append(columns, r.numbers()...)
	}
	slices.Sort(columns)
	for _, column := range slices.Compact(columns) {
		if !t.heads(column, label.Notes, label.Figures) && !t.numbersRows(column) {
			return column
		}
	}
	if t.heads(1, label.Notes) {
		return 2
	}
	return 1
}

// numbers returns the columns in which a row has a number.
func (r row) numbers() (columns []int) {
	for i, cell := range r.cells {
		if i != r.name && isPoints(cell) {
			columns = append(columns, i-r.name)
		}
	}
	return columns
}

func (t *table) heads(column int, kinds ...label.Kind) bool {
	return mentions(t.header.at(column), kinds...)
}

// scored returns the boxes that have a number in a column.
func (t *table) scored(column int) []row {
	return only(t.boxes, func(r row) bool { return isPoints(r.at(column)) })
}

// numbersRows reports whether a column before the names counts rows, turns or games.
func (t *table) numbersRows(column int) bool {
	scored := t.scored(column)
	isIndented := func(r row) bool { return r.name != t.header.name }
	if column > 0 || len(scored) == 0 || slices.ContainsFunc(t.boxes, isIndented) {
		return false
	}
	var numbers []int
	hasPoints := false
	for _, r := range scored {
		numbers = append(numbers, toNumber(r.at(column)))
		hasPoints = hasPoints || slices.Max(r.numbers()) > column
	}
	first := scored[0]
	isRising := len(scored) == len(t.boxes) && slices.IsSorted(numbers) && first.numbers()[0] == column
	isCount := numbers[0] == 1 && slices.Max(numbers) == len(numbers) && first.name+1 < len(first.cells)
	title := t.header.at(column)
	switch {
	case !hasPoints:
		return isRising && isCount
	case t.heads(column, label.Title) && title != t.header.at(0):
		return true
	case isWords(title) && numbers[0] > 1: // a player's name, perhaps
		return false
	}
	return isRising && slices.Max(numbers) > 0
}

// checkOneCard refuses rows of another player, and printed values beside what may be the player's column.
func (t *table) checkOneCard() error {
	scored := t.scored(t.points)
	isBlank := !slices.ContainsFunc(scored, func(r row) bool { return !t.holds.isPrinted(r.at(0), r.at(t.points)) })
	written := only(t.boxes, func(r row) bool { return r.at(t.points) != "" })
	isWholeCard := len(written) == len(t.boxes) && len(written) > int(label.Sixes)
	hasOtherColumns := t.header.cells == nil && len(t.model.cells) > 2
	if len(scored) > 0 && isBlank && isWholeCard && hasOtherColumns {
		return fmt.Errorf("line %d: these may be the numbers of a blank card: head the column of points with Points", t.model.line)
	}
	for i, title := range t.header.cells {
		column := i - t.header.name
		if column == 0 || column == t.points || title == "" {
			continue
		}
		others := only(t.boxes, func(r row) bool { return r.at(column) != "" && !strings.EqualFold(r.at(column), t.boxes[0].at(column)) })
		if label.Of(title) == label.Player && len(others) > 0 {
			return fmt.Errorf("line %d is of another %s: %s", others[0].line, typed.Quote(title), keepOne)
		}
		if isBlank && t.isHeaded && t.mayBePlayers(column) {
			return fmt.Errorf("line %d: the points may be those under %s or %s: %s",
				t.header.line, typed.Quote(t.header.at(t.points)), typed.Quote(title), keepOne)
		}
	}
	return nil
}

// mayBePlayers reports whether a column is still empty, or mostly has points that its boxes can hold.
func (t *table) mayBePlayers(column int) bool {
	if column < 0 || t.heads(column, label.Notes, label.Figures, label.Title) {
		return false
	}
	scored := t.scored(column)
	possible := only(scored, func(r row) bool {
		return slices.Contains(t.holds(int(r.kind()-label.Ones)), toNumber(r.at(column)))
	})
	return 2*len(possible) > len(scored) || len(scored) == 0 && len(t.scored(t.points)) > 2
}
