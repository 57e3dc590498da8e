package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

var (
	date = typed.Pattern(`(?:\b\d\d?\.? \pL+\.?,? |\pL{3,}\.? \d\d?,? )(?:19|20)\d\d\b|\d+[./-]\d+[./-]\d+(?:[ ,T]+\d\d?:\d\d(?::\d\d)?)?|\b(?:19|20)\d\d\b`)
	// smallNumber could be a box's points, and so could one at either end of a line.
	smallNumber    = typed.Pattern(`^(?:[-+]?\d{1,3}(?:\.\d*)?(?:[eE]\+?\d+)?|[xX])$`)
	outerNumber    = typed.Pattern(`^[^\pL\d]*\d{1,3} | \d{1,3}[^\pL\d]*$`)
	wordsAndNumber = typed.Pattern(`(\pL\D*)\d`)
)

func mentions(text string, kinds ...label.Kind) bool {
	return slices.ContainsFunc(label.Within(text), func(k label.Kind) bool { return slices.Contains(kinds, k) })
}

// isHeading reports whether a row can stand above the boxes: it names none, but perhaps the game's own.
func isHeading(r, header row) bool {
	cells := r.withoutDates().asTyped().filled()
	if len(cells) == 0 {
		return true
	}
	mayBePoints := func(cell string) bool {
		return nearPoints().MatchString(cell) || isPoints(cell) || typed.Fold(cell) == ""
	}
	hasPoints := isPoints(cells[0]) || slices.ContainsFunc(cells[1:], mayBePoints)
	for i, cell := range cells {
		switch kind := label.Of(cell); {
		case kind == label.Yahtzee && !hasPoints && !header.has(isPointsHeader):
		case kind.IsSum() && !hasPoints:
		case kind.IsLine() && (i == 0 || !isPoints(cell)):
			return false
		}
	}
	return true
}

// readTyped reads a row that is no part of the table: a line as a person types it, a title or a note.
func (t *table) readTyped(r row, isAbove bool) ([]Entry, error) {
	line := r.asTyped()
	filled := line.filled()
	if len(filled) == 0 || label.Of(filled[0]) == label.Notes {
		return nil, nil
	}
	if len(line.cells) == 1 && !isPoints(filled[0]) {
		line.cells = append(line.cells, "")
	}
	own := &table{reader: t.reader, rows: t.dropPrinted([]row{line})}
	own.chooseColumns()
	if isAbove || len(line.cells) == len(r.cells) || own.nameAt(line) < 0 {
		return t.checkNote(r, isAbove)
	}
	if len(filled) > 1 && len(r.cells) > 1 && isPoints(t.model.cell(t.points)) && t.isPrinted(filled[0], filled[1]) {
		return nil, fmt.Errorf("line %d: the number in %s may be printed on the card: give the points a cell of their own", r.line, typed.Quote(r.filled()[0]))
	}
	return own.read(line)
}

// checkNote passes over a row that has no number that could be points, and refuses any other.
func (t *table) checkNote(r row, isAbove bool) ([]Entry, error) {
	note := row{cells: r.withoutDates().asTyped().filled()}
	if t.isNote(r, note, isAbove) {
		return nil, nil
	}
	if r.has(smallNumber().MatchString) {
		note = row{cells: r.filled()}
	}
	name := note.cell(note.find(func(cell string) bool { return !isPoints(cell) }))
	value := note.cell(note.find(smallNumber().MatchString))
	if value != "" && !label.Of(name).IsLine() {
		return []Entry{{r.line, name, value}}, nil // which is refused, since no box has that name
	}
	return nil, fmt.Errorf(`line %d: %s is not just a box and its points: write it as in "Sixes 24", or start it with # if it is a note`,
		r.line, typed.Quote(r.text))
}

func (t *table) isNote(r, note row, isAbove bool) bool {
	text := strings.Join(note.cells, " ")
	isTitle := mentions(text, label.Title, label.Player)
	if r.has(smallNumber().MatchString) {
		// A number with a cell of its own is points unless the row starts like a title, as in "Game,3".
		first, _, _ := strings.Cut(text, " ")
		isTitle = mentions(first, label.Title, label.Player)
	}
	hasNumber := strings.ContainsAny(text, "0123456789") || note.has(smallNumber().MatchString)
	namesBox := slices.ContainsFunc(label.Within(text), func(k label.Kind) bool {
		isGame := k == label.Yahtzee && (isTitle || isAbove || !hasNumber)
		return k.IsBox() && !isGame || k == label.YahtzeeBonus
	})
	switch {
	case hasScoredBox(text), hasNumber && isSlip(note.cell(0)):
		return false
	case namesBox:
		isSentence := len(strings.Fields(text)) > 4 || mentions(text, label.Open)
		return !hasNumber && (isAbove || isTitle || isSentence)
	case isTitle || isAbove && t.isUnlikeBoxes(r):
		return true
	}
	return !note.has(smallNumber().MatchString) && !outerNumber().MatchString(text)
}

// isUnlikeBoxes reports whether a row is a phrase, in a file whose boxes have a sign before their points.
func (t *table) isUnlikeBoxes(r row) bool {
	cells := r.filled()
	isPhrase := len(cells) == 1 && len(strings.Fields(cells[0])) > 2 && !sign().MatchString(cells[0])
	return isPhrase && t.top < len(t.rows) && sign().MatchString(t.rows[t.top].text)
}

// hasScoredBox reports whether a number comes right after a box's name, or after a slip for one.
func hasScoredBox(text string) bool {
	for _, m := range wordsAndNumber().FindAllStringSubmatch(text, 2) {
		words := strings.FieldsFunc(m[1], func(r rune) bool { return !unicode.IsLetter(r) })
		for _, name := range []string{m[1], words[len(words)-1]} {
			if label.Of(name).IsBox() && len(typed.Fold(name)) > 3 || isSlip(name) {
				return true
			}
		}
	}
	return false
}

// isSlip reports whether a name is unknown, but near to that of a box.
func isSlip(name string) bool {
	_, isNear := label.Nearest(name)
	return isNear && label.Of(name) == 0
}

func (r row) withoutDates() row {
	text := date().ReplaceAllString(strings.Join(r.cells, "\n"), "")
	return row{r.line, r.text, strings.Split(text, "\n")}
}
