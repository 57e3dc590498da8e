package cardfile

// This file reads the rows under one column of names.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A section is one column of names and the columns that belong to it. Most tables have one section, but some put the upper
// and the lower boxes side by side.
type section struct {
	rules         engine.Rules
	header        row // has no cells if the table has no header
	body          []row
	names, points int  // the indices of these two columns
	hasFaces      bool // whether "1" to "6" count as names; true if no upper box is named in words
}

const keepOne = "keep the points of one player and one game"

// sectionsOf returns the table, or its two halves if it has a second column of names.
func sectionsOf(rules engine.Rules, header row, body []row) []section {
	left := section{rules: rules, header: header, body: body, hasFaces: !slices.ContainsFunc(body, row.namesUpperInWords)}
	left.names = max(left.findNames(0), 0)
	second := left.findNames(left.names + 2)
	if second < 0 {
		return []section{left}
	}
	right := section{rules: rules, body: make([]row, len(body)), hasFaces: left.hasFaces}
	left.header, right.header = header.cutAt(second)
	for i, r := range body {
		left.body[i], right.body[i] = r.cutAt(second)
	}
	return []section{left, right}
}

func (r row) namesUpperInWords() bool {
	return r.has(isUpperInWords) || slices.ContainsFunc(r.typed, func(e notation.Entry) bool { return isUpperInWords(e.Name) })
}

// findNames returns the first column of names at or after from, or -1. Such a column has a heading like "Box", or names a
// box.
func (s section) findNames(from int) int {
	end := max(widest(s.body), len(s.header.cells))
	for column := from; column < end; column++ {
		heading := s.header.at(column)
		if headsBoxes(heading) || slices.ContainsFunc(s.under(column), isBoxInWords) && headingOf(heading) != label.Notes {
			return column
		}
	}
	return -1
}

func (s section) isHeaded() bool { return s.header.line > 0 }

// under returns the filled cells of a column.
func (s section) under(column int) (cells []string) {
	for _, r := range s.body {
		if r.at(column) != "" {
			cells = append(cells, r.at(column))
		}
	}
	return cells
}

