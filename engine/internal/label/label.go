// Package label knows what people call the lines and columns of a scorecard. It knows no rules.
package label

import (
	"slices"
	"strings"
	"sync"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// A Kind is what a name stands for. An unknown name has kind 0.
type Kind int

// The boxes, in the engine's order.
const (
	Ones Kind = iota + 1
	Twos
	Threes
	Fours
	Fives
	Sixes
	Pair
	TwoPairs
	ThreeKind
	FourKind
	FullHouse
	SmallStraight
	LargeStraight
	Yahtzee
	Chance
)

// The other lines of a card.
const (
	Open Kind = iota + Chance + 1
	YahtzeeBonus
	UpperBonus
	UpperTotal
	LowerTotal
	GrandTotal
	Total // of its section, or of the whole card
)

// The words of titles and headers.
const (
	Points  Kind = iota + Total + 1
	Notes        // heads words about a box
	Figures      // heads numbers that are not the player's points
	Player       // tells one card from another
	Title        // any other word that a number may follow without being points
)

// IsBox reports whether the kind is one of the boxes.
func (k Kind) IsBox() bool { return Ones <= k && k <= Chance }

// IsLine reports whether the kind is a line of a card: a box, a bonus, a total or the open boxes.
func (k Kind) IsLine() bool { return Ones <= k && k <= Total }

// IsSum reports whether the kind is a line that follows from the boxes.
func (k Kind) IsSum() bool { return UpperBonus <= k && k <= Total }

// kinds is the table of names by their folded form.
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

// lookUp returns the kind of a folded name, or of the name whose plural it is.
func lookUp(name string) Kind {
	if kind, ok := kinds()[name]; ok {
		return kind
	}
	if singular, ok := strings.CutSuffix(name, "s"); ok && len(singular) >= 4 {
		return kinds()[singular]
	}
	return 0
}

var numbered = typed.Pattern(`^(\D+?)(?:part|teil|deel|del)?(?:(1|i)|[23]|iii?)$`)

// Of returns what a name stands for.
func Of(name string) Kind {
	folded := typed.Fold(name)
	if kind := lookUp(folded); kind != 0 || strings.Trim(folded, "0123456789") == "" {
		return kind
	}
	if m := numbered().FindStringSubmatch(folded); m != nil && lookUp(m[1]) == Total {
		if m[2] != "" {
			return UpperTotal
		}
		return Total // cards differ in what their second total adds up
	}
	if isBonusWithTerms(name) {
		return UpperBonus
	}
	return 0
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

// Box returns the number of the box that a name stands for.
func Box(name string) (box int, ok bool) {
	kind := lookUp(typed.Fold(name))
	return int(kind - Ones), kind.IsBox()
}

// KindOf returns the kind of a line that is not a box, and 0 for any other name.
func KindOf(name string) Kind {
	if kind := Of(name); kind.IsLine() && !kind.IsBox() {
		return kind
	}
	return 0
}

var word = typed.Pattern(`[\pL\pM]+|\d+`)

const (
	longestPhrase = 5   // words in a name
	mostWords     = 200 // that are searched for names
)

// Within returns the kinds of the names that a text holds, from left to right. Numbers and very short
// names are everyday words too, so they count as boxes only where they have a letter and start the text.
func Within(text string) (found []Kind) {
	words := word().FindAllString(text, mostWords)
	for at := 0; at < len(words); {
		kind, length := longestName(words[at:])
		name := strings.Join(words[at:at+length], "")
		isEveryday := len(name) < 4 && (at > 0 || strings.Trim(name, "123456") == "")
		if kind != 0 && (!kind.IsBox() || !isEveryday) {
			found = append(found, kind)
		}
		at += length
	}
	return found
}

// longestName returns the name that the words start with, and how many of them it takes.
func longestName(words []string) (kind Kind, length int) {
	for length := min(len(words), longestPhrase); length > 0; length-- {
		if kind := lookUp(typed.Fold(strings.Join(words[:length], ""))); kind != 0 {
			return kind, length
		}
	}
	// Many languages join a title's words, as in "Spielblock".
	first := typed.Fold(words[0])
	for end := 4; end < min(len(first), 12); end++ {
		if kind := kinds()[first[:end]]; kind == Title || kind == Player {
			return Title, 1
		}
	}
	return 0, 1
}
