package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// mostTurns is more than any game has, and so bounds a column that counts them.
const mostTurns = 20

// read returns the entry of a row with a name. Each number in it is its points, or has a reason not to be.
func (t *table) read(r row) ([]Entry, error) {
	at := t.nameAt(r)
	e := Entry{Line: r.line, Name: r.cells[at]}
	if t.points != at && !prompt().MatchString(r.cell(t.points)) {
		e.Value = r.cell(t.points)
	}
	isSum := label.Of(e.Name).IsSum()
	isFace := len(t.boxes) == 0 && label.Of(r.cell(at+1)).IsBox() && isPoints(r.cell(at+2))
	if isSum && (isFace || isMisnamed(r.cell(at+1))) {
		return t.checkNote(row{r.line, r.text, r.cells[at+1:]}, false) // "Upper" is then the section of a box
	}
	for column, cell := range r.cells {
		switch {
		case column == at || column == t.points || cell == "":
		case isBoxWord(cell) && label.Of(cell) != label.Of(e.Name):
			return nil, fmt.Errorf("line %d names both %s and %s: give each box a line", r.line, typed.Quote(e.Name), typed.Quote(cell))
		case !isPoints(cell):
			if e.Value == "" && t.mayHidePoints(r, column) {
				e.Value = cell // which is refused
			}
		case t.isAside(r, column):
		case !isPoints(e.Value) && (isSum || t.isOutOfLine(r, column)):
			e.Value = cell
		default:
			return nil, fmt.Errorf("line %d: %s has points in a second column: %s", r.line, typed.Quote(e.Name), keepOne)
		}
	}
	if isSum && !isPoints(e.Value) && !nearPoints().MatchString(e.Value) {
		e.Value = "" // a section's heading
	}
	return []Entry{e}, nil
}

// isMisnamed reports whether a cell is all but the name of a box.
func isMisnamed(cell string) bool {
	found := label.Within(cell)
	return isSlip(cell) || len(found) == 1 && found[0].IsBox() && len(strings.Fields(cell)) <= 3
}

// numberInWords finds the number in "24 ✓", "(24)" or "got 24", but not in "2nd try" or a sentence.
var numberInWords = typed.Pattern(`^\PL*?(?:\pL+ )?(\d{1,3})(?:p\pL*| \pL+|[,;\t|].*)?[^\pL\d]*$`)

// mayHidePoints reports whether a cell of a box that seems open could be its points after all.
func (t *table) mayHidePoints(r row, column int) bool {
	cell := date().ReplaceAllString(r.cell(column), "")
	m := numberInWords().FindStringSubmatch(cell)
	if m == nil || len(strings.Trim(cell, "0123456789")) == 0 || mentions(cell, label.Title, label.Player) {
		return false
	}
	at := t.nameAt(r)
	isHowToScore := at < column && (column < t.points || t.points < at) || t.isHeaded(column, label.Notes) || description().MatchString(cell)
	if isHowToScore && t.isPrinted(r.cell(at), m[1]) {
		return false
	}
	return !t.isHeaded(column, label.Notes) || t.isOutOfLine(r, column)
}

// isOutOfLine reports whether a row's points may stand in this column because the row is longer or
// shorter than others, and not because they are another player's.
func (t *table) isOutOfLine(r row, column int) bool {
	switch {
	case t.hasRivalHeader(column):
		return false
	case !isPoints(t.model.cell(t.points)) || t.nameAt(r) != t.nameAt(t.model):
		return true
	case len(r.cells) == len(t.model.cells):
		return t.isLinedUp()
	}
	return t.separator == '\t' || !r.isEmptyAt(t.points) && !t.model.isEmptyAt(column)
}

// hasRivalHeader reports whether the header leaves room for a second column of numbers.
func (t *table) hasRivalHeader(column int) bool {
	heads := 0
	for other := t.names + 1; other < len(t.header.cells); other++ {
		if t.header.cell(other) != "" && (other == column || !t.isHeaded(other, label.Notes)) {
			heads++
		}
	}
	return heads > 1 && !t.isLinedUp()
}

// isLinedUp reports whether runs of tabs stand between the cells, and no number but the points.
func (t *table) isLinedUp() bool {
	hasTwoNumbers := func(r row) bool {
		return slices.ContainsFunc(r.cells[r.find(isPoints)+1:], isPoints)
	}
	isOnlyPoints := t.header.has(isPointsHeader) && !mentions(t.header.text, label.Figures)
	return t.header.hasTabRuns() && isOnlyPoints && !slices.ContainsFunc(t.boxes, hasTwoNumbers)
}

// isAside reports whether a number in this column is something other than points.
func (t *table) isAside(r row, column int) bool {
	value := r.cell(t.points)
	at := t.nameAt(r)
	switch {
	case column < min(at, t.points) && (at == t.names || t.kind(r).IsSum()) && t.numbersRows(column):
		return true
	case t.header.cell(column) == "":
		return false
	case !isPoints(value) && (value != "" || t.header.hasTabRuns() && t.names < t.points):
		return false // the cells may have slipped from under their headers
	case t.isHeaded(column, label.Notes):
		maySlip := t.names < t.points && t.points < column
		return isPoints(value) || t.kind(r).IsSum() || !maySlip && t.isPrinted(r.cell(t.names), r.cell(column))
	case !isPointsHeader(t.header.cell(t.points)) || isPointsHeader(t.header.cell(column)):
		return false
	case t.isHeaded(column, label.Figures, label.Title, label.Total, label.GrandTotal):
		return true
	}
	// Under any other header it may be the player's, with "Points" over what the card has printed.
	isBesidePoints := func(r row) bool { return isPoints(r.cell(column)) && isPoints(r.cell(t.points)) }
	return slices.ContainsFunc(t.boxes, isBesidePoints) && !t.isAllPrinted() || t.isMostlyImpossible(column)
}

// isMostlyImpossible reports whether a column holds more than a slip or two that its boxes cannot hold.
func (t *table) isMostlyImpossible(column int) bool {
	filled := t.filled(column)
	impossible := 0
	for _, r := range filled {
		points, err := Entry{Value: r.cell(column)}.Points()
		if err != nil || !slices.Contains(t.holds(int(t.kind(r)-label.Ones)), points) {
			impossible++
		}
	}
	return 2*impossible > len(filled)
}

// numbersRows reports whether a column before the names counts rows, turns or games.
func (t *table) numbersRows(column int) bool {
	var numbers []int
	for _, r := range t.boxes {
		if n, err := (Entry{Value: r.cell(column)}).Points(); err == nil {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return true
	}
	if t.nameAt(t.model) != t.names {
		return false // the rows are not of one form
	}
	if t.isHeaded(column, label.Figures, label.Title, label.Player) {
		return true
	}
	mayBePlayer := typed.Fold(t.header.cell(column)) != "" && numbers[0] != 1 || !isPoints(t.model.cell(column))
	return !mayBePlayer && slices.Max(numbers)-slices.Min(numbers) < mostTurns
}

// isAllPrinted reports whether the column of points could be what a blank card shows.
func (t *table) isAllPrinted() bool {
	return !slices.ContainsFunc(t.boxes, func(r row) bool {
		return isPoints(r.cell(t.points)) && !t.isPrinted(r.cell(t.nameAt(r)), r.cell(t.points))
	})
}
