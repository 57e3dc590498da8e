// Package cardfile reads a card from a file, as people type it or a spreadsheet saves it.
//
// The reader refuses a file rather than guess what it means. It splits the file into rows of cells, and uses the box names
// and headings to find the columns of names and of points. Every row must then be understood in full, or the error gives its
// line number. The names and points go to [engine.CardOf], which checks them against the rules and the totals.
package cardfile

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Read returns the card in a file: a table, a list with one box a line, or the notation of [engine.ParseCard].
func Read(rules engine.Rules, file io.Reader) (engine.Card, error) {
	data, err := typed.ReadBytes(file)
	if err != nil || len(data) == 0 {
		return engine.NewCard(rules), err
	}
	text, err := decode(data)
	if err != nil {
		return engine.Card{}, err
	}
	rows, err := split(text)
	if err != nil {
		return engine.Card{}, err
	}
	rows, err = dropNotes(rules, rows)
	if err != nil {
		return engine.Card{}, err
	}
	entries, err := readRows(rules, transpose(findTyped(rows)))
	if err != nil {
		return engine.Card{}, err
	}
	return engine.CardOf(rules, entries)
}

func decode(data []byte) (string, error) {
	contentType := "text/plain"
	if utf8.Valid(data) { // charset would guess from only the first 1,024 bytes
		contentType += "; charset=utf-8"
	}
	reader, err := charset.NewReader(bytes.NewReader(data), contentType)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(reader)
	return string(text), err
}

// readRows returns the names and points in the rows. If two sections stand side by side, the left one comes first.
func readRows(rules engine.Rules, rows []row) (entries []notation.Entry, err error) {
	titles, header, body := divide(rows)
	sections := sectionsOf(rules, header, body)
	for _, r := range titles {
		if err := sections[0].checkTitle(r); err != nil {
			return nil, err
		}
	}
	for _, s := range sections {
		found, err := s.entries()
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

// divide splits the rows into titles, the header row and the body. The header is the last row of column headings above the
// first box. If there is none, the body starts at that box.
func divide(rows []row) (titles []row, header row, body []row) {
	top := slices.IndexFunc(rows, row.startsBody)
	for i, r := range rows {
		if r.isHeader() && (top < 0 || i < top) {
			titles, header, body = rows[:i], r, rows[i+1:]
		}
	}
	if header.cells == nil {
		return rows[:max(top, 0)], header, rows[max(top, 0):]
	}
	return titles, header, slices.DeleteFunc(body, header.isRepeatedBy)
}

// startsBody reports whether a row is a line of the card, and not a title. "Yahtzee" and "Upper section" count only if
// points follow, since alone they may be the game's name and a heading.
func (r row) startsBody() bool {
	const longestSlip = 3 // a value this short, such as "5O", is a typo for points
	needsNoPoints := func(name string) bool { return isSureBox(kindOf(name)) || kindOf(name) == label.Open }
	for _, e := range r.typed {
		if needsNoPoints(e.Name) || isPoints(e.Value) || e.Value != "" && len(e.Value) <= longestSlip {
			return true
		}
	}
	hasPoints := r.has(isPoints)
	for i, cell := range r.filled() {
		if isName(cell) && (i == 0 || hasLetter(cell)) && (needsNoPoints(cell) || hasPoints) {
			return true
		}
	}
	return false
}

// isHeader reports whether a row has the heading of a column of points. "Game 2" or "Score" in the first cell may be only a
// title, so there it counts only if the row also has a heading such as "Box".
func (r row) isHeader() bool {
	return len(r.cells) > 1 && (slices.ContainsFunc(r.cells[1:], headsPoints) || headsPoints(r.cells[0]) && r.has(headsBoxes))
}

// isRepeatedBy reports whether another row repeats this header, as many cards do above the lower section.
func (r row) isRepeatedBy(other row) bool {
	return slices.EqualFunc(r.cells, other.cells, func(heading, cell string) bool {
		return strings.EqualFold(cell, heading) || isSectionName(cell) && !headsPoints(heading)
	})
}

// checkTitle checks that a row above the boxes is safe to ignore. It refuses a row that might give a box's points. If the
// table has no header, it also refuses a row that might be a header with unknown headings.
func (s section) checkTitle(r row) error {
	cells, text := r.filled(), typed.Plain(r.text)
	namesBox := slices.ContainsFunc(label.Within(text), isSureBox)
	mayGivePoints := hasLooseNumber(text) || mark().MatchString(text)
	switch {
	case namesBox, mentions(text, gameName) && (mayGivePoints || saysFilled(tidy(text))):
		return r.refuseName(r.text)
	case s.isHeaded():
		return nil
	case len(cells) == 2 && r.at(s.names) == cells[0] && isLabel(cells[0]) && headingOf(cells[1]) != label.Figures:
		return nil // such as "Player,Red"
	case mayGivePoints:
		return r.refuseName(r.text)
	case len(cells) > 1, len(r.cells) > s.names+1, headsFigures(text):
		return r.refuseHeading(r.text)
	}
	return nil
}

var (
	// A title may have dates, times, and numbers that count something, as in "Game 3" or "Page 1 of 2".
	dateOrTime  = typed.Pattern(`\d+[./-]\d+[./-]\d+|\d\d?:\d\d(?::\d\d)?|(?:\d\d?\.? \pL+\.?|\pL{3,}\.? \d\d?),? 20\d\d\b`)
	counter     = typed.Pattern(`(\pL+)[ .:#]*\d+(?: of \d+|/\d+)?`)
	shortNumber = typed.Pattern(`(?:^|\D)\d{1,3}(?:$|[^\d\pL]|p(?:[^m]|$)|[点점])`)
)

// hasLooseNumber reports whether a text has a number that could be points, and is not part of a date, a time or a label such
// as "Game 3".
func hasLooseNumber(text string) bool {
	text = dateOrTime().ReplaceAllString(text, "")
	for _, count := range counter().FindAllStringSubmatch(text, mostCells) {
		if isLabel(count[1]) {
			text = strings.Replace(text, count[0], "", 1)
		}
	}
	return shortNumber().MatchString(text)
}
