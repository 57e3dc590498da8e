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
	// nameForm is a bullet or a list's number, the name, and a remark such as "(25)" or "= 1".
	nameForm = typed.Pattern(`^(?:[-*•] |\d\d?[.)] )?[*_]*(.*?)[*_]* ?(\([^()]*\)|= ?[1-6])?[*_]* ?:?$`)
	// plainName has no tick, cross or stroke, which might say that the box is filled.
	plainName = typed.Pattern(`^[\pL\d](?:[\pL\pM\d .:'"_・®-]*[\pL\pM\d.!®])?$`)
	// pointsForm is a number as spreadsheets write it, such as 12.0, 12,00, 1,205 or 1.2E+01, and then any unit.
	pointsForm = typed.Pattern(`^[=:]? ?\+?(\d+(?:\.\d+)?(?:[eE]\+?\d+)?)(?:,00?|[,' ](\d{3}))? ?(\pL*)\.?$`)
	mark       = typed.Pattern(`(?i)(?:^|[^\pL\d])(?:x\d?|[/\\])(?:$|[^\pL\d])|[✓✔✅☑☒✗✘×❌]|~~|[^-]-$`)
	// lastSign is a last word that is too short to be more than a sign.
	lastSign     = typed.Pattern(`(?:^| )[^\d ]{1,2}$`)
	digits       = typed.Pattern(`\d+`)
	year         = typed.Pattern(`^20\d\d$`)
	numberedWord = typed.Pattern(`^(\pL+)[ .#]*\d+$`)
)

// gameName is the one box that a title may name.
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

// isBoxInWords leaves out the names 1 to 6, which could be points.
func isBoxInWords(cell string) bool { return hasLetter(cell) && kindOf(cell).IsBox() }

func isUpperInWords(cell string) bool {
	b, err := engine.ParseBox(string(kindOf(cell)))
	return err == nil && b.Face() > 0 && hasLetter(cell)
}

// isSureBox reports whether a kind is a place for points that cannot be the name of the game.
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

// pointsIn returns what a cell of points holds, in the notation of a card: a number, x, or nothing for an open box.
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

// isPrinted reports whether all numbers in a name's remark are ones that a blank card shows there.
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

// headsPoints needs a known name in full, since "Max points" and "Points needed" mean something else.
func headsPoints(cell string) bool { return label.Of(cell) == label.Points || isGameHeading(cell) }

func headsBoxes(cell string) bool { return label.Of(cell) == label.Boxes }

// headsFigures recognizes a title such as "Max" or "Average points", below which no player's points stand.
func headsFigures(title string) bool {
	return label.Of(title) == label.Figures || mentions(title, label.Figures) && mentions(title, label.Points)
}

// headingOf returns what stands under a heading, or [label.Unknown].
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
