package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

const keepOne = "keep the points of one player and one game"

// A table is rows with one column of names and one of points.
type table struct {
	reader
	rows          []row
	top           int // how many of the rows are titles and headers
	header        row
	names, points int
	boxes         []row // the rows that name a box
	model         row   // the first of them with points, or else just the first
}

var (
	// faceLabel is how a printed card names an upper box.
	faceLabel = typed.Pattern(`^\W*(\pL+) ?= ?([1-6])\W*$`)
	// bracketed is a number after a name, which a printed card may show.
	bracketed = typed.Pattern(`^(.*\pL.*?) ?\((\d+)\)\W*$`)
	// prompt is words in the place of points that leave a box open.
	prompt      = typed.Pattern(`(?i)^(open|offen|not|still|score|sum|add|count|total|all|any)\b\D*$`)
	description = typed.Pattern(`(?i)^(score|sum|add|count|total|all|any)\b|^\pL.* .* `)
	nearPoints  = typed.Pattern(`^\PL*\d`)
)

func isPointsHeader(cell string) bool { return label.Of(cell) == label.Points }

func (rd reader) table(rows []row) *table {
	t := &table{reader: rd, rows: rd.dropPrinted(rows)}
	for t.top < len(t.rows) && isHeading(t.rows[t.top], t.header) {
		r := t.rows[t.top]
		isTitle := len(r.filled()) == 1 && r.cell(0) != ""
		if !isTitle && (r.has(isPointsHeader) || !t.header.has(isPointsHeader)) {
			t.header = r
		}
		t.top++
	}
	t.chooseColumns()
	return t
}

func (t *table) chooseColumns() {
	body := t.rows[t.top:]
	t.names = namesColumn(body)
	// Where faces are the only names, the rows' numbers look just like them.
	beforePoints := t.header.find(isPointsHeader) - 1
	isByFace := len(body) > 0 && !slices.ContainsFunc(body, func(r row) bool { return r.has(isBoxWord) })
	if isByFace && beforePoints > t.names && label.Of(body[0].cell(beforePoints)).IsBox() {
		t.names = beforePoints
	}
	for _, r := range t.rows[t.top:] {
		if t.kind(r).IsBox() && r.list() == nil {
			t.boxes = append(t.boxes, r)
		}
	}
	t.points = t.pointsColumn()
	if len(t.boxes) > 0 {
		scored := slices.IndexFunc(t.boxes, func(r row) bool { return isPoints(r.cell(t.points)) })
		t.model = t.boxes[max(scored, 0)]
	}
}

// dropPrinted takes a printed card's numbers out of the names: "Full House (25)", and "Aces = 1" where
// the points have a cell of their own.
func (rd reader) dropPrinted(rows []row) []row {
	hasLabels := slices.ContainsFunc(rows, func(r row) bool {
		at := r.find(faceLabel().MatchString)
		return at >= 0 && r.list() == nil && (isPoints(r.cell(at+1)) || r.cell(at+1) != "" && len(r.cells) > at+2)
	})
	for _, r := range rows {
		for column, cell := range r.cells {
			if m := faceLabel().FindStringSubmatch(cell); m != nil && hasLabels && rd.isPrinted(m[1], m[2]) {
				r.cells[column] = m[1]
			}
			m := bracketed().FindStringSubmatch(cell)
			if m != nil && (label.KindOf(m[1]) != 0 || rd.isPrinted(m[1], m[2]) || r.has(isPoints)) {
				r.cells[column] = m[1]
			}
		}
	}
	return rows
}

// isPrinted reports whether a blank card may show a number beside a box: its face, or the most that it pays.
func (rd reader) isPrinted(name, value string) bool {
	box, isBox := label.Box(name)
	points, err := Entry{Value: value}.Points()
	if !isBox || err != nil {
		return false
	}
	holds := rd.holds(box)
	isFace := label.Of(name) <= label.Sixes && points == box+1
	return isFace || len(holds) > 0 && points == slices.Max(holds)
}

// namesColumn returns the column that names the most boxes in words, or else the first with anything in it.
func namesColumn(rows []row) int {
	votes := map[int]int{}
	best := -1
	for _, r := range rows {
		if column := r.find(isBoxWord); column >= 0 {
			votes[column]++
			if votes[column] > votes[best] {
				best = column
			}
		}
	}
	if best < 0 && len(rows) > 0 {
		best = rows[0].find(func(cell string) bool { return cell != "" && !isPoints(cell) })
	}
	if best < 0 && len(rows) > 0 {
		best = rows[0].find(isPoints)
		if best > 0 && rows[0].cell(best+1) == "" {
			return 0 // points without a name
		}
	}
	return best
}

