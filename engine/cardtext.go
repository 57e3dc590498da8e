package engine

import (
	"fmt"
	"io"
	"strings"
)

// An entry is one name and its value from a card's text, before the rules have had their say.
type entry struct {
	line        int // 0 in text of a single line
	name, value string
}

// refuse blames the entry.
func (e entry) refuse(format string, args ...any) error {
	where := strings.Trim(quote(strings.TrimSuffix(e.name+"="+e.value, "="+noValue)), `"`)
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
	entries, err := sheetEntries(tidyLines(plain(text)))
	if err != nil {
		return Card{}, err
	}
	return buildCard(r, entries)
}

// listEntries splits text such as "ones=3,twos=6". Spaces will do for the commas.
func listEntries(text string, line int) []entry {
	entries := make([]entry, 0, NumBoxes)
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		for part != "" && len(entries) <= mostEntries {
			var e entry
			e, part = cutEntry(part)
			switch e.line = line; {
			case e.value != noValue:
				entries = append(entries, e)
			case e.name == "" || fold(e.name) == "empty":
			case len(entries) > 0 && kindOf(entries[len(entries)-1].name) == openRow && len(entries[len(entries)-1].value) < 1000:
				entries[len(entries)-1].value += "+" + e.name // as in "open=ls,chance"
			default:
				entries = append(entries, e)
			}
		}
	}
	return entries
}

const (
	// noValue stands for the value of a name that has no "=" after it.
	noValue = "?"
	// mostEntries is far more than any card has. Reading stops there.
	mostEntries = 200
)

// spacedValue finds a value that only a space, a dash or dots part from its name, as in "Full House 25".
var spacedValue = pattern(`^(.*?\pL\S*?|[1-6])(?:\s+-\s+|\s*\.{2,}\s*|\s+)(-?\d[\d.]*(?: p.*)?|[xX-])$`)

// cutEntry cuts the first entry from text without commas.
func cutEntry(text string) (e entry, rest string) {
	sign := strings.IndexAny(text, "=:")
	if sign < 0 {
		if m := spacedValue().FindStringSubmatch(trimCell(text)); m != nil {
			return entry{name: m[1], value: m[2]}, ""
		}
		return entry{name: trimCell(text), value: noValue}, ""
	}
	e.name, e.value = trimCell(text[:sign]), trimCell(text[sign+1:])
	if next := strings.IndexAny(e.value, "=:"); next >= 0 {
		// Points are one word, and so is the name that follows a list of open boxes.
		words := strings.TrimSpace(e.value[:next])
		end := strings.IndexAny(words, " \t")
		if kindOf(e.name) == openRow {
			end = strings.LastIndexAny(words, " \t")
		}
		if end >= 0 {
			e.value, rest = e.value[:end], e.value[end:]
		}
	}
	return e, rest
}

func trimCell(text string) string { return strings.Trim(text, " \t\r\"'{}") }

func isName(text string) bool {
	_, isBox := boxByName[fold(text)]
	return isBox || kindOf(text) != 0
}
