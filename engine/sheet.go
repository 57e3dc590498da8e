package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The forms of a sheet's cells.
var (
	pointsForm   = pattern(`^(?:[-+]?\d[\d.]*(?:[eE]\+?\d+)?|[xX-])$`)
	yearForm     = pattern(`^(19|20)\d\d$`)
	howToScore   = pattern(`(?i)^(score|sum|add|count|total|all|any|open|offen)\b|^\pL.* .* `)
	pointsHeader = pattern(`^(points?|pts|scores?|value|result|punkte|wert)$`)
	titleWords   = pattern(`^(game|player|name|date|round|page|sheet|card|scorecard|box|categor|yahtzee(sco|game)|spiel|datum|runde)`)
)

// A sheet is a card file as rows of cells. Which cell has a row's points is settled once all are read.
type sheet struct {
	rows   []row
	header []string // the cells of a line above the boxes that names a column of points
}

// A row is a name and the cells that belong to it.
type row struct {
	entry
	cells []string // none if the entry has its value already
	at    int      // where the name stands among them
}

// sheetEntries finds the entries in the lines of a card file, and passes over its title, header and notes.
// A row that carries points is never passed over in silence.
func sheetEntries(lines []string) ([]entry, error) {
	var s sheet
	var unknown error // the first line that was passed over
	for i, line := range lines {
		if text := fold(line); text == "" || text == "empty" || len(s.rows) > mostEntries {
			continue
		}
		cells, before := splitColumns(line), len(s.rows)
		switch list := listEntries(line, i+1); {
		case isList(list):
			for _, e := range list {
				s.rows = append(s.rows, row{entry: e})
			}
		case before == 0 && isBoxHeader(cells):
			return columnEntries(lines[i:], i+1)
		case before == 0 && !strings.Contains(line, "=") && isHeading(cells):
			if slices.ContainsFunc(cells, isPointsHeader) {
				s.header = cells
			}
		default:
			s.add(cells, i+1)
		}
		if len(s.rows) == 0 && unknown == nil {
			unknown = fmt.Errorf("line %d: %s names no box, and nor does any other line", i+1, quote(line))
		}
	}
	if len(s.rows) == 0 && s.header == nil && unknown != nil {
		return nil, unknown
	}
	return s.entries()
}

// isList reports whether a line holds entries in the form of ParseCard, and not one row of a table.
func isList(list []entry) bool {
	named := 0
	for _, e := range list {
		named += when(e.value != noValue && e.value != "" && isName(e.name), 1)
	}
	return named >= 2
}

func isPoints(cell string) bool       { return pointsForm().MatchString(cell) }
func isPointsHeader(cell string) bool { return pointsHeader().MatchString(fold(cell)) }

// isBoxWord reports whether a cell names a box and cannot be taken for points.
func isBoxWord(cell string) bool {
	_, isBox := boxByName[fold(cell)]
	return isBox && !isPoints(cell)
}

// isHeading reports whether a line has no points, and names no box but perhaps the game's own.
func isHeading(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return isPoints(cell) || spacedValue().MatchString(cell) && !titleWords().MatchString(fold(cell)) ||
			isBoxWord(cell) && boxByName[fold(cell)] != Yahtzee || kindOf(cell) == openRow
	})
}

// add finds the rows in a line. There are several if sections stand side by side.
func (s *sheet) add(cells []string, line int) {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if len(filled) == 0 {
		return
	}
	if kindOf(filled[0]) == openRow {
		s.rows = append(s.rows, row{entry: entry{line, filled[0], strings.Join(filled[1:], "+")}})
		return
	}
	if m := spacedValue().FindStringSubmatch(filled[0]); m != nil && len(filled) == 1 {
		if len(s.rows) == 0 && line < mostEntries && isTitle(m[1], m[2]) {
			return
		}
		cells, filled = m[1:], m[1:]
	}
	// The name is a box's if there is one, or else the first word, or else a face.
	at := slices.IndexFunc(cells, isBoxWord)
	if at < 0 {
		at = slices.IndexFunc(cells, func(cell string) bool { return cell != "" && !isPoints(cell) })
	}
	if at < 0 {
		if at = slices.Index(cells, filled[0]); len(filled) == 1 && at == len(cells)-1 {
			s.rows = append(s.rows, row{entry: entry{line, "", filled[0]}})
			return
		}
	}
	if name := cells[at]; !isName(name) && !isMisnamed(name, cells) {
		return
	}
	for next := at + 1; next < len(cells); next++ {
		if isBoxWord(cells[next]) && boxByName[fold(cells[next])] != boxByName[fold(cells[at])] {
			s.rows = append(s.rows, row{entry{line: line, name: cells[at]}, cells[:next], at})
			cells, at, next = cells[next:], 0, 0
		}
	}
	s.rows = append(s.rows, row{entry{line: line, name: cells[at]}, cells, at})
}

