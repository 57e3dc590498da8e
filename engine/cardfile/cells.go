package cardfile

// This file says what the text of one cell means.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/internal/label"
	"github.com/yahtzee/yahtzee/engine/typed"
)

var (
	// nameForm matches an optional bullet or list number, then the name, and then an optional remark such as "(25)" or
	// "= 1".
	nameForm = typed.Pattern(`^(?:[-*•] |\d\d?[.)] )?[*_]*(.*?)[*_]* ?(\([^()]*\)|= ?[1-6])?[*_]* ?:?$`)
	// plainName matches a name without any tick, cross or stroke. Such a mark might mean that the box is filled.
	plainName = typed.Pattern(`^[\pL\d](?:[\pL\pM\d .:'"_・®-]*[\pL\pM\d.!®])?$`)
	// pointsForm matches a number as spreadsheets write it, such as 12.0, 12,00, 1,205 or 1.2E+01, and an optional unit.
	pointsForm = typed.Pattern(`^[=:]? ?\+?(\d+(?:\.\d+)?(?:[eE]\+?\d+)?)(?:,00?|[,' ](\d{3}))? ?(\pL*)\.?$`)
	mark       = typed.Pattern(`(?i)(?:^|[^\pL\d])(?:x\d?|[/\\])(?:$|[^\pL\d])|[✓✔✅☑☒✗✘×❌]|~~|[^-]-$`)
	// lastSign matches a last word of one or two characters, which is more likely a mark than a word.
	lastSign     = typed.Pattern(`(?:^| )[^\d ]{1,2}$`)
	digits       = typed.Pattern(`\d+`)
	year         = typed.Pattern(`^20\d\d$`)
	numberedWord = typed.Pattern(`^(\pL+)[ .#]*\d+$`)
)

// gameName is the only box that a title may mention, since it is also the name of the game.
const gameName label.Kind = "yahtzee"

// cutName returns the name in a cell, and the remark that follows it.
func cutName(cell string) (name, remark string) {
	parts := nameForm().FindStringSubmatch(cell)
	if parts == nil || !hasLetter(parts[1]) && !strings.HasPrefix(cell, "- ") {
		return cell, ""
	}
	return parts[1], parts[2]
}

// kindOf returns the line of a card that a cell names, or [label.Unknown].
func kindOf(cell string) label.Kind {
	name, _ := cutName(cell)
	if kind := label.Of(name); kind.IsSum() || kind.IsLine() && plainName().MatchString(name) {
		return kind
	}
	return label.Unknown
}

func isName(cell string) bool    { return kindOf(cell) != label.Unknown }
func hasLetter(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }

// isBoxInWords reports whether a cell names a box with letters. The names 1 to 6 do not count, since they could be points.
func isBoxInWords(cell string) bool { return hasLetter(cell) && kindOf(cell).IsBox() }

func isUpperInWords(cell string) bool {
	b, err := engine.ParseBox(string(kindOf(cell)))
	return err == nil && b.Face() > 0 && hasLetter(cell)
}

// isSureBox reports whether a kind certainly means a place for points: the Yahtzee bonus, or any box but Yahtzee, which
// could be the name of the game.
func isSureBox(kind label.Kind) bool {
	return kind.IsBox() && kind != gameName || kind == label.YahtzeeBonus
}

// isSectionName reports whether a cell says "Upper section", "Lower" or the like.
func isSectionName(cell string) bool {
	return kindOf(cell) == label.UpperTotal || kindOf(cell) == label.LowerTotal
}

// isLabel recognizes words such as "Date" and "Player", after which a number is not points.
func isLabel(cell string) bool {
	return label.Of(cell) == label.Title || label.Of(cell) == label.Player
}

// pointsIn converts a cell of points to the notation of a card: a number, "x", "-", or "" for an open box. ok is false if
// the cell holds anything else.
func pointsIn(cell string) (value string, ok bool) {
	parts := pointsForm().FindStringSubmatch(cell)
	switch {
	case parts != nil && (parts[3] == "" || parts[3] == "p" || label.Of(parts[3]) == label.Points):
		return parts[1] + parts[2], true
	case cell == "x" || cell == "X" || cell == "-":
		return cell, true
	}
	return "", cell == "" || cell == "=" || cell == ":" || label.Of(cell) == label.Open && plainName().MatchString(cell)
}

func isPoints(cell string) bool {
	value, _ := pointsIn(cell)
	return value != "" && !year().MatchString(value)
}

// saysFilled reports whether a few words or a mark say that a box is filled, as "crossed out" and "✓" do.
func saysFilled(text string) bool {
	const fewWords = 5
	return len(strings.Fields(text)) <= fewWords && (mark().MatchString(text) || lastSign().MatchString(text) || mentions(text, label.Filled))
}

func mentions(text string, kinds ...label.Kind) bool {
	return slices.ContainsFunc(label.Within(text), func(k label.Kind) bool { return slices.Contains(kinds, k) })
}

// isPrinted reports whether a blank card could show every number in the remark after a name, as with "Full House (25)". Any
// other number there might be the player's points.
func isPrinted(rules engine.Rules, name, remark string) bool {
	var printed []int
	kind := kindOf(name)
	b, notBox := rules.ParseBox(string(kind))
	switch {
	case kind == label.UpperBonus:
		printed = []int{rules.UpperGoal() - 1, rules.UpperGoal(), rules.UpperBonus()}
		remark += name // as in "Bonus if over 62"
	case kind == label.YahtzeeBonus:
		printed = []int{rules.YahtzeeBonus()}
	case notBox != nil || !rules.Boxes().Has(b):
		return true
	case b.Face() > 0:
		printed = []int{b.Face()}
	case b == engine.Yahtzee:
		printed = []int{rules.Cup().Len(), slices.Max(rules.Possible(b))}
	default:
		printed = []int{1, 2, 3, 4, 5, 6, slices.Max(rules.Possible(b))} // as in "(sequence of 4)"
	}
	return !slices.ContainsFunc(digits().FindAllString(remark, -1), func(number string) bool {
		n, _ := strconv.Atoi(number)
		return !slices.Contains(printed, n)
	})
}

// isGameHeading recognizes "Game 1" and "Player 2", which head the columns of a printed card.
func isGameHeading(cell string) bool {
	parts := numberedWord().FindStringSubmatch(cell)
	return parts != nil && isLabel(parts[1])
}

// headsPoints reports whether a cell is the heading of the player's points. The whole cell must match, since "Max points"
// and "Points needed" mean something else.
func headsPoints(cell string) bool { return label.Of(cell) == label.Points || isGameHeading(cell) }

func headsBoxes(cell string) bool { return label.Of(cell) == label.Boxes }

// headsFigures recognizes a heading such as "Max" or "Average points", whose numbers are not the player's points.
func headsFigures(title string) bool {
	return label.Of(title) == label.Figures || mentions(title, label.Figures) && mentions(title, label.Points)
}

// headingOf returns the kind of column that a heading announces, or [label.Unknown].
func headingOf(cell string) label.Kind {
	switch {
	case headsPoints(cell):
		return label.Points
	case cell == "#" || mentions(cell, label.Figures, label.Total, label.GrandTotal):
		return label.Figures
	}
	for _, kind := range []label.Kind{label.Notes, label.Title, label.Player, label.Boxes} {
		if mentions(cell, kind) {
			return kind
		}
	}
	return label.Unknown
}