// nameAt returns the column of a row's name, or -1. A box may be indented, and a total may stand further out.
func (t *table) nameAt(r row) int {
	usual := label.Of(r.cell(t.names))
	box := r.find(isBoxWord)
	switch {
	case len(r.cells) < 2:
		return -1
	case box >= 0 && !isBoxWord(r.cell(t.names)):
		return box
	case usual.IsLine():
		return t.names
	case r.cell(t.names) == "" || isPoints(r.cell(t.names)):
		return r.find(func(cell string) bool { return label.KindOf(cell) != 0 })
	}
	return -1
}

func (t *table) kind(r row) label.Kind { return label.Of(r.cell(t.nameAt(r))) }

// pointsColumn returns the one column that is headed as points, or else the first with numbers.
func (t *table) pointsColumn() int {
	headed := t.header.find(isPointsHeader)
	if headed >= 0 && headed != t.names && !slices.ContainsFunc(t.header.cells[headed+1:], isPointsHeader) {
		return headed
	}
	for _, r := range t.boxes {
		for column := t.nameAt(r) + 1; column < len(r.cells); column++ {
			if isPoints(r.cells[column]) && !t.isHeaded(column, label.Notes, label.Figures) {
				return column
			}
		}
	}
	// Numbers before the names are points, unless they count rows that have room for points elsewhere.
	for before := t.names - 1; before >= 0; before-- {
		for i, r := range t.boxes {
			hasRoom := len(r.cells) > t.names+1 || before < t.names-1 && t.separator != '\t'
			isCount := r.cell(before) == strconv.Itoa(i+1) && hasRoom
			if isPoints(r.cell(before)) && !isCount {
				return before
			}
		}
	}
	next := t.names + 1
	isDescribed := func(r row) bool {
		return description().MatchString(r.cell(next)) && (len(r.cells) > next+1 || prompt().MatchString(r.cell(next)))
	}
	if t.isHeaded(next, label.Notes) || slices.ContainsFunc(t.boxes, isDescribed) {
		return next + 1
	}
	return next
}

func (t *table) isHeaded(column int, kinds ...label.Kind) bool {
	return mentions(t.header.cell(column), kinds...)
}

func (t *table) entries() (entries []Entry, err error) {
	if err := t.checkOneCard(); err != nil {
		return nil, err
	}
	for i, r := range t.rows {
		found := r.list()
		switch {
		case found != nil:
		case i >= t.top && t.nameAt(r) >= 0:
			found, err = t.read(r)
		default:
			found, err = t.readTyped(r, i < t.top)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
		if len(entries) > MostEntries {
			break
		}
	}
	return entries, nil
}

// filled returns the boxes that have something in a column.
func (t *table) filled(column int) []row {
	return slices.DeleteFunc(slices.Clone(t.boxes), func(r row) bool { return r.cell(column) == "" })
}

// checkOneCard refuses a table that may hold more than its two columns show: a second section, rows of
// another player or game, or a player's blank column beside the printed values.
func (t *table) checkOneCard() error {
	hasUpper := slices.ContainsFunc(t.boxes, func(r row) bool { return t.kind(r) <= label.Sixes })
	for _, r := range t.boxes {
		before := row{cells: r.cells[:t.nameAt(r)]}.filled()
		isUpperByFace := len(before) >= 2 && label.Of(before[0]).IsBox() && isPoints(before[1])
		if isUpperByFace && !hasUpper && !t.isHeaded(t.names-1, label.Title) {
			return fmt.Errorf("line %d: %s may be a box or a number: beside the lower section, write 1s to 6s", r.line, typed.Quote(before[0]))
		}
	}
	for column, title := range t.header.cells {
		filled := t.filled(column)
		other := slices.IndexFunc(filled, func(r row) bool { return !strings.EqualFold(r.cell(column), filled[0].cell(column)) })
		if other >= 0 && label.Of(title) == label.Player && column != t.points && column != t.names {
			return fmt.Errorf("line %d is of another %s: %s", filled[other].line, typed.Quote(title), keepOne)
		}
		isBlankPlayer := len(filled) == 0 && column > t.points && title != "" && !t.isHeaded(column, label.Notes, label.Figures, label.Title)
		if isBlankPlayer && isPointsHeader(t.header.cell(t.points)) && len(t.filled(t.points)) > 2 && t.isAllPrinted() {
			return fmt.Errorf("line %d: the points may be those under %s or %s: %s", t.header.line, typed.Quote(t.header.cell(t.points)), typed.Quote(title), keepOne)
		}
	}
	return nil
}
