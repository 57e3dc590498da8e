package cardfile

// This file divides the rows into titles, a header and the body, and the columns into sections.

import (
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/notation"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A sheet is the rows of a card file, with at most one box in each row of a section.
type sheet struct {
	rules  engine.Rules
	titles []row
	header row // without cells if no row heads the points
	body   []row
	// hasFaces is whether 1 to 6 can name the upper boxes, since no cell names one of those in words.
	hasFaces bool
}

func newSheet(rules engine.Rules, rows []row) *sheet {
	top := slices.IndexFunc(rows, row.startsBody)
	above := rows
	if top >= 0 {
		above = rows[:top]
	}
	top = max(top, 0)
	s := &sheet{rules: rules, titles: rows[:top], body: rows[top:]}
	for i, r := range above {
		if r.isHeader() {
			s.titles, s.header, s.body = rows[:i], r, rows[i+1:]
		}
	}
	s.body = slices.DeleteFunc(s.body, s.repeatsHeader)
	s.hasFaces = !slices.ContainsFunc(s.body, func(r row) bool { return r.has(isUpperInWords) })
	return s
}

// repeatsHeader reports whether a row is the header again, as it may be above the lower section.
func (s *sheet) repeatsHeader(r row) bool {
	return slices.EqualFunc(r.cells, s.header.cells, func(cell, heading string) bool {
		return strings.EqualFold(cell, heading) || isSectionName(cell) && headingOf(heading) != label.Points
	})
}

func isUpperInWords(cell string) bool {
	b, ok := boxIn(cell)
	return ok && b.Face() > 0 && hasLetter(cell)
}

// startsBody reports whether a row is a line of the card. Without points, "Yahtzee" may be the game's name,
// and "Upper section" a heading.
func (r row) startsBody() bool {
	for i, cell := range r.cells {
		b, isBox := boxIn(cell)
		hasPoints := slices.ContainsFunc(r.cells[:i], isPoints) || slices.ContainsFunc(r.cells[i+1:], isPoints)
		isBox = isBox && b != engine.Yahtzee && (hasLetter(cell) || r.width > i+1 && cell == r.filled()[0])
		if isBox || isName(cell) && hasPoints {
			return true
		}
	}
	const longestSlip = 3 // a value as short as "5O" was meant as points
	return r.typed && (kindOf(r.at(0)) == label.Open || r.at(1) != "" && len(r.at(1)) <= longestSlip)
}

// isHeader reports whether a row heads a column of points. At the left edge, "Game 2" or "Score" may be a title.
func (r row) isHeader() bool {
	headsPoints := func(cell string) bool { return headingOf(cell) == label.Points }
	headsBoxes := func(cell string) bool { return label.Of(cell) == label.Boxes }
	return !r.typed && (slices.ContainsFunc(r.cells[1:], headsPoints) || r.has(headsPoints) && r.has(headsBoxes))
}

func (s *sheet) isHeaded() bool { return s.header.cells != nil }

// entries returns the names and points of all sections.
func (s *sheet) entries() (entries []notation.Entry, err error) {
	sections := s.sections()
	for _, r := range s.titles {
		if err := s.checkTitle(r, sections[0].names); err != nil {
			return nil, err
		}
	}
	for _, section := range sections {
		found, err := section.entries()
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

// sections returns a section for each column of names. Each has as many columns before its names as the first.
func (s *sheet) sections() []section {
	columns := s.columnsOfNames()
	before := 0
	for _, r := range s.body {
		if !r.typed && isBoxInWords(r.at(columns[0])) {
			before = max(before, columns[0]-slices.Index(r.cells, r.filled()[0]))
		}
	}
	sections := []section{{sheet: s, names: columns[0], end: mostCells}}
	for _, names := range columns[1:] {
		last := &sections[len(sections)-1]
		if start := names - before; start > last.names && names > last.names+1 {
			last.end = start
			sections = append(sections, section{sheet: s, start: start, names: names, end: mostCells})
		}
	}
	return sections
}

// columnsOfNames returns the columns that are headed "Box" or that name a box, from left to right.
func (s *sheet) columnsOfNames() (columns []int) {
	for column, heading := range s.header.cells {
		if label.Of(heading) == label.Boxes {
			columns = append(columns, column)
		}
	}
	for _, r := range s.body {
		for column, cell := range r.cells {
			if !r.typed && isBoxInWords(cell) && headingOf(s.header.at(column)) != label.Notes {
				columns = append(columns, column)
			}
		}
	}
	if columns == nil {
		return []int{0}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

var (
	// A title may have dates, times, and numbers that count something, as in "Game 3" or "Page 1 of 2".
	dateOrTime  = typed.Pattern(`\d+[./-]\d+[./-]\d+|\d\d?:\d\d(?::\d\d)?|(?:\d\d?\.? \pL+\.?|\pL{3,}\.? \d\d?),? 20\d\d\b`)
	counter     = typed.Pattern(`(\pL+)[ .:#]*\d+(?: of \d+|/\d+)?`)
	shortNumber = typed.Pattern(`(?:^|\D)\d{1,3}(?:$|[^\d\pL]|p(?:[^m]|$)|[点점])`)
)

// checkTitle refuses a row above the boxes if it could give points, or head them.
func (s *sheet) checkTitle(r row, names int) error {
	cells, text := r.filled(), typed.Plain(r.text)
	game := label.Kind(engine.Yahtzee.String()) // the one box that a title may name
	namesBox := slices.ContainsFunc(label.Within(text), func(k label.Kind) bool { return k.IsBox() && k != game || k == label.YahtzeeBonus })
	mayGivePoints := hasLooseNumber(text) || mark().MatchString(text)
	switch {
	case namesBox, mentions(text, game) && (mayGivePoints || saysFilled(text)):
		return refuseLine(r, cells[0])
	case s.isHeaded():
		return nil
	case len(cells) == 2 && r.at(names) == cells[0] && isLabel(cells[0]) && headingOf(cells[1]) != label.Figures:
		return nil // such as "Player,Red"
	case mayGivePoints:
		return refuseLine(r, cells[0])
	case r.typed, len(cells) == 1 && len(r.cells) <= names+1 && !headsFigures(text):
		return nil
	}
	for column, cell := range r.cells {
		if cell != "" && (column != names || len(cells) == 1) && label.Of(cell) != label.Boxes && !isSectionName(cell) {
			return refuseHeading(r, r.text)
		}
	}
	return nil
}

// headsFigures recognizes a title such as "Max" or "Average points", below which no player's points stand.
func headsFigures(title string) bool {
	return label.Of(title) == label.Figures || mentions(title, label.Figures) && mentions(title, label.Points)
}

func isLabel(cell string) bool {
	return label.Of(cell) == label.Title || label.Of(cell) == label.Player
}

// hasLooseNumber reports whether a text has a number that could be points.
func hasLooseNumber(title string) bool {
	title = dateOrTime().ReplaceAllString(title, "")
	title = counter().ReplaceAllStringFunc(title, func(match string) string {
		if mentions(counter().FindStringSubmatch(match)[1], label.Title, label.Player) {
			return ""
		}
		return match
	})
	return shortNumber().MatchString(title)
}

var onlyWords = typed.Pattern(`^[\pL .-]+$`)

// refuseLine refuses a row that is not understood. It suggests a box if the name is a slip for one.
func refuseLine(r row, name string) error {
	if entries := notation.Split(name); len(entries) > 0 && onlyWords().MatchString(entries[0].Name) && label.Of(entries[0].Name) == label.Unknown {
		if near, ok := label.Nearest(entries[0].Name); ok {
			return r.refuse("no box is called %s: did you mean %s?", typed.Quote(entries[0].Name), near)
		}
	}
	return r.refuse(`%s is not just a box and its points: write it as in "Sixes 24", or start it with # if it is a note`, typed.Quote(r.text))
}

func refuseHeading(r row, heading string) error {
	return r.refuse(`the heading %s is not known to mean points: head the player's points "Points" and any other column "Notes", `+
		`or start the line with # if it is a title`, typed.Quote(heading))
}
