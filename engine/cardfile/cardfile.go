// Package cardfile reads a card from a file, as people type it or a spreadsheet saves it.
//
// The reader never guesses. It splits the file into rows of cells, finds the columns of names and of points
// from the names and headings, and then either understands each row in full or refuses it by its line number.
// The names and points go to [engine.ParseCard], which checks them against the rules and the totals.
package cardfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/yahtzee/yahtzee/engine"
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
	entries, err := newSheet(rules, transpose(splitTyped(rows))).entries()
	if err != nil {
		return engine.Card{}, err
	}
	return engine.ParseCard(rules, inNotation(entries))
}

// decode returns the text of a file. The library tells the encoding from the first 1,024 bytes, so a later line
// that does not fit them is refused.
func decode(data []byte) (string, error) {
	reader, err := charset.NewReader(bytes.NewReader(data), "text/plain")
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		return "", err
	}
	isGarbled := utf8.Valid(data) && !bytes.Equal(text, data)
	lines := typed.Lines(string(text))
	for i, line := range lines {
		if err := typed.CheckText([]byte(line)); err != nil {
			return "", fmt.Errorf("line %d: %w", i+1, err)
		}
		if isGarbled && utf8.RuneCountInString(line) < len(line) {
			return "", fmt.Errorf("line %d: the file's start does not show how this line is encoded: save it as UTF-8 with a byte-order mark", i+1)
		}
	}
	return strings.Join(lines, "\n"), nil
}

var withoutSigns = strings.NewReplacer(",", " ", ";", " ", ":", " ", "=", " ")

// inNotation writes each entry on the line that it came from, so that the engine's refusals name that line.
func inNotation(entries []notation.Entry) string {
	lines := make([]string, 2)
	for _, e := range entries {
		for len(lines) < e.Line {
			lines = append(lines, "")
		}
		lines[e.Line-1] += withoutSigns.Replace(e.Name) + "=" + e.Value + ","
	}
	return strings.Join(lines, "\n")
}