// isTitle reports whether words and a number above the boxes are a title: the number is a year, or the
// words are a phrase that is not close to any box's name.
func isTitle(words, number string) bool {
	_, distance := nearest(fold(words))
	return yearForm().MatchString(number) || strings.Contains(words, " ") && !isName(words) && distance > 3
}

// isMisnamed reports whether cells with an unknown name carry points, and so must be refused.
func isMisnamed(name string, cells []string) bool {
	return !titleWords().MatchString(fold(name)) && slices.ContainsFunc(cells, func(cell string) bool {
		whole, _, _ := strings.Cut(strings.ReplaceAll(cell, "E", "."), ".")
		return isPoints(cell) && len(whole) <= 3 && cell != "-" && strings.Count(cell, ".") <= 1
	})
}

// pointsColumn returns how far from the names the points stand, and whether they must stand just there.
func (s *sheet) pointsColumn() (offset int, fixed bool) {
	boxes := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return r.cells == nil || !isBoxWord(r.name) })
	if len(boxes) == 0 {
		return 1, false
	}
	if column := slices.IndexFunc(s.header, isPointsHeader); column >= 0 && column != boxes[0].at &&
		!slices.ContainsFunc(s.header[column+1:], isPointsHeader) && !slices.Contains(s.header[:column], "") {
		return column - boxes[0].at, len(s.header) > 2 || column == 0
	}
	for _, r := range boxes {
		if column := slices.IndexFunc(r.cells[r.at:], isPoints); column >= 0 {
			return column, false
		}
	}
	// Numbers before the names are points, unless they count the rows.
	for i, r := range boxes {
		if r.at > 0 && isPoints(r.cells[r.at-1]) && (r.cells[r.at-1] != strconv.Itoa(i+1) || r.at == len(r.cells)-1) {
			return -1, true
		}
	}
	return 1, false
}

// pointsAt returns the columns after the name that hold points.
func (r row) pointsAt() (columns []int) {
	for column := r.at + 1; column < len(r.cells); column++ {
		if isPoints(r.cells[column]) {
			columns = append(columns, column)
		}
	}
	return columns
}

// checkOneColumn refuses the points of several players or games. Only rows of the same shape are held
// against each other, since people line up their points with more or fewer tabs.
func (s *sheet) checkOneColumn() error {
	type shape struct{ at, cells, line int }
	used := map[shape]int{}
	for _, r := range s.rows {
		if !isName(r.name) {
			continue
		}
		for _, column := range r.pointsAt() {
			// A total often stands apart, so only boxes are held against other rows.
			key := shape{r.at, len(r.cells), when(kindOf(r.name) != 0, r.line)}
			if first, ok := used[key]; ok && first != column {
				return fmt.Errorf("line %d: %s has points in a second column: keep those of one player and one game", r.line, quote(r.name))
			}
			used[key] = column
		}
	}
	return nil
}

func (s *sheet) entries() (entries []entry, err error) {
	offset, fixed := s.pointsColumn()
	if !fixed {
		if err := s.checkOneColumn(); err != nil {
			return nil, err
		}
	}
	for _, r := range s.rows {
		if r.cells != nil {
			switch points, column := r.pointsAt(), r.at+offset; {
			case len(points) > 0 && !fixed:
				r.value = r.cells[points[0]]
			case column >= 0 && column < len(r.cells) && !howToScore().MatchString(r.cells[column]) && !isBoxWord(r.cells[column]):
				r.value = r.cells[column] // which, if it is neither points nor empty, is refused
			}
		}
		entries = append(entries, r.entry)
	}
	return entries, nil
}

// isBoxHeader reports whether a line names boxes side by side, with their points in the line below.
func isBoxHeader(cells []string) bool {
	var boxes BoxSet
	for _, cell := range cells {
		if isBoxWord(cell) {
			boxes |= 1 << boxByName[fold(cell)]
		}
	}
	isSections := boxes == 1<<Ones|1<<ThreeKind // the top row of a printed card
	return boxes.Len() >= 2 && !isSections && kindOf(cells[0]) != openRow && !slices.ContainsFunc(cells, isPoints)
}

func columnEntries(lines []string, firstLine int) (entries []entry, err error) {
	names := splitColumns(lines[0])
	for i, line := range lines[1:] {
		if fold(line) == "" {
			continue
		}
		if entries != nil {
			return nil, fmt.Errorf("line %d: a second row of points: keep that of one player and one game", firstLine+i+1)
		}
		values := splitColumns(line)
		for column, value := range values[:min(len(values), len(names), mostEntries)] {
			if e := (entry{firstLine + i + 1, names[column], value}); isName(e.name) || e.name != "" && isMisnamed(e.name, []string{value}) {
				entries = append(entries, e)
			}
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("line %d names boxes, but no row of points follows", firstLine)
	}
	return entries, nil
}