// entries returns the section's names and points, from the top down.
func (s section) entries() (entries []notation.Entry, err error) {
	if s.points, err = s.findPoints(); err != nil {
		return nil, err
	}
	for _, r := range s.body {
		written, err := s.written(r)
		if err != nil {
			return nil, err
		}
		for _, e := range written {
			if e, err = s.understand(r, e); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// findPoints returns the column of the player's points: the one with a heading such as "Points" or, if there is no such
// heading, the one to the right of the names.
func (s section) findPoints() (int, error) {
	var headed []int
	allGames := true
	for column, heading := range s.header.cells {
		switch {
		case heading == "" || column == s.names:
		case headingOf(heading) == label.Unknown:
			return 0, s.header.refuseHeading(heading)
		case headsPoints(heading):
			headed = append(headed, column)
			allGames = allGames && isGameHeading(heading) && column > s.names
		}
	}
	switch {
	case len(headed) == 0 && s.header.at(s.names+1) != "":
		return 0, s.header.refuseHeading(s.header.at(s.names + 1))
	case len(headed) == 0:
		return s.names + 1, nil
	case len(headed) > 1 && !allGames:
		return 0, s.header.refuse("the points may be those under %s or %s: %s",
			typed.Quote(s.header.at(headed[0])), typed.Quote(s.header.at(headed[1])), keepOne)
	}
	// A printed card has room for several games, of which only one may be filled in.
	return headed[max(slices.IndexFunc(headed, func(column int) bool { return len(s.under(column)) > 0 }), 0)], nil
}

// written returns a row's names and points exactly as they are written. It refuses the row if any other cell might matter.
func (s section) written(r row) ([]notation.Entry, error) {
	if len(r.cells) == 0 {
		return r.typed, nil
	}
	if strings.Contains(s.header.text, "\t\t") && s.header.at(s.names+1) == "" && r.width != s.header.width {
		return nil, r.refuse("it is unclear whether repeated tabs are empty cells or only spacing: put exactly one tab between two cells")
	}
	name, points := r.at(s.names), r.at(s.points)
	isKnown := isName(name) && (s.hasFaces || hasLetter(name))
	for column, cell := range r.cells {
		switch {
		case cell == "", column < s.names && isSectionName(cell):
		case !isKnown:
			return nil, r.refuseName(cmp.Or(name, cell))
		case column == s.names || column == s.points:
		case kindOf(name).IsSum() && points == "" && s.header.at(column) == "" && column > s.points:
			points = cell // printed cards often put totals further to the right
		default:
			if err := s.checkAside(r, column); err != nil {
				return nil, err
			}
		}
	}
	if name == "" {
		return nil, nil // a section's heading
	}
	return []notation.Entry{{Name: name, Value: points}}, nil
}

// understand strips an entry of any bullet, remark and unit, so that "- Fours (4): 16 pts" becomes Fours and 16. It refuses
// the entry if the stripped text could change its meaning.
func (s section) understand(r row, e notation.Entry) (notation.Entry, error) {
	name, remark := cutName(e.Name)
	value, isValue := pointsIn(e.Value)
	// If the row has no cell for points, the number in "3", "Full House (25)" or "Aces = 1" might be the points.
	standsAlone := r.width == 1 && !strings.HasSuffix(e.Name, ":") && (remark != "" || !hasLetter(name))
	mayHoldPoints := standsAlone || strings.HasPrefix(remark, "=") && !s.isHeaded()
	e.Line, e.Name = r.line, name
	switch {
	case !isName(name), mayHoldPoints, saysFilled(remark), !isPrinted(s.rules, name, remark):
		return e, r.refuseName(name)
	case kindOf(name) == label.Open:
		value = strings.ReplaceAll(e.Value, ",", "+")
	case !isValue:
		return e, e.Refuse("points are a whole number, such as 0 or 12, or nothing for an open box")
	}
	e.Value = value
	return e, nil
}

// checkAside checks a cell outside the columns of names and points. It refuses the cell unless its heading shows that it is
// safe to ignore.
func (s section) checkAside(r row, column int) error {
	name, cell, heading := r.at(s.names), r.cells[column], s.header.at(column)
	kind := headingOf(heading)
	isOpen := r.at(s.points) == ""
	// In a short row, or with a tab too many, the points may have slipped under another heading.
	hasSlipped := isOpen && (r.width <= s.points && column > s.names || kind == label.Notes && column > s.points)
	switch {
	case s.isHeaded() && heading == "" && column == 0 && isPoints(cell) && s.points > s.names:
		return nil // the first column numbers the rows
	case isPoints(cell) && (heading == "" || kind == label.Points || hasSlipped && !hasLetter(cell)):
		return r.refuse(`%s has a number outside the column of points: %s, in a column headed "Points"`, typed.Quote(name), keepOne)
	case heading == "" || kind == label.Points:
		return r.refuse(`%s is neither a box nor its points: remove it, or give the table a header such as "Box,Points,Notes"`, typed.Quote(cell))
	case kind == label.Player && !strings.EqualFold(cell, s.under(column)[0]):
		return r.refuse("this row belongs to another %s: %s", typed.Quote(heading), keepOne)
	case kind == label.Notes && isOpen && !kindOf(name).IsSum() && (saysFilled(cell) || hasSlipped && s.mayBePoints(name, cell)):
		return r.refuse("%s has no points, but its note says %s: move the points to their column, or write 0 there if it was crossed out", typed.Quote(name), typed.Quote(cell))
	}
	return nil
}

// mayBePoints reports whether a note could be a box's points, as "(16)" and "got 16" could, but not "Score 25".
func (s section) mayBePoints(name, note string) bool {
	isHowToScore := hasLetter(note) && isPrinted(s.rules, name, note)
	return len(strings.Fields(note)) <= 2 && hasLooseNumber(note) && !isHowToScore
}
