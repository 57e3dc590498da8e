package record_test

import (
	"fmt"
	"strings"
	"testing"
)

// roundTrips checks that a parser refuses a text in one short line, or gives a value whose text it reads
// as the same value.
func roundTrips[T any](t *testing.T, parse func(string) (T, error), text string) {
	value, err := parse(text)
	if err != nil {
		if message := err.Error(); strings.ContainsAny(message, "\n\r\x1b") || len(message) > 3000 {
			t.Errorf("%q is refused with %q", text, message)
		}
		return
	}
	if again, err := parse(fmt.Sprint(value)); err != nil || fmt.Sprint(again) != fmt.Sprint(value) {
		t.Errorf("%q reads as %q, and that as %v, %v", text, fmt.Sprint(value), again, err)
	}
}

func FuzzRecord(f *testing.F) {
	for _, seed := range []string{format1, format2, "11346 hold ? 22666 hold 6 ? c=20\n11346 hold 6 ? hold ? 12345", "Turn 1: Red: fh=25\n2. Runde Red: ? 12345", "card: y=50\ndice: real\n1 1 1 1 1 keep 1 1 1 1 2 3 1 score 1s # note"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { roundTrips(t, readGame, text) })
}
