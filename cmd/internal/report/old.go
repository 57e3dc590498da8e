package report

import "github.com/yahtzee/yahtzee/cmd/internal/words"

// These are in package words. Delete them once nothing uses them.
var (
	Safe    = words.Safe
	Capital = words.Capital
	Who     = words.Who
	Faces   = words.Faces
	Action  = words.Action
	points  = words.Points
	small   = words.Small
	percent = words.Percent
)

// Count is [words.Count].
func Count[N int | uint64](n N) string { return words.Count(n) }

// Plural is [words.Plural].
func Plural[N int | uint64](n N, noun string) string { return words.Plural(n, noun) }
