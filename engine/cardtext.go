package engine

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// An entry is one name and its value from a card's text, before the rules have had their say.
type entry struct {
	line        int // 0 in text of a single line
	name, value string
}

// refuse blames the entry.
func (e entry) refuse(format string, args ...any) error {
	where := strings.Trim(quote(e.name+"="+e.value), `"`)
	if e.line > 0 {
		where = fmt.Sprintf("line %d, %s", e.line, where)
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}

// ParseCard reads a card in full, as in "ones=3,full-house=25,yahtzee=50,yahtzee-bonus=100", or in short,
// as in "open=ls+chance,upper=55,lower=125,yahtzee=50". "empty" and "" are a new card.
// A card that no game can lead to is refused.
func ParseCard(r Rules, text string) (Card, error) {
	return buildCard(r, listEntries(plain(text), 0))
}

// ReadCard reads a card file: either form of [ParseCard], or one box a line as people type it or a
// spreadsheet saves it. Rows for totals and the upper bonus are checked against the boxes.
func ReadCard(r Rules, file io.Reader) (Card, error) {
	text, err := readText(file)
	if err != nil {
		return Card{}, err
	}
	entries, err := sheetEntries(lines(plain(text)))
	if err != nil {
		return Card{}, err
	}
	return buildCard(r, entries)
}

var (
	// listSpace finds where a space alone parts one entry from the next, as in "ones=3 twos=6".
	listSpace = regexp.MustCompile(`([=:]\s*(?:\d+|[xX]))\s+([^\s,;])|([^\s,;=:])\s+((?i:upper|lower|yahtzee|open)\s*[=:])`)
	// spacedValue finds a value that only a space parts from its name, as in "Full House 25".
	spacedValue = regexp.MustCompile(`^(.*\pL\S*|[1-6])\s+(-?[\d.]+|[xX-])$`)
)

// listEntries splits text such as "ones=3,twos=6".
func listEntries(text string, line int) []entry {
	text = listSpace.ReplaceAllString(text, "$1$3,$2$4")
	var entries []entry
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		name, value, paired := splitEntry(part)
		last := len(entries) - 1
		switch {
		case name == "" && value == "", !paired && fold(name) == "empty":
		case !paired && last >= 0 && rowKinds[fold(entries[last].name)] == openRow && len(entries[last].value) < 1000:
			entries[last].value += "+" + name // as in "open=ls,chance"
		case !paired:
			entries = append(entries, entry{line, name, noValue})
		default:
			entries = append(entries, entry{line, name, value})
		}
	}
	return entries
}

// noValue stands for the value of a name that is listed without any "=".
const noValue = "?"

func splitEntry(text string) (name, value string, paired bool) {
	text = trimCell(text)
	if at := strings.IndexAny(text, "=:"); at >= 0 {
		return trimCell(text[:at]), trimCell(text[at+1:]), true
	}
	if m := spacedValue.FindStringSubmatch(text); m != nil {
		return m[1], m[2], true
	}
	return text, "", false
}

func trimCell(text string) string { return strings.Trim(text, " \t\r\"'{}") }

// sheetEntries finds the entries in the lines of a file, and passes over its title, header and notes.
func sheetEntries(lines []string) ([]entry, error) {
	var entries []entry
	var unknown error // the first row that was passed over
	for i := 0; i < len(lines); i++ {
		lines[i], _, _ = strings.Cut(lines[i], "#")
		cells := splitCells(lines[i])
		list := listEntries(lines[i], i+1)
		switch {
		case len(cells) == 0 || fold(lines[i]) == "empty":
		case isList(list):
			entries = append(entries, list...)
		case isBoxHeader(cells):
			across, err := columnEntries(lines[i:], i+1)
			return append(entries, across...), err
		default:
			e, err := rowEntry(cells, i+1)
			if err != nil {
				return nil, err
			}
			if isName(e.name) || isMisnamed(e, len(entries) > 0) {
				entries = append(entries, e)
			} else if unknown == nil {
				unknown = fmt.Errorf("line %d: %s names no box, and nor does any other line", i+1, quote(lines[i]))
			}
		}
	}
	if len(entries) == 0 && unknown != nil {
		return nil, unknown
	}
	return entries, nil
}

