package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

// Detail is how finely sentences give their figures.
type Detail int

const (
	// Precise is for the terminal: "16.67%" and "4.09 points".
	Precise Detail = iota
	// Rough is for the page, and rounds as a person would: "1 in 6" and "about 4 points".
	Rough
)

func (d Detail) chance(chance float64) string {
	if d == Rough {
		return words.Roughly(chance)
	}
	return words.Percent(chance)
}

// A figure is a number of points, rounded to some decimals.
type figure struct {
	units, decimals int
}

func (f figure) points() float64 { return float64(f.units) / math.Pow10(f.decimals) }

// String leaves out the sign.
func (f figure) String() string { return fmt.Sprintf("%.*f", f.decimals, math.Abs(f.points())) }

// amount writes a figure with its unit.
func (d Detail) amount(f figure) string {
	switch {
	case d == Precise:
		return f.String() + " points"
	case f.points() == 1:
		return "about 1 point"
	}
	return "about " + f.String() + " points"
}

// round rounds some parts and their sum, such that they still add up. It uses the largest remainder
// method: all parts are rounded down, and then those that lost most are rounded up instead.
func (d Detail) round(parts ...float64) (sum figure, rounded []figure) {
	total := 0.0
	for _, part := range parts {
		total += part
	}
	switch {
	case d == Precise:
		sum.decimals = 2
	case math.Abs(total) < 0.95:
		sum.decimals = 1
	}
	scale := math.Pow10(sum.decimals)
	sum.units = int(math.RoundToEven(total * scale))
	missing := sum.units
	var order []int
	for i, part := range parts {
		rounded = append(rounded, figure{int(math.Floor(part * scale)), sum.decimals})
		missing -= rounded[i].units
		order = append(order, i)
	}
	remainder := func(i int) float64 { return float64(parts[i]*scale) - float64(rounded[i].units) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainder(b), remainder(a)) })
	for _, i := range order[:missing] {
		rounded[i].units++
	}
	return sum, rounded
}
