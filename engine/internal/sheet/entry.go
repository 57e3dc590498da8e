// Package sheet finds the names and points in the text of a card, however it is laid out. It knows no rules.
package sheet

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine/internal/typed"
)

// An Entry is one name and its value from a card's text, before the rules have had their say.
type Entry struct {
	Line        int // 0 in text of a single line
	Name, Value string
}

// Refuse blames the entry.
func (e Entry) Refuse(format string, args ...any) error {
	where := strings.Trim(typed.Quote(strings.TrimSuffix(e.Name+"="+e.Value, "="+noValue)), `"`)
	if e.Line > 0 {
		where = fmt.Sprintf("line %d, %s", e.Line, where)
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}

// Points returns the value as a number.
func (e Entry) Points() (int, error) {
	n, err := strconv.ParseFloat(e.Value, 64) // spreadsheets write 12.0 and 1.2E+01
	switch {
	case e.Value == noValue:
		return 0, e.Refuse("give its points, as in fours=12, or leave it out")
	case e.Value == "-":
		return 0, e.Refuse("a dash may mean crossed out or open: write 0, or nothing")
	case err != nil || n < 0 || n > 9999 || n != math.Trunc(n) || strings.ContainsAny(e.Value, "xX"):
		return 0, e.Refuse("points are a whole number, such as 0 or 12")
	}
	return int(n), nil
}
