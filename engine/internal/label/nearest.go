package label

import (
	"unicode/utf8"

	"github.com/yahtzee/yahtzee/engine/typed"
)

// Nearest returns the box that a name is a slip for: one edit away, or two in a longer name.
// It is not ok if no box is that near, or if two are equally near.
func Nearest(name string) (box Kind, ok bool) {
	slip := []rune(typed.Fold(name))
	fewest := min(len(slip)/3, 2)
	if fewest == 0 {
		return Unknown, false
	}
	nearest := map[Kind]bool{}
	for folded, kind := range kinds() {
		length := utf8.RuneCountInString(folded)
		// Every short word is close to a short name such as "ss", so those are never suggested.
		if !kind.IsBox() || length < 4 || max(length-len(slip), len(slip)-length) > fewest {
			continue
		}
		distance := edits(slip, []rune(folded))
		if distance < fewest {
			fewest = distance
			clear(nearest)
		}
		if distance == fewest {
			nearest[kind] = true
			box = kind
		}
	}
	return box, len(nearest) == 1
}

// edits counts the letters to add, drop, change or swap with a neighbour that turn a into b.
func edits(a, b []rune) int {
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
