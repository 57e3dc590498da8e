package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

const keepOne = "keep the points of one player and one game"

// entries accounts for each row: as a name with its points, or as a note. The listed entries keep
// their places among the rows, since what a total adds up depends on the boxes above it.
func (t *table) entries(listed []Entry) ([]Entry, error) {
	if err := t.checkOneCard(); err != nil {
		return nil, err
	}
	var entries []Entry
	for i, r := range t.rows {
		for len(listed) > 0 && listed[0].Line < r.line {
			entries = append(entries, listed[0])
			listed = listed[1:]
		}
		beforePoints := r.find(isPoints) - 1
		switch {
		case r.name >= 0 && i >= t.top:
			e, err := t.entry(r)
			if err != nil {
				return nil, err
			}
			entries = append(entries, e)
		case t.isNote(r, i < t.top):
		case beforePoints >= 0 && !isName(r.cells[beforePoints]):
			r.name = beforePoints
			entries = append(entries, Entry{r.line, r.at(0), r.at(1)}) // which the rules refuse, with a suggestion
		default:
			return nil, fmt.Errorf(`line %d: %s is not just a box and its points: write it as in "Sixes 24", or start it with # if it is a note`,
				r.line, typed.Quote(r.text))
		}
	}
	entries = append(entries, listed...)
	if len(entries) == 0 && len(t.rows) > 0 && !mentions(t.header.text, label.Points, label.Title) {
		return nil, fmt.Errorf("line %d: %s names no box, and nor does any other line", t.rows[0].line, typed.Quote(t.rows[0].text))
	}
	return entries, nil
}

// checkOneCard refuses rows of another player, and printed values beside what may be the player's column.
func (t *table) checkOneCard() error {
	scored := t.scored(t.points)
	isBlank := t.all(t.points, t.holds.isPrinted)
	if isBlank && t.header.cells == nil && len(scored) > int(label.Sixes) && len(scored[0].cells) > 2 {
		return fmt.Errorf("line %d: these may be the numbers of a blank card: head the column of points with Points", scored[0].line)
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
		mayBePlayers := column > 0 && !t.heads(column, label.Notes, label.Figures, label.Title) && t.all(column, t.holds.canHold)
		if t.isHeaded && isBlank && mayBePlayers && (len(t.scored(column)) > 0 || len(scored) > 2) {
			return fmt.Errorf("line %d: the points may be those under %s or %s: %s",
				t.header.line, typed.Quote(t.header.at(t.points)), typed.Quote(title), keepOne)
		}
	}
	return nil
}

// entry reads a row with a name. Each number in it is its points, or has a reason not to be.
func (t *table) entry(r row) (Entry, error) {
	e := Entry{r.line, r.at(0), r.at(t.points)}
	isHeading := r.kind().IsSum() && !r.has(hasNumber) && !r.has(isPoints)
	if isHeading || isBoxName(e.Value) || description().MatchString(e.Value) && !t.hidesPoints(r, t.points) {
		e.Value = ""
	}
	for i, cell := range r.cells {
		switch column := i - r.name; {
		case column == 0 || column == t.points || t.isAside(r, column):
		case isPoints(cell) && (isPoints(e.Value) || !t.mayShift(r, column)):
			return e, fmt.Errorf("line %d: %s has points in a second column: %s", r.line, typed.Quote(e.Name), keepOne)
		case isPoints(cell) && r.kind().IsSum() && e.Value != "" && column > t.points:
			e.Name, e.Value = e.Value, cell // an unknown name in a section, as in "Upper,Fuors,4"
		case isPoints(cell) && !hasNumber(e.Value), e.Value == "" && t.hidesPoints(r, column):
			e.Value = cell
		}
	}
	return e, nil
}

// isAside reports whether a cell outside the column of points has a reason to hold a number.
func (t *table) isAside(r row, column int) bool {
	cell, title := r.at(column), t.header.at(column)
	isIndented := slices.ContainsFunc(t.boxes, func(other row) bool { return other.name != t.header.name })
	isInLine := r.name == t.header.name && len(r.cells) <= len(t.header.cells) || isPoints(r.at(t.points))
	switch {
	case t.heads(column, label.Notes):
		return !isPoints(cell) || isPoints(r.at(t.points)) || t.isHowToScore(r, column, cell)
	case t.heads(column, label.Figures), t.isHeaded && title != "":
		return isInLine || t.countsRows(column)
	case column > 0 || isIndented || !isPoints(cell) || r.name+column != r.find(isPoints):
		return false
	case t.countsRows(column), t.heads(column, label.Title) && t.heads(0, label.Title):
		return true
	}
	// Other numbers before the names are labels if they rise from row to row, or are no card's points.
	scored := t.scored(column)
	byNumber := func(a, b row) int { return toNumber(a.at(column)) - toNumber(b.at(column)) }
	isRising := len(scored) == len(t.boxes) && slices.IsSortedFunc(scored, byNumber)
	isPlayers := isWords(title) && !t.heads(column, label.Title)
	return !isPlayers && (isRising || !t.all(column, t.holds.canHold))
}

// isHowToScore reports whether a number is a printed one, between a name and the place for its points.
func (t *table) isHowToScore(r row, column int, value string) bool {
	isInPlace := t.points < 0 && r.kind().IsBox() || 0 < column && column < t.points
	return isInPlace && t.holds.isPrinted(r.at(0), value)
}

// hidesPoints reports whether words could be a box's points, as in "24 ✓" or "got 24", and not "Score 25".
func (t *table) hidesPoints(r row, column int) bool {
	m := numberInWords().FindStringSubmatch(withoutTitles(r.at(column)))
	if m == nil || t.isHowToScore(r, column, m[1]) {
		return false
	}
	return !description().MatchString(r.at(column)) || !t.holds.isPrinted(r.at(0), m[1])
}

// mayShift reports whether a row's one number may be out of its column, since the row has another form than others.
func (t *table) mayShift(r row, column int) bool {
	titles := t.header.cells[min(t.header.name+1, len(t.header.cells)):]
	rivals := only(titles, func(title string) bool {
		return title != "" && title != t.header.at(0) && !mentions(title, label.Notes)
	})
	isLikeThis := func(other row) bool { return other.name == r.name && len(other.cells) == len(r.cells) }
	switch {
	case r.kind().IsSum():
		return true
	case column < 0, len(slices.Compact(rivals)) > 1, slices.ContainsFunc(t.scored(t.points), isLikeThis):
		return false
	}
	return r.at(t.points) != "" || r.name+t.points >= len(r.cells) || strings.Contains(r.text, "\t")
}