// isList reports whether a line holds entries in the form of ParseCard, and not one row of a table.
func isList(list []entry) bool {
	named := 0
	for _, e := range list {
		named += when(isName(e.name) && e.value != noValue && e.value != "", 1)
	}
	return named >= 2
}

// splitCells returns a row's cells that are not empty.
func splitCells(line string) []string {
	return slices.DeleteFunc(splitColumns(line), func(cell string) bool { return cell == "" })
}

var decimalComma = regexp.MustCompile(`([;\t"]\s*\d+),(0+\s*(?:[;\t"]|$))`)

// splitColumns splits a row at any separator outside quotes.
func splitColumns(line string) []string {
	var cells []string
	line = decimalComma.ReplaceAllString(line, "$1.$2")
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

var pointsForm = regexp.MustCompile(`^(?:[-+]?\d[\d.]*|[xX-])$`)

// rowEntry reads a row of a table: its name, and the one cell after that which holds points.
func rowEntry(cells []string, line int) (entry, error) {
	// A row may begin with its number, or with its section.
	if len(cells) > 1 && isBoxWord(cells[1]) && rowKinds[fold(cells[0])] != openRow {
		cells = cells[1:]
	}
	e := entry{line: line, name: cells[0]}
	if len(cells) == 1 && !isName(e.name) {
		e.name, e.value, _ = splitEntry(e.name)
	}
	points := slices.DeleteFunc(slices.Clone(cells[1:]), func(cell string) bool { return !pointsForm.MatchString(cell) })
	switch {
	case rowKinds[fold(e.name)] == openRow:
		e.value = strings.Join(cells[1:], "+")
	case len(points) > 1 && isName(e.name):
		return e, fmt.Errorf("line %d: %s has %d columns of points: keep those of one player and one game", line, quote(e.name), len(points))
	case len(points) > 0:
		e.value = points[0]
	case len(cells) > 1 && len(strings.Fields(cells[len(cells)-1])) <= 2 && isBoxWord(e.name) && !howToScore.MatchString(cells[len(cells)-1]):
		e.value = cells[len(cells)-1] // too short for a note, so it is refused as points
	}
	return e, nil
}

var (
	howToScore = regexp.MustCompile(`(?i)^(score|sum|add|count|total|all|any|open|offen)\b`)
	titleWords = regexp.MustCompile(`^(game|player|name|date|round|page|sheet|card|scorecard|yahtzeesco|yahtzeegame|spiel|datum|runde)`)
	smallValue = regexp.MustCompile(`^(?:\d{1,3}(?:\.0+)?|[xX])$`)
)

// isMisnamed reports whether a row with an unknown name carries points, which must not be lost.
func isMisnamed(e entry, amongBoxes bool) bool {
	if !smallValue.MatchString(e.value) || titleWords.MatchString(fold(e.name)) {
		return false
	}
	_, distance := nearest(fold(e.name))
	return amongBoxes || distance <= 3 || len(strings.Fields(e.name)) == 1
}

// isBoxHeader reports whether a row names the boxes side by side, with their points in the row below.
func isBoxHeader(cells []string) bool {
	return len(cells) > 1 && rowKinds[fold(cells[0])] != openRow &&
		len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isBoxWord(cell) })) >= 2 &&
		!slices.ContainsFunc(cells, pointsForm.MatchString)
}

func columnEntries(lines []string, firstLine int) (entries []entry, err error) {
	names := splitColumns(lines[0])
	for i, line := range lines[1:] {
		if len(splitCells(line)) == 0 {
			continue
		}
		if entries != nil {
			return nil, fmt.Errorf("line %d: a second row of points: keep that of one player and one game", firstLine+i+1)
		}
		for column, value := range splitColumns(line) {
			if column >= len(names) {
				break
			}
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

func isName(text string) bool {
	_, isBox := boxByName[fold(text)]
	return isBox || rowKinds[fold(text)] != 0
}

// isBoxWord reports whether a cell names a box and cannot be taken for points.
func isBoxWord(cell string) bool {
	_, isBox := boxByName[fold(cell)]
	return isBox && !pointsForm.MatchString(cell)
}
