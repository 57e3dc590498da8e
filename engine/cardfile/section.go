package cardfile

// This file reads the rows under one column of names.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A section is the columns of a sheet that belong to one column of names. Most sheets have only one.
type section struct {
	*sheet
	start, end    int // its first column, and the one after its last
	names, points int
}

const keepOne = "keep the points of one player and one game"

// entries returns the section's names and points, from the top down.
func (s section) entries() (entries []notation.Entry, err error) {
	if s.points, err = s.columnOfPoints(); err != nil {
		return nil, err
	}
	var above engine.BoxSet
	for _, r := range s.body {
		if r.typed && s.start > 0 {
			continue
		}
		e, err := s.entry(r)
		if err != nil {
			return nil, err
		}
		if e.Name == "" {
			continue
		}
		if b, ok := boxIn(e.Name); ok {
			above |= 1 << b
		}
		if kindOf(e.Name) == label.Total && above != 0 && above&^engine.UpperBoxes == 0 {
			e.Name = "Subtotal" // below upper boxes alone, it may add up just those
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// columnOfPoints returns the column under the one heading that means points or, with no header, beside the names.
func (s section) columnOfPoints() (int, error) {
	if !s.isHeaded() {
		return s.besideNames(), nil
	}
	var headed []int
	allGames := true
	for column := s.start; column < min(s.end, len(s.header.cells)); column++ {
		switch heading := s.header.cells[column]; {
		case heading == "" || column == s.names:
		case headingOf(heading) == label.Unknown:
			return 0, refuseHeading(s.header, heading)
		case headingOf(heading) == label.Points:
			headed = append(headed, column)
			allGames = allGames && isGameHeading(heading)
		}
	}
	switch {
	case len(headed) == 0 && s.header.at(s.names+1) != "" && s.names+1 < s.end:
		return 0, refuseHeading(s.header, s.header.at(s.names+1))
	case len(headed) == 0:
		return s.names + 1, nil
	case len(headed) > 1 && !allGames:
		return 0, s.header.refuse("the points may be those under %s or %s: %s",
			typed.Quote(s.header.at(headed[0])), typed.Quote(s.header.at(headed[1])), keepOne)
	}
	// A printed card has room for several games, of which only one may be filled in.
	return headed[max(slices.IndexFunc(headed, func(column int) bool { return len(s.under(column)) > 0 }), 0)], nil
}

// besideNames returns the column after the names. It returns the one before them if only that one is
// filled, unless its numbers may count the rows.
func (s section) besideNames() int {
	if s.names > s.start && (s.names+1 == s.end || len(s.under(s.names+1)) == 0) {
		for i, cell := range s.under(s.names - 1) {
			if isPoints(cell) && cell != strconv.Itoa(i+1) {
				return s.names - 1
			}
		}
	}
	return s.names + 1
}

// under returns the filled cells of a column.
func (s section) under(column int) (cells []string) {
	for _, r := range s.body {
		if r.at(column) != "" && !r.typed {
			cells = append(cells, r.at(column))
		}
	}
	return cells
}

// entry reads the section's part of a row. The entry has no name if that part is empty, or a section's heading.
func (s section) entry(r row) (notation.Entry, error) {
	name, points := r.at(0), r.at(1)
	if !r.typed {
		if strings.Contains(s.header.text, "\t\t") && s.header.at(s.names+1) == "" && r.width != s.header.width {
			return notation.Entry{}, r.refuse("the tabs may only line the cells up: put exactly one tab between two cells")
		}
		name, points = r.at(s.names), ""
		if s.points < s.end {
			points = r.at(s.points)
		}
		for column := s.start; column < min(s.end, len(r.cells)); column++ {
			switch cell := r.cells[column]; {
			case cell == "" || column == s.names || column == s.points:
			case column < s.names && isSectionName(cell):
			case !s.isName(name):
				return notation.Entry{}, refuseLine(r, cmp.Or(name, cell))
			case kindOf(name).IsSum() && points == "" && s.header.at(column) == "" && column > s.points:
				points = cell // a total may stand further out
			default:
				if err := s.checkAside(r, column); err != nil {
					return notation.Entry{}, err
				}
			}
		}
	}
	if name == "" && points == "" {
		return notation.Entry{}, nil
	}
	return s.newEntry(r, name, points)
}

func (s section) isName(cell string) bool { return isName(cell) && (s.hasFaces || hasLetter(cell)) }

func (s section) newEntry(r row, cell, points string) (notation.Entry, error) {
	name, remark := cutName(cell)
	value, isValue := pointsIn(points)
	if kindOf(cell) == label.Open {
		value, isValue = withoutSigns.Replace(strings.ReplaceAll(points, ",", "+")), true
	}
	// Without a place for the points, the number in "3" or "Full House (25)" may be the points.
	mayHoldPoints := r.width == 1 && !strings.HasSuffix(cell, ":") && (remark != "" || !hasLetter(name))
	isInTable := !strings.HasPrefix(remark, "=") || s.isHeaded()
	switch {
	case !isName(cell), !r.typed && !s.isName(cell), mayHoldPoints, !isInTable, saysFilled(remark), !isPrinted(s.rules, name, remark):
		return notation.Entry{}, refuseLine(r, cell)
	case !isValue:
		return notation.Entry{}, notation.Entry{Line: r.line, Name: name, Value: points}.
			Refuse("points are a whole number, such as 0 or 12, or nothing for an open box")
	}
	return notation.Entry{Line: r.line, Name: name, Value: value}, nil
}

// checkAside refuses a cell outside the columns of names and points, unless its heading says what it is.
func (s section) checkAside(r row, column int) error {
	cell, heading := r.cells[column], s.header.at(column)
	kind := headingOf(heading)
	isOpen := r.at(s.points) == ""
	// In a short row, or with a tab too many, the points may have slipped under another heading.
	hasSlipped := r.width <= s.points && column > s.names || kind == label.Notes && column > s.points
	switch {
	case s.isHeaded() && heading == "" && column == 0 && isPoints(cell) && s.points > s.names:
		return nil // the numbers of the rows
	case isPoints(cell) && (heading == "" || kind == label.Points || isOpen && hasSlipped && !hasLetter(cell)):
		return r.refuse(`%s has a number outside the column of points: %s, in a column headed "Points"`, typed.Quote(r.at(s.names)), keepOne)
	case heading == "" || kind == label.Points:
		return r.refuse(`%s is neither a box nor its points: remove it, or give the table a header such as "Box,Points,Notes"`, typed.Quote(cell))
	case kind == label.Player && !strings.EqualFold(cell, s.under(column)[0]):
		return r.refuse("this row is of another %s: %s", typed.Quote(heading), keepOne)
	case kind == label.Notes && isOpen && !kindOf(r.at(s.names)).IsSum() && (saysFilled(cell) || hasSlipped && s.mayBePoints(r, cell)):
		return r.refuse("%s has no points, but its note says %s: move the points to their column, or write 0 there if it was crossed out", typed.Quote(r.at(s.names)), typed.Quote(cell))
	}
	return nil
}

// mayBePoints reports whether a note could be a row's points, as "(16)" and "got 16" could, but not "Score 25".
func (s section) mayBePoints(r row, note string) bool {
	isHowToScore := hasLetter(note) && isPrinted(s.rules, r.at(s.names), note)
	return len(strings.Fields(note)) <= 2 && hasLooseNumber(note) && !isHowToScore
}
