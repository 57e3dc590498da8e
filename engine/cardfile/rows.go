package cardfile

// This file turns text into rows of cells.

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A row is a line of the file that is not empty. A line of a table has cells. A typed line, such as "Fours: 16", has entries
// in the field typed instead.
type row struct {
	line  int
	text  string   // as it was written
	cells []string // without any empty cells at the end
	width int      // the number of cells, including the empty ones at the end
	typed []notation.Entry
}

func (r row) at(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) has(fits func(cell string) bool) bool { return slices.ContainsFunc(r.cells, fits) }

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// cutAt splits a row before a column. Any typed entries stay with the left part.
func (r row) cutAt(column int) (left, right row) {
	end := min(column, len(r.cells))
	right = row{line: r.line, text: r.text, cells: r.cells[end:], width: r.width - column}
	r.cells = r.cells[:end]
	return r, right
}

func widest(rows []row) (cells int) {
	for _, r := range rows {
		cells = max(cells, len(r.cells))
	}
	return cells
}

func (r row) refuse(format string, args ...any) error {
	if strings.ContainsFunc(r.text, func(c rune) bool { return c > unicode.MaxASCII }) {
		format += " (if the file's letters look wrong, save it as UTF-8)"
	}
	return fmt.Errorf("line %d: %w", r.line, fmt.Errorf(format, args...))
}

var onlyWords = typed.Pattern(`^[\pL .-]+$`)

// refuseName returns the error for a row that is not understood. If the name looks like a misspelled box, it suggests that
// box.
func (r row) refuseName(name string) error {
	if entries := notation.Split(name); len(entries) > 0 && onlyWords().MatchString(entries[0].Name) && label.Of(entries[0].Name) == label.Unknown {
		if near, ok := label.Nearest(entries[0].Name); ok {
			return r.refuse("no box is called %s: did you mean %s?", typed.Quote(entries[0].Name), near)
		}
	}
	return r.refuse(`%s is not just a box and its points: write it as in "Sixes 24", or start it with # if it is a note`, typed.Quote(r.text))
}

func (r row) refuseHeading(heading string) error {
	return r.refuse(`the heading %s is not known to mean points: head the player's points "Points" and any other column "Notes", `+
		`or start the line with # if it is a title`, typed.Quote(heading))
}

const (
	// noSeparator is a character that does not occur in text, so splitting at it leaves each line whole. It comes first in
	// separators, so that it wins a tie.
	noSeparator = "\x1f"
	separators  = noSeparator + "\t|;,"

	// These limits are far more than any card has, with all its notes.
	mostCells = 5000
	mostBytes = 64 << 10
)

var (
	// comment matches a comment. A # does not start one if it is a column's heading, numbers a row as in "#1", or has more
	// cells after it.
	comment = typed.Pattern(`(?m)^ *#(?: *[^\d ,;|\t\n].*| +\d.*| *)$|(\d) +#[^|\t"\n]*$| +#(?:[ \p{Ll}][^,;|\t:="\n]*)?$`)
	// ruling matches an empty row, or one that only draws a line, such as "-----".
	ruling = typed.Pattern(`^(?:[-=_*+:.,;|"{}\x60\s\pZ\x{2500}-\x{257f}]*|(?i:empty))$`)
	// If no line has a third column, a run of tabs only aligns the points, and counts as one separator.
	thirdColumn = typed.Pattern(`\t[^\t\n]+\t`)
	tabs        = typed.Pattern(`\t+`)
)

// split cuts a text into rows of cells. It tries each separator, and picks the one that gives the most rows with a known
// name or heading in a cell of its own.
func split(text string) (best []row, err error) {
	if strings.ContainsRune(text, 0) {
		return nil, typed.ErrNotText
	}
	text = comment().ReplaceAllString(strings.Join(typed.Lines(text), "\n"), "$1")
	if !thirdColumn().MatchString(text) {
		text = tabs().ReplaceAllString(text, "\t")
	}
	most := -1
	for _, separator := range separators {
		rows, refusal := splitAt(text, separator)
		named := 0
		for _, r := range rows {
			if r.width > 1 && (r.has(isName) || r.isHeader()) {
				named++
			}
		}
		if named > most {
			best, err, most = rows, refusal, named
		}
	}
	return best, err
}

