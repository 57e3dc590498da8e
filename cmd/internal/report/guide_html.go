package report

import (
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// HTML writes the guide as one page that needs no other file, and prints on two sheets.
func (g Guide) HTML(w io.Writer) error {
	return writeHTML(w, "guide.html", g, template.FuncMap{
		"small":    words.Small,
		"percent":  roughPercent,
		"oneIn":    words.OneIn,
		"isGain":   func(cell string) bool { return strings.HasPrefix(cell, "+") },
		"barWidth": g.barWidth,
		"missesOf": g.missesOf,
	})
}

// barWidth returns the length of a price's bar, in percent of the longest.
func (g Guide) barWidth(price float64) int {
	if price == 0 {
		return 0
	}
	return int(math.Ceil(100 * price / g.Tips[len(g.Tips)-1].Price))
}

func (g Guide) missesOf(b engine.Box) []guide.NearMiss {
	return slices.DeleteFunc(slices.Clone(g.NearMisses), func(miss guide.NearMiss) bool { return miss.Box != b })
}

// roughPercent is as precise as a player at a table needs.
func roughPercent(chance float64) string {
	switch {
	case chance < 0.001 || chance > 0.995:
		return words.Percent(chance)
	case chance < 0.0995:
		return fmt.Sprintf("%.1f%%", 100*chance)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}
