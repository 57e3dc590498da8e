// Package label knows what people call the lines of a scorecard. It knows no rules.
package label

import (
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// boxNames gives each box's names in folded form, in the order of the engine's boxes.
var boxNames = []string{
	"ones 1 1s ace aces einser einsen 1er",
	"twos 2 2s deuces zweier zweien 2er",
	"threes 3 3s dreier dreien 3er",
	"fours 4 4s vierer vieren 4er",
	"fives 5 5s funfer fuenfer funfen 5er",
	"sixes 6 6s sechser sechsen 6er",
	"pair onepair 1pair 1p",
	"twopairs twopair 2pairs 2pair 2p",
	"threekind threeofakind 3k 3kind 3ofakind 3ofkind threeofkind 3oak dreierpasch 3erpasch",
	"fourkind fourofakind 4k 4kind 4ofakind 4ofkind fourofkind 4oak viererpasch 4erpasch",
	"fullhouse fh",
	"smallstraight ss smstraight smlstraight sstraight lowstraight kleinestrasse klstrasse",
	"largestraight ls lgstraight lrgstraight lgestraight lstraight bigstraight highstraight grossestrasse grstrasse",
	"yahtzee y yatzy yacht kniffel 5k 5ofakind fiveofakind",
	"chance c choice",
}

var boxByName = func() map[string]int {
	byName := map[string]int{}
	for b, names := range boxNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] = b
		}
	}
	return byName
}()

// Box returns the number of the box that a name stands for.
func Box(name string) (box int, ok bool) {
	box, ok = boxByName[typed.Fold(name)]
	return box, ok
}

// A Kind is a line of a card that is not a box.
type Kind int

// The kinds of line.
const (
	Open Kind = iota + 1
	YahtzeeBonus
	UpperBonus
	UpperTotal
	LowerTotal
	GrandTotal
	Total // of its section, or of the whole card
)

var rowKinds = func() map[string]Kind {
	kinds := map[string]Kind{}
	for kind, names := range map[Kind]string{
		Open:         "open",
		YahtzeeBonus: "yahtzeebonus yahtzeebonuses bonusyahtzee bonusyahtzees ybonus yb kniffelbonus",
		UpperBonus:   "bonus upperbonus uppersectionbonus",
		UpperTotal: "upper uppertotal totalupper uppersubtotal uppersum uppersection uppersectiontotal totaluppersection " +
			"totalofuppersection obererteil gesamtobererteil summeoben zwischensumme",
		LowerTotal: "lower lowertotal totallower lowersubtotal lowersum lowersection lowersectiontotal totallowersection " +
			"totaloflowersection untererteil gesamtuntererteil summeunten",
		GrandTotal: "grandtotal finalscore finaltotal endsumme gesamtsumme",
		Total:      "total totals totalscore subtotal sum summe gesamt",
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

// bonusTerms is the upper bonus under its terms, as in "+35 Bonus" or "Bonus if total score is 63 or over".
var bonusTerms = typed.Pattern(`^(35|50)\pL*bonus$|bonus.*63|63.*bonus`)

// KindOf returns the kind of row that a name stands for, or 0.
func KindOf(name string) Kind {
	if name = typed.Fold(name); strings.Contains(name, "bonus") && rowKinds[name] == 0 && bonusTerms().MatchString(name) {
		return UpperBonus
	}
	return rowKinds[name]
}

const longestName = 60

// Nearest returns the box with the name that is the fewest edits away, and how many those are.
func Nearest(name string) (closest int, distance int) {
	name = typed.Fold(name)
	name = name[:min(len(name), longestName)]
	distance = 2 * longestName
	for other, b := range boxByName {
		// Every short word is close to a short name such as "ss", so those are never suggested.
		if d := edits(name, other); len(other) > 3 && (d < distance || d == distance && b < closest) {
			closest, distance = b, d
		}
	}
	return closest, distance
}

// edits counts the letters to add, drop, change or swap with a neighbour that turn a into b.
func edits(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			cost[i][j] = min(cost[i-1][j]+1, cost[i][j-1]+1, cost[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
