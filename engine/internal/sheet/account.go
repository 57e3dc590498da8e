package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// entries accounts for each row: as a list, as a name with its points, or as a note.
func (t *table) entries() (entries []Entry, err error) {
	for i, r := range t.rows {
		var e Entry
		switch {
		case r.list != nil:
			entries = append(entries, r.list...)
			continue
		case r.name >= 0 && i >= t.top:
			e, err = t.entry(r)
		case t.isNote(r, i < t.top):
			continue
		default:
			e, err = refuseNote(r)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	if len(entries) == 0 && len(t.rows) > 0 && !t.header.has(isPointsHeader) {
		return nil, fmt.Errorf("line %d: %s names no box, and nor does any other line", t.rows[0].line, typed.Quote(t.rows[0].text))
	}
	return entries, nil
}

var (
	// description is words in the place of points that leave a box open.
	description = typed.Pattern(`(?i)^(open|offen|not|still|score|sum|add|count|total|all|any)\b|^\pL\D* \D* \D*$`)
	// numberInWords finds the number in "24 ✓", "(24)" or "got 24", but not in a sentence.
	numberInWords = typed.Pattern(`^\PL*?(?:\pL+ )?(\d{1,3})(?:p\pL*| \pL+| #.*|[,;\t|].*)?[^\pL\d]*$`)
)

// entry reads a row with a name. Each number in it is its points, or has a reason not to be.
func (t *table) entry(r row) (Entry, error) {
	e := Entry{r.line, r.at(0), r.at(t.points)}
	other := r.otherBox()
	lacksCell := !hasSign(r.text) && strings.ContainsAny(r.text, ",;\t|") && hasSign(t.model.text)
	switch {
	case other >= 0:
		return e, fmt.Errorf("line %d names both %s and %s: give each box a line", r.line, typed.Quote(e.Name), typed.Quote(r.cells[other]))
	case lacksCell && r.kind().IsBox() && t.holds.isPrinted(e.Name, e.Value):
		return e, fmt.Errorf("line %d: the number in %s may be printed on the card: give the points a cell of their own",
			r.line, typed.Quote(e.Name+" "+e.Value))
	case description().MatchString(e.Value), isBoxName(e.Value):
		e.Value = ""
	case r.kind().IsSum() && isWords(e.Value) && !hasNumber(e.Value):
		e.Value = "" // a section's heading
	}
	for _, column := range r.numbers() {
		if column == t.points || t.isAside(r, column) {
			continue
		}
		if hasNumber(e.Value) || !t.mayShift(r, column) {
			return e, fmt.Errorf("line %d: %s has points in a second column: %s", r.line, typed.Quote(e.Name), keepOne)
		}
		e.Value = r.at(column)
	}
	for i, cell := range r.cells {
		if e.Value == "" && t.hidesPoints(r, i-r.name) {
			e.Value = cell // which is refused
		}
	}
	return e, nil
}

// isAside reports whether a number outside the column of points has a reason to be there.
func (t *table) isAside(r row, column int) bool {
	points := r.at(t.points)
	switch {
	case column < t.points && t.numbersRows(column):
		return true
	case t.heads(column, label.Notes):
		return isPoints(points) || t.isHowToScore(r, column, r.at(column))
	}
	isUnderTitle := t.isHeaded && t.header.at(column) != ""
	isInLine := r.name == t.header.name && points == ""
	return isUnderTitle && (isPoints(points) || isInLine)
}

// isHowToScore reports whether a number is a printed one, between a name and the place for its points.
func (t *table) isHowToScore(r row, column int, value string) bool {
	isInPlace := t.points < 0 || 0 < column && column < t.points
	return isInPlace && t.holds.isPrinted(r.at(0), value)
}

// hidesPoints reports whether words in the row of a box that seems open could be its points after all.
func (t *table) hidesPoints(r row, column int) bool {
	cell := r.at(column)
	m := numberInWords().FindStringSubmatch(withoutTitles(cell))
	switch {
	case m == nil || column == 0 || isPoints(cell) || t.isHowToScore(r, column, m[1]):
		return false
	case description().MatchString(cell):
		return !t.holds.isPrinted(r.at(0), m[1])
	}
	return !t.isHeaded || t.header.at(column) == ""
}

// mayShift reports whether a row's one number may be out of its column, since the row has another form than others.
func (t *table) mayShift(r row, column int) bool {
	titles := t.header.cells[min(t.header.name+1, len(t.header.cells)):]
	rivals := only(titles, func(title string) bool { return title != "" && !mentions(title, label.Notes) })
	isLikeModel := r.name == t.model.name && len(r.cells) == len(t.model.cells) && isPoints(t.model.at(t.points))
	switch {
	case r.kind().IsSum():
		return true
	case len(rivals) > 1, isLikeModel, t.heads(column, label.Figures):
		return false
	}
	return r.at(t.points) != "" || r.name+t.points >= len(r.cells) || strings.Contains(r.text, "\t")
}

var (
	date          = typed.Pattern(`(?:\b\d\d?\.? \pL+\.?|\pL{3,}\.? \d\d?),? (?:19|20)\d\d\b|\d+[./-]\d+[./-]\d+`)
	numberedWord  = typed.Pattern(`(\pL+)[ .#]*(\d+)(?: of \d+|/\d+)?`)
	numberOrMark  = typed.Pattern(`\b\d{1,3}(?:\b|p)|(?:^| )[xX/\\✓✔✗✘×❌-]$`)
	outerNumber   = typed.Pattern(`^[^\pL\d]*\d{1,3}\b|[ (]\d{1,3}[^\pL\d]*$`)
	pointsInWords = typed.Pattern(`(?i)\b(?:crossed|scratched|struck|zero|nil|none|\pL+teen|(?:twen|thir|for|fif)ty)\b`)
	digits        = typed.Pattern(`\d+`)
	smallNumber   = typed.Pattern(`^(?:-?\d{1,3}(?:\.\d*)?|[xX])$`)
)

func mentions(text string, kinds ...label.Kind) bool {
	return slices.ContainsFunc(label.Within(text), func(k label.Kind) bool { return slices.Contains(kinds, k) })
}

func isTitle(word string) bool { return mentions(word, label.Title, label.Player) }

// withoutTitles drops the numbers that cannot be points: dates, and those in "Game 3" or "Page 1 of 2".
func withoutTitles(text string) string {
	text = date().ReplaceAllString(text, "")
	return dropSecond(text, numberedWord(), func(word, _ string) bool { return isTitle(word) })
}

// hasNumber reports whether a text has a number or a mark that could stand for points.
func hasNumber(text string) bool { return numberOrMark().MatchString(withoutTitles(text)) }

// isSlip reports whether a text starts with an unknown name that is near to a box's.
func isSlip(text string) bool {
	words := strings.SplitN(text, " ", 5)
	for last := range words {
		name := strings.Join(words[:last+1], "")
		if label.Of(name) != 0 {
			continue
		}
		if _, isNear := label.Nearest(name); isNear {
			return true
		}
	}
	return false
}

// namesBox does not count the Yahtzee box, whose name is also the game's.
func namesBox(words []string) bool {
	kinds := label.Within(strings.Join(words, " "))
	return slices.ContainsFunc(kinds, func(k label.Kind) bool { return k.IsBox() && k != label.Yahtzee })
}

// isNote reports whether a row without a name can be passed over.
func (t *table) isNote(r row, isAbove bool) bool {
	text := strings.Join(r.filled(), " ")
	words := strings.Fields(text)
	hasNumberCell := hasSign(r.text) && r.has(smallNumber().MatchString)
	switch {
	case len(words) == 0, label.Of(words[0]) == label.Notes:
		return true
	case namesBox(words) && pointsInWords().MatchString(text):
		return false
	case !hasNumberCell && t.isSentence(words):
		return true
	case !hasNumber(text) && !hasNumberCell:
		isMarkedBox := len(words) <= 4 && namesBox(words[:min(len(words), 2)]) // as in "Large straight done"
		return !isMarkedBox || isAbove || mentions(text, label.Open, label.Title)
	case namesBox(words), isSlip(text):
		return false
	case hasNumberCell:
		return isTitle(words[0]) && label.Of(r.filled()[0]) != 0 // as in "Game,3"
	case isTitle(words[0]):
		return true
	case slices.ContainsFunc(label.Within(text), label.Kind.IsLine):
		return false
	}
	isUnlikeBoxes := len(words) > 2 && !hasSign(r.text) && hasSign(t.model.text)
	return isAbove && isUnlikeBoxes || !outerNumber().MatchString(withoutTitles(text))
}

// isSentence reports whether words only speak of boxes, as in "Need 3 sixes for the bonus". They do not
// start with a box or end on a number, and have no number that a box which they name could hold.
func (t *table) isSentence(words []string) bool {
	text := strings.Join(words, " ")
	if len(words) < 4 || namesBox(words[:2]) || isSlip(text) || outerNumber().MatchString(text) || mentions(text, label.YahtzeeBonus) {
		return false
	}
	numbers := digits().FindAllString(text, -1)
	for _, box := range only(label.Within(text), label.Kind.IsBox) {
		for _, number := range numbers {
			isBonus := box == label.Yahtzee && strings.HasSuffix(number, "00")
			if isBonus || slices.Contains(t.holds(int(box-label.Ones)), toNumber(number)) {
				return false
			}
		}
	}
	return len(numbers) > 0 && slices.ContainsFunc(label.Within(text), label.Kind.IsLine)
}

// hasSign reports whether a sign stands between any two words of a line.
func hasSign(line string) bool { return strings.ContainsAny(strings.Trim(line, signs+" "), signs) }

// refuseNote returns a row's points under their unknown name, which the rules refuse with a suggestion.
func refuseNote(r row) (Entry, error) {
	r.cells = r.filled()
	r.name = r.find(isPoints) - 1
	if isPoints(r.at(1)) && !r.kind().IsLine() {
		return Entry{r.line, r.at(0), r.at(1)}, nil
	}
	return Entry{}, fmt.Errorf(`line %d: %s is not just a box and its points: write it as in "Sixes 24", or start it with # if it is a note`,
		r.line, typed.Quote(r.text))
}
