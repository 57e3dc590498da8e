package label

import "github.com/yahtzee/yahtzee/engine/typed"

// Nearest returns the box of which a name is probably a misspelling: one edit away, or two for a name of six letters or
// more. ok is false if no box is that near, or if two are equally near.
func Nearest(name string) (box Kind, ok bool) {
	slip := []rune(typed.Fold(name))
	nearest := map[Kind]bool{}
	for edits := 0; edits <= min(len(slip)/3, 2) && len(nearest) == 0; edits++ {
		for folded, kind := range kinds() {
			// Every short word is close to a short name such as "ss", so those are never suggested.
			if known := []rune(folded); kind.IsBox() && len(known) >= 4 && isWithin(edits, slip, known) {
				nearest[kind] = true
				box = kind
			}
		}
	}
	return box, len(nearest) == 1
}

// isWithin reports whether at most this many edits turn a into b. An edit adds, drops or changes a letter, or swaps two
// neighbours.
func isWithin(edits int, a, b []rune) bool {
	switch {
	case len(a) > 0 && len(b) > 0 && a[0] == b[0]:
		return isWithin(edits, a[1:], b[1:])
	case len(a) == 0 || len(b) == 0 || edits == 0:
		return len(a)+len(b) <= edits
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && isWithin(edits-1, a[2:], b[2:]):
		return true
	}
	return isWithin(edits-1, a, b[1:]) || isWithin(edits-1, a[1:], b) || isWithin(edits-1, a[1:], b[1:])
}
