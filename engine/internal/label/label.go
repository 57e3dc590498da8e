// Package label knows what people call the lines and columns of a scorecard. It knows no rules.
package label

import (
	"slices"
	"strings"
	"sync"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A Kind is what a name stands for. The kind of a box is the engine's name for it, such as "full-house".
type Kind string

// Unknown is the kind of a name that is not recognized.
const Unknown Kind = ""

// The lines of a card that are not boxes.
const (
	Open         Kind = "open"
	Spare        Kind = "spare"
	YahtzeeBonus Kind = "yahtzee-bonus"
	UpperBonus   Kind = "upper-bonus"
	UpperTotal   Kind = "upper"
	LowerTotal   Kind = "lower"
	GrandTotal   Kind = "grand-total"
	Total        Kind = "total"    // of the whole card, or of the lower section
	Subtotal     Kind = "subtotal" // of either section, or of the whole card
)

// The kinds of words in titles and column headings.
const (
	Boxes   Kind = "boxes"   // heads the column of box names: "Category"
	Points  Kind = "points"  // heads the column of the player's points: "Score"
	Notes   Kind = "notes"   // heads a column of remarks: "How to score"
	Figures Kind = "figures" // heads a column of other numbers: "Maximum"
	Player  Kind = "player"  // says whose card it is, or which game's: "Name"
	Title   Kind = "title"   // any other word after which a number is not points: "Page"
	Filled  Kind = "filled"  // says in words that a box is filled: "Crossed"
)

// IsLine reports whether the kind is a line of a card: a box, a bonus, a total, the open boxes or the spare rolls.
func (k Kind) IsLine() bool {
	return !slices.Contains([]Kind{Unknown, Boxes, Points, Notes, Figures, Player, Title, Filled}, k)
}

// IsSum reports whether the kind is a line that is calculated from the boxes: a total or the upper bonus.
func (k Kind) IsSum() bool {
	return slices.Contains([]Kind{UpperBonus, UpperTotal, LowerTotal, GrandTotal, Total, Subtotal}, k)
}

// IsBox reports whether the kind is one of the boxes.
func (k Kind) IsBox() bool {
	return k.IsLine() && !k.IsSum() && k != Open && k != Spare && k != YahtzeeBonus
}

// kinds maps each name, after [typed.Fold], to its kind.
var kinds = sync.OnceValue(func() map[string]Kind {
	folded := map[string]Kind{}
	for _, language := range names {
		for kind, list := range language {
			for name := range strings.SplitSeq(list, ",") {
				folded[typed.Fold(name)] = kind
			}
		}
	}
	return folded
})

// lookUp returns the kind of a folded name. If the name is unknown and ends in s, it tries the singular.
func lookUp(name string) Kind {
	if kind, ok := kinds()[name]; ok {
		return kind
	}
	if singular, ok := strings.CutSuffix(name, "s"); ok && len(singular) >= 4 {
		return kinds()[singular]
	}
	return Unknown
}

var numbered = typed.Pattern(`^(\D+?)(?:part|teil|deel|del)?(?:(1|i)|[23]|iii?)$`)

// Of returns what a name stands for.
func Of(name string) Kind {
	folded := typed.Fold(name)
	if kind := lookUp(folded); kind != Unknown || strings.Trim(folded, "0123456789") == "" {
		return kind
	}
	if m := numbered().FindStringSubmatch(folded); m != nil && lookUp(m[1]) == Total {
		if m[2] != "" {
			return UpperTotal
		}
		return Total // on some cards "Total 2" is the lower section, and on others the whole card
	}
	if isBonusWithTerms(name) {
		return UpperBonus
	}
	return Unknown
}

// isBonusWithTerms recognizes "+35 Bonus" and "Bonus if total score is 63 or over", whatever the numbers.
func isBonusWithTerms(name string) bool {
	if !strings.ContainsAny(name, "0123456789") {
		return false
	}
	found := Within(name)
	isOther := func(k Kind) bool { return k.IsBox() || k == YahtzeeBonus }
	return slices.Contains(found, UpperBonus) && !slices.ContainsFunc(found, isOther)
}

var word = typed.Pattern(`[\pL\pM]+|\d+`)

const (
	longestPhrase = 5   // the most words that a name can have
	mostWords     = 200 // Within ignores any words after these
)

// Within finds the known names in a longer text, and returns their kinds from left to right. Box names of under four bytes,
// such as "c" or "As", are often ordinary words, so they count only at the start of the text. A bare number never counts as
// a box.
func Within(text string) (found []Kind) {
	words := word().FindAllString(text, mostWords)
	for at := 0; at < len(words); {
		kind, length := longestName(words[at:])
		name := strings.Join(words[at:at+length], "")
		isEveryday := len(name) < 4 && (at > 0 || strings.Trim(name, "123456") == "")
		if kind != Unknown && (!kind.IsBox() || !isEveryday) {
			found = append(found, kind)
		}
		at += length
	}
	return found
}

// longestName returns the kind of the longest name at the start of the words, and its length in words. If there is none, the
// length is 1, so that the caller skips a word.
func longestName(words []string) (kind Kind, length int) {
	for length := min(len(words), longestPhrase); length > 0; length-- {
		if kind := lookUp(typed.Fold(strings.Join(words[:length], ""))); kind != Unknown {
			return kind, length
		}
	}
	return Unknown, 1
}
