package record_test

import (
	"testing"

	"github.com/yahtzee/yahtzee/engine/internal/parsetest"
)

func FuzzRecord(f *testing.F) {
	for _, seed := range []string{format1, format2, "11346 hold ? 22666 hold 6 ? c=20\n11346 hold 6 ? hold ? 12345", "Turn 1: Red: fh=25\n2. Runde Red: ? 12345", "card: y=50\ndice: real\n1 1 1 1 1 keep 1 1 1 1 2 3 1 score 1s # note"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { parsetest.RoundTrips(t, readGame, text) })
}
