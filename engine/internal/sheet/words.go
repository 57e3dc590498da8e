package sheet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Holds returns the points that a box can hold, from the least up.
type Holds func(box int) []int

func (holds Holds) canHold(name, value string) bool {
	box, isBox := label.Box(name)
	return isBox && slices.Contains(holds(box), toNumber(value))
}

// isPrinted reports whether a blank card may show a number beside a name: for a box, its face or the most that it pays.
func (holds Holds) isPrinted(name, value string) bool {
	box, isBox := label.Box(name)
	if !isBox {
		return isName(name)
	}
	return label.Of(value) == label.Of(name) || len(holds(box)) > 0 && toNumber(value) == slices.Max(holds(box))
}

var (
	number = typed.Pattern(`^(?:[-+]?\d{1,4}(?:\.\d*)?(?:[eE]\+?\d+)?|[xX-])$`)
	// description is words in the place of points that leave a box open.
	description = typed.Pattern(`(?i)^(open|offen|not|still|score|sum|add|count|total|all|any)\b|^\pL\D* \D* `)
	// numberInWords finds the number in "24 ✓", "(24)" or "got 24", but not in a sentence.
	numberInWords = typed.Pattern(`^\PL*?(?:\pL+ )?(\d{1,3})(?:p\pL*| \pL+| #.*|[,;\t|].*)?[^\pL\d]*$`)
	numberedWord  = typed.Pattern(`(\pL+)[ .#]*(\d+)(?: of \d+|/\d+)?`)
	numberOrMark  = typed.Pattern(`\b\d{1,3}(?:\b|p)|(?:^| )[xX/\\✓✔✗✘×❌-]$`)
	outerNumber   = typed.Pattern(`^[^\pL\d]*\d{1,3}\b|[ ("]\d{1,3}[^\pL\d]*$`)
	pointsInWords = typed.Pattern(`(?i)\b(?:\d00|done|crossed|scratched|struck|zero|nil|none|\pL+teen|(?:twen|thir|for|fif)ty)\b`)
	digits        = typed.Pattern(`\d+`)
)

func isFilled(cell string) bool      { return cell != "" }
func isPoints(cell string) bool      { return number().MatchString(cell) }
func isPointsTitle(cell string) bool { return label.Of(cell) == label.Points }
func isName(cell string) bool        { return label.Of(cell).IsLine() && isWords(cell) }
func isBoxName(cell string) bool     { return label.Of(cell).IsBox() && isWords(cell) }

func isWords(cell string) bool {
	return !isPoints(cell) && strings.ContainsFunc(cell, unicode.IsLetter)
}

// hasNumber reports whether a text has a number or a mark that could stand for points.
func hasNumber(text string) bool { return numberOrMark().MatchString(withoutTitles(text)) }

func toNumber(cell string) int {
	n, _ := Entry{Value: cell}.Points()
	return n
}

func only[T any](all []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !fits(one) })
}

func mentions(text string, kinds ...label.Kind) bool {
	return slices.ContainsFunc(label.Within(text), func(k label.Kind) bool { return slices.Contains(kinds, k) })
}

// withoutTitles drops the numbers in "Game 3" and "Page 1 of 2".
func withoutTitles(text string) string {
	return dropSecond(text, numberedWord(), func(word, _ string) bool { return mentions(word, label.Title, label.Player) })
}

// isSlip reports whether a name is unknown, and near to a box's.
func isSlip(name string) bool {
	_, isNear := label.Nearest(name)
	return isNear && label.Of(name) == 0
}

// startsWithBox counts slips, but not the game's name.
func startsWithBox(text string) bool {
	words := strings.Fields(text)
	for last := range min(len(words), 5) {
		name := strings.Join(words[:last+1], "")
		if isSlip(name) || isBoxName(name) && label.Of(name) != label.Yahtzee {
			return true
		}
	}
	return false
}

// isNote reports whether a row without a name can be passed over.
func (t *table) isNote(r row, isAbove bool) bool {
	text := withoutTitles(strings.TrimSpace(strings.Join(r.cells, " ")))
	firstWord, _, _ := strings.Cut(text, " ")
	boxes := only(label.Within(text), func(k label.Kind) bool { return k.IsBox() || k == label.YahtzeeBonus })
	switch {
	case label.Of(firstWord) == label.Notes:
		return true
	case len(boxes) > 0 && pointsInWords().MatchString(text):
		return false
	case !numberOrMark().MatchString(text):
		return true
	case startsWithBox(text), r.has(isSlip):
		return false
	case outerNumber().MatchString(text) || r.has(isPoints):
		// Only a title such as "Summer holiday 3" may end so, above boxes that have signs before their points.
		isUnlikeBoxes := len(t.boxes) > 0 && t.boxes[0].hasSign() && !r.hasSign()
		isPhrase := strings.Count(text, " ") > 1 && !slices.ContainsFunc(label.Within(text), label.Kind.IsLine)
		return isAbove && isUnlikeBoxes && isPhrase
	}
	for _, box := range only(boxes, label.Kind.IsBox) {
		for _, number := range digits().FindAllString(text, -1) {
			if slices.Contains(t.holds(int(box-label.Ones)), toNumber(number)) {
				return false
			}
		}
	}
	return true
}
