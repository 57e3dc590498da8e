package sheet

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// The forms of a sheet's cells.
var (
	pointsForm   = typed.Pattern(`^(?:[-+]?\d[\d.]*(?:[eE]\+?\d+)?|[xX-])$`)
	yearForm     = typed.Pattern(`^(19|20)\d\d$`)
	howToScore   = typed.Pattern(`(?i)^(score|sum|add|count|total|all|any|open|offen)\b|^\pL.* .* `)
	pointsHeader = typed.Pattern(`^(points?|pts|scores?|value|result|punkte|wert)$`)
	titleWords   = typed.Pattern(`^(game|player|name|date|round|page|sheet|card|scorecard|box|categor|yahtzee(sco|game)|spiel|datum|runde)`)
)

// A sheet is a card file as rows of cells. Which cell has a row's points is settled once all are read.
type sheet struct {
	rows   []row
	header []string // the cells of a line above the boxes that names a column of points
}

// A row is a name and the cells that belong to it.
type row struct {
	Entry
	cells []string // none if the entry has its value already
	at    int      // where the name stands among them
}

// Read finds the entries in a card file, and passes over its title, header and notes.
// A row that carries points is never passed over in silence.
func Read(text string) ([]Entry, error) {
	lines := tidyLines(typed.Plain(text))
	var s sheet
	var unknown error // the first line that was passed over
	for i, line := range lines {
		if text := typed.Fold(line); text == "" || text == "empty" || len(s.rows) > MostEntries {
			continue
		}
		cells, before := splitColumns(line), len(s.rows)
		switch list := listEntries(line, i+1); {
		case isList(list):
			for _, e := range list {
				s.rows = append(s.rows, row{Entry: e})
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
			unknown = fmt.Errorf("line %d: %s names no box, and nor does any other line", i+1, typed.Quote(line))
		}
	}
	if len(s.rows) == 0 && s.header == nil && unknown != nil {
		return nil, unknown
	}
	return s.entries()
}

// isList reports whether a line holds entries in the form of ParseCard, and not one row of a table.
func isList(list []Entry) bool {
	named := 0
	for _, e := range list {
		if e.Value != noValue && e.Value != "" && isName(e.Name) {
			named++
		}
	}
	return named >= 2
}

func isPoints(cell string) bool       { return pointsForm().MatchString(cell) }
func isPointsHeader(cell string) bool { return pointsHeader().MatchString(typed.Fold(cell)) }

// isBoxWord reports whether a cell names a box and cannot be taken for points.
func isBoxWord(cell string) bool {
	_, isBox := label.Box(cell)
	return isBox && !isPoints(cell)
}

// isHeading reports whether a line has no points, and names no box but perhaps the game's own.
func isHeading(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return isPoints(cell) || spacedValue().MatchString(cell) && !titleWords().MatchString(typed.Fold(cell)) ||
			isBoxWord(cell) && boxOf(cell) != boxOf("yahtzee") || label.KindOf(cell) == label.Open
	})
}

// add finds the rows in a line. There are several if sections stand side by side.
func (s *sheet) add(cells []string, line int) {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if len(filled) == 0 {
		return
	}
	if label.KindOf(filled[0]) == label.Open {
		s.rows = append(s.rows, row{Entry: Entry{line, filled[0], strings.Join(filled[1:], "+")}})
		return
	}
	if m := spacedValue().FindStringSubmatch(filled[0]); m != nil && len(filled) == 1 {
		if len(s.rows) == 0 && line < MostEntries && isTitle(m[1], m[2]) {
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
			s.rows = append(s.rows, row{Entry: Entry{line, "", filled[0]}})
			return
		}
	}
	if name := cells[at]; !isName(name) && !isMisnamed(name, cells) {
		return
	}
	for next := at + 1; next < len(cells); next++ {
		if isBoxWord(cells[next]) && boxOf(cells[next]) != boxOf(cells[at]) {
			s.rows = append(s.rows, row{Entry{Line: line, Name: cells[at]}, cells[:next], at})
			cells, at, next = cells[next:], 0, 0
		}
	}
	s.rows = append(s.rows, row{Entry{Line: line, Name: cells[at]}, cells, at})
}

// isTitle reports whether words and a number above the boxes are a title: the number is a year, or the
// words are a phrase that is not close to any box's name.
func isTitle(words, number string) bool {
	_, distance := label.Nearest(words)
	return yearForm().MatchString(number) || strings.Contains(words, " ") && !isName(words) && distance > 3
}

// isMisnamed reports whether cells with an unknown name carry points, and so must be refused.
func isMisnamed(name string, cells []string) bool {
	return !titleWords().MatchString(typed.Fold(name)) && slices.ContainsFunc(cells, func(cell string) bool {
		whole, _, _ := strings.Cut(strings.ReplaceAll(cell, "E", "."), ".")
		return isPoints(cell) && len(whole) <= 3 && cell != "-" && strings.Count(cell, ".") <= 1
	})
}

// pointsColumn returns how far from the names the points stand, and whether they must stand just there.
func (s *sheet) pointsColumn() (offset int, fixed bool) {
	boxes := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return r.cells == nil || !isBoxWord(r.Name) })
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
		if !isName(r.Name) {
			continue
		}
		for _, column := range r.pointsAt() {
			// A total often stands apart, so only boxes are held against other rows.
			key := shape{r.at, len(r.cells), 0}
			if label.KindOf(r.Name) != 0 {
				key.line = r.Line
			}
			if first, ok := used[key]; ok && first != column {
				return fmt.Errorf("line %d: %s has points in a second column: keep those of one player and one game", r.Line, typed.Quote(r.Name))
			}
			used[key] = column
		}
	}
	return nil
}

func (s *sheet) entries() (entries []Entry, err error) {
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
				r.Value = r.cells[points[0]]
			case column >= 0 && column < len(r.cells) && !howToScore().MatchString(r.cells[column]) && !isBoxWord(r.cells[column]):
				r.Value = r.cells[column] // which, if it is neither points nor empty, is refused
			}
		}
		entries = append(entries, r.Entry)
	}
	return entries, nil
}

// isBoxHeader reports whether a line names boxes side by side, with their points in the line below.
func isBoxHeader(cells []string) bool {
	var boxes uint
	for _, cell := range cells {
		if isBoxWord(cell) {
			boxes |= 1 << boxOf(cell)
		}
	}
	isSections := boxes == 1<<boxOf("ones")|1<<boxOf("three-kind") // the top row of a printed card
	return bits.OnesCount(boxes) >= 2 && !isSections && label.KindOf(cells[0]) != label.Open && !slices.ContainsFunc(cells, isPoints)
}

func columnEntries(lines []string, firstLine int) (entries []Entry, err error) {
	names := splitColumns(lines[0])
	for i, line := range lines[1:] {
		if typed.Fold(line) == "" {
			continue
		}
		if entries != nil {
			return nil, fmt.Errorf("line %d: a second row of points: keep that of one player and one game", firstLine+i+1)
		}
		values := splitColumns(line)
		for column, value := range values[:min(len(values), len(names), MostEntries)] {
			if e := (Entry{firstLine + i + 1, names[column], value}); isName(e.Name) || e.Name != "" && isMisnamed(e.Name, []string{value}) {
				entries = append(entries, e)
			}
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("line %d names boxes, but no row of points follows", firstLine)
	}
	return entries, nil
}

func boxOf(name string) int {
	box, _ := label.Box(name)
	return box
}
