// Package notation splits the notation of a card, such as "ones=3,twos=6", into names and values. It knows no rules.
package notation

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// An Entry is one name and its value from a card's text, such as "ones=3". It is not yet checked against the rules.
type Entry struct {
	Line        int // counted from 1, or 0 if the whole text is one line
	Name, Value string
}

// Refuse returns an error that starts with the entry's line and text.
func (e Entry) Refuse(format string, args ...any) error {
	where := strings.Trim(typed.Quote(strings.TrimSuffix(e.Name+"="+e.Value, "="+noValue)), `"`)
	if e.Line > 0 {
		where = fmt.Sprintf("line %d, %s", e.Line, where)
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}

// LacksValue reports whether the name stands alone, as in "ones". It is false for an empty value, as in "ones=".
func (e Entry) LacksValue() bool { return e.Value == noValue }

// Points returns the value as a number.
func (e Entry) Points() (int, error) {
	n, err := strconv.ParseFloat(e.Value, 64) // spreadsheets write 12.0 and 1.2E+01
	switch {
	case e.Value == noValue:
		return 0, e.Refuse("a value is missing: give the points of a filled box, as in fours=12, and leave out an open box")
	case e.Value == "-":
		return 0, e.Refuse("a dash could mean crossed out or open: write 0 for a crossed-out box, or nothing for an open one")
	case err != nil || n < 0 || n > 9999 || n != math.Trunc(n) || strings.ContainsAny(e.Value, "xX"):
		return 0, e.Refuse("points are a whole number, such as 0 or 12")
	}
	return int(n), nil
}

// Split returns the entries of a text. They may be separated by commas, semicolons, line ends or spaces. For a text with too
// many entries it returns one more than [MostEntries], so that the caller can refuse it.
func Split(text string) (entries []Entry) {
	lines := strings.Split(typed.Plain(text), "\n")
	for i, line := range lines {
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' }) {
			for part != "" && len(entries) <= MostEntries {
				var e Entry
				e, part = cutEntry(part)
				if len(lines) > 1 {
					e.Line = i + 1
				}
				entries = add(entries, e)
			}
		}
	}
	return entries
}

func add(entries []Entry, e Entry) []Entry {
	last := len(entries) - 1
	switch {
	case !e.LacksValue():
	case e.Name == "" || typed.Fold(e.Name) == "empty":
		return entries
	case last >= 0 && !entries[last].LacksValue() && len(entries[last].Value) < longestValue && label.Of(entries[last].Name) == label.Open:
		entries[last].Value += "+" + e.Name // as in "open=ls,chance"
		return entries
	}
	return append(entries, e)
}

const (
	// noValue stands for the value of a name that has no "=" after it.
	noValue = "?"
	// MostEntries is far more than any card has. Reading stops there.
	MostEntries = 200
	// longestValue is far more than the names of all boxes take.
	longestValue = 1000
)

// spacedValue matches a name and a value that are separated only by a space, a dash or dots, as in "Full House 25".
var spacedValue = typed.Pattern(`^(.*?\pL.*?|[1-6])(?:\s+-\s+|\s*\.{2,}\s*|\s+)([-+]?\d[\d.]*(?: ?\pL+\.?)?|[xX-])$`)

// cutEntry returns the first entry of a text that has no commas, and the rest of the text.
func cutEntry(text string) (e Entry, rest string) {
	sign := strings.IndexAny(text, "=:")
	if sign < 0 {
		if m := spacedValue().FindStringSubmatch(trimCell(text)); m != nil {
			return Entry{Name: m[1], Value: m[2]}, ""
		}
		return Entry{Name: trimCell(text), Value: noValue}, ""
	}
	e = Entry{Name: trimCell(text[:sign]), Value: trimCell(text[sign+1:])}
	if next := strings.IndexAny(e.Value, "=:"); next >= 0 {
		// Another entry follows after a space. Points are one word, so cut after the first word, as in
		// "ones=3 full house=25". A list of open boxes can have spaces, so there cut before the last word, as in
		// "open=full house upper=55".
		words := strings.TrimSpace(e.Value[:next])
		end := strings.IndexAny(words, " \t")
		if label.Of(e.Name) == label.Open {
			end = strings.LastIndexAny(words, " \t")
		}
		if end >= 0 {
			rest = e.Value[end:]
			e.Value = e.Value[:end]
		}
	}
	return e, rest
}

func trimCell(text string) string { return strings.Trim(text, " \t\r\"'{}") }
