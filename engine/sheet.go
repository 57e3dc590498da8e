package engine

import (
	"fmt"
	"slices"
	"strings"
)

// The forms of a sheet's cells.
var (
	pointsForm   = pattern(`^(?:[-+]?\d[\d.]*|[xX-])$`)
	smallValue   = pattern(`^(?:\d{1,3}(?:\.0+)?|[xX])$`)
	decimalComma = pattern(`([;\t"]\s*\d+),(0+\s*(?:[;\t"]|$))`)
	howToScore   = pattern(`(?i)^(score|sum|add|count|total|all|any|open|offen)\b|^\pL.* .* `)
	titleWords   = pattern(`^(game|player|name|date|round|page|sheet|card|scorecard|yahtzeesco|yahtzeegame|spiel|datum|runde)`)
)

// sheetEntries finds the entries in the lines of a card file, and passes over its title, header and notes.
// A row that carries points is never passed over in silence.
func sheetEntries(lines []string) (entries []entry, err error) {
	var unknown error // the first row that was passed over
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "#")
		cells := splitCells(line)
		if len(cells) == 0 || fold(line) == "empty" || len(entries) > mostEntries {
			continue
		}
		if list := listEntries(line, i+1); isList(list) {
			entries = append(entries, list...)
			continue
		}
		if len(entries) == 0 && isBoxHeader(cells) {
			return columnEntries(lines[i:], i+1)
		}
		for _, row := range sideBySide(cells) {
			e, err := rowEntry(row, i+1)
			switch {
			case err != nil:
				return nil, err
			case len(entries) == 0 && namesTheGame(e) && !strings.Contains(line, "="):
			case isName(e.name) || isMisnamed(e, len(entries) > 0 || i > mostEntries):
				entries = append(entries, e)
			case unknown == nil:
				unknown = fmt.Errorf("line %d: %s names no box, and nor does any other line", i+1, quote(line))
			}
		}
	}
	if len(entries) == 0 && unknown != nil {
		return nil, unknown
	}
	return entries, nil
}

// namesTheGame reports whether a row is "Yahtzee" without points, as a title or a header's corner is.
func namesTheGame(e entry) bool {
	b, isBox := boxByName[fold(e.name)]
	return isBox && b == Yahtzee && !pointsForm().MatchString(e.value)
}

// isList reports whether a line holds entries in the form of ParseCard, and not one row of a table.
func isList(list []entry) bool {
	named := 0
	for _, e := range list {
		named += when(e.value != noValue && e.value != "" && isName(e.name), 1)
	}
	return named >= 2
}

// splitCells returns a row's cells that are not empty.
func splitCells(line string) []string {
	return slices.DeleteFunc(splitColumns(line), func(cell string) bool { return cell == "" })
}

// splitColumns splits a row at any separator outside quotes. Quotes around the whole row do not count.
func splitColumns(line string) (cells []string) {
	line = decimalComma().ReplaceAllString(line, "$1.$2")
	from, quoted := 0, strings.Count(line, `"`) == 2 && strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`)
	for at, r := range line {
		if r == '"' {
			quoted = !quoted
		} else if !quoted && strings.ContainsRune("=:,;\t|", r) {
			cells, from = append(cells, trimCell(line[from:at])), at+1
		}
	}
	return append(cells, trimCell(line[from:]))
}

// sideBySide splits a row at each cell that names another box. That parts sections that stand next to
// each other, and drops a row's number or section from its front.
func sideBySide(cells []string) (rows [][]string) {
	if rowKinds[fold(cells[0])] == openRow {
		return [][]string{cells}
	}
	if len(cells) > 1 && !isBoxWord(cells[0]) && isBoxWord(cells[1]) {
		cells = cells[1:]
	}
	from := 0
	for at, cell := range cells {
		if at > 0 && isBoxWord(cell) && (!isBoxWord(cells[from]) || boxByName[fold(cell)] != boxByName[fold(cells[from])]) {
			rows, from = append(rows, cells[from:at]), at
		}
	}
	return append(rows, cells[from:])
}

// rowEntry reads a name, and the one cell after it that holds points.
func rowEntry(cells []string, line int) (entry, error) {
	e, last := entry{line: line, name: cells[0]}, cells[len(cells)-1]
	if m := spacedValue().FindStringSubmatch(e.name); m != nil && len(cells) == 1 {
		e.name, e.value = m[1], m[2]
	}
	points := slices.DeleteFunc(slices.Clone(cells[1:]), func(cell string) bool { return !pointsForm().MatchString(cell) })
	switch {
	case rowKinds[fold(e.name)] == openRow:
		e.value = strings.Join(cells[1:], "+")
	case len(points) > 1 && isName(e.name):
		return e, fmt.Errorf("line %d: %s has %d columns of points: keep those of one player and one game", line, quote(e.name), len(points))
	case len(points) > 0:
		e.value = points[0]
	case len(cells) > 1 && isBoxWord(e.name) && !isBoxWord(last) && !howToScore().MatchString(last):
		e.value = last // which is no note on how to score, and so is refused as points
	}
	return e, nil
}

// isMisnamed reports whether a row with an unknown name carries points.
func isMisnamed(e entry, amongBoxes bool) bool {
	if !smallValue().MatchString(e.value) || titleWords().MatchString(fold(e.name)) {
		return false
	}
	if amongBoxes || !strings.Contains(e.name, " ") {
		return true
	}
	_, distance := nearest(fold(e.name))
	return distance <= 3
}

// isBoxHeader reports whether a row names boxes side by side, with their points in the row below.
func isBoxHeader(cells []string) bool {
	var boxes BoxSet
	for _, cell := range cells {
		if isBoxWord(cell) {
			boxes |= 1 << boxByName[fold(cell)]
		}
	}
	isSections := boxes.Len() == 2 && boxes.Has(Ones) && boxes.Has(ThreeKind) // the top row of a printed card
	return boxes.Len() >= 2 && !isSections && rowKinds[fold(cells[0])] != openRow && !slices.ContainsFunc(cells, pointsForm().MatchString)
}

func columnEntries(lines []string, firstLine int) (entries []entry, err error) {
	names := splitColumns(lines[0])
	for i, line := range lines[1:] {
		if line, _, _ = strings.Cut(line, "#"); fold(line) == "" {
			continue
		}
		if entries != nil {
			return nil, fmt.Errorf("line %d: a second row of points: keep that of one player and one game", firstLine+i+1)
		}
		values := splitColumns(line)
		for column, value := range values[:min(len(values), len(names), mostEntries)] {
			if e := (entry{firstLine + i + 1, names[column], value}); isName(e.name) || e.name != "" && isMisnamed(e, true) {
				entries = append(entries, e)
			}
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("line %d names boxes, but no row of points follows", firstLine)
	}
	return entries, nil
}

// isBoxWord reports whether a cell names a box and cannot be taken for points.
func isBoxWord(cell string) bool {
	_, isBox := boxByName[fold(cell)]
	return isBox && !pointsForm().MatchString(cell)
}