// splitAt returns the rows of a CSV text. With an error, it returns those that came before it.
func splitAt(text string, separator rune) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	cellCount, size := 0, 0
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		r := row{text: strings.TrimSpace(text[start:reader.InputOffset()])}
		var badQuote *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case ruling().MatchString(r.text):
			continue
		case errors.As(err, &badQuote):
			r.line = badQuote.StartLine
			if strings.Contains(r.text, "\n") {
				return rows, r.refuse("a quotation mark opens a cell, and none closes it")
			}
			cells = strings.Split(strings.Trim(text[start:reader.InputOffset()], "\n"), string(separator))
		default:
			r.line, _ = reader.FieldPos(0)
		}
		r.setCells(cells)
		cellCount += len(r.cells)
		size += len(strings.Join(r.cells, ""))
		if cellCount > mostCells || size > mostBytes {
			return rows, r.refuse("more than %d cells, or %d KiB of text, are too many for one card", mostCells, mostBytes>>10)
		}
		if len(r.cells) > 0 {
			rows = append(rows, r)
		}
	}
}

func (r *row) setCells(cells []string) {
	r.cells, r.width = nil, len(cells)
	for i, cell := range cells {
		cells[i] = tidy(cell)
		if cells[i] != "" {
			r.cells = cells[:i+1]
		}
	}
}

// tidy returns a cell without the spaces, quotation marks and Markdown emphasis around it.
func tidy(cell string) string {
	cell = strings.Join(strings.Fields(typed.Plain(cell)), " ")
	if cell == "*" { // a lone star is a mark, not emphasis
		return cell
	}
	return strings.Trim(cell, " \"*_`")
}

// dropNotes removes the rows that start with "Note:" or the like. It also removes a "rules:" row, but refuses one that names
// other rules than those in use.
func dropNotes(rules engine.Rules, rows []row) (kept []row, err error) {
	for _, r := range rows {
		cells := r.filled()
		word, rest, hasColon := strings.Cut(strings.ReplaceAll(cells[0], "=", ":"), ":")
		switch {
		case r.isHeader() || label.Of(word) != label.Notes || !hasColon && len(cells) == 1:
			kept = append(kept, r)
		case typed.Fold(word) == "rules":
			cells[0] = cells[0][len(cells[0])-len(rest):]
			if named, err := engine.ParseRules(strings.Join(cells, ",")); err != nil || named != rules {
				return nil, r.refuse("%s names other rules than those in use, which are %s: give them with --rules", typed.Quote(r.text), rules)
			}
		case r.has(isName):
			kept = append(kept, r) // a box stands beside the note
		}
	}
	return kept, nil
}

// findTyped replaces the cells of lines such as "Fours 16" and "ones=3,twos=6" by their names and values.
func findTyped(rows []row) []row {
	isTable := slices.ContainsFunc(rows, row.isHeader)
	for i, r := range rows {
		cells := r.filled()
		entries := notation.Split(strings.Join(cells, ","))
		first, rest, _ := strings.Cut(cells[0], " ")
		switch {
		case isTable && r.width > 1 && isName(cells[0]): // such as "Aces = 1" beside a cell for the points
		case len(cells) == 1 && headsBoxes(first) && rest != "": // a typed header, such as "Box Points"
			rows[i].setCells([]string{first, rest})
		case len(entries) > 0 && isName(entries[0].Name) && !slices.ContainsFunc(entries, notation.Entry.LacksValue):
			rows[i] = row{line: r.line, text: r.text}
			for _, e := range entries {
				rows[i].typed = append(rows[i].typed, notation.Entry{Name: tidy(e.Name), Value: tidy(e.Value)})
			}
		}
	}
	return rows
}

// transpose handles a card that is laid out sideways, with the boxes across one row and the points below them. It returns a
// row for each box. Any other layout is returned unchanged.
func transpose(rows []row) []row {
	top := slices.IndexFunc(rows, row.listsBoxes)
	namesMore := func(r row) bool { return r.typed != nil || r.has(isBoxInWords) }
	if top < 0 || top == len(rows)-1 || slices.ContainsFunc(rows[top+1:], namesMore) {
		return rows
	}
	upright := slices.Clone(rows[:top])
	for column := range widest(rows[top:]) {
		var cells []string
		for _, r := range rows[top:] {
			cells = append(cells, r.at(column))
		}
		r := row{line: rows[len(rows)-1].line, text: strings.Join(cells, ",")}
		r.setCells(cells)
		upright = append(upright, r)
	}
	return upright
}

// listsBoxes reports whether two neighbouring cells name different boxes. "Five of a kind" beside "Yahtzee" does not count,
// since it only explains that box.
func (r row) listsBoxes() bool {
	box := func(cell string) engine.Box {
		b, _ := engine.Rules{}.ParseBox(string(kindOf(cell)))
		return b
	}
	for i, cell := range r.cells {
		if isBoxInWords(cell) && isBoxInWords(r.at(i+1)) && box(cell) != box(r.at(i+1)) {
			return true
		}
	}
	return false
}
