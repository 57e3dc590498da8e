package report

import (
	_ "embed"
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

//go:embed guide.html
var guidePage string

// HTML writes the guide as one page that needs no other file, and prints on two sheets.
func (g Guide) HTML(w io.Writer) error {
	page, err := template.New("guide").Funcs(template.FuncMap{
		"small":    words.Small,
		"percent":  roughPercent,
		"oneIn":    words.OneIn,
		"faces":    words.Faces,
		"isGain":   func(cell string) bool { return strings.HasPrefix(cell, "+") },
		"game":     g.gameTitle,
		"barWidth": g.barWidth,
		"missesOf": g.missesOf,
	}).Parse(guidePage)
	if err != nil {
		return err
	}
	return page.Execute(w, g)
}

func (g Guide) gameTitle() string {
	if g.Rules.Game() == "classic-yacht" {
		return "Classic Yacht"
	}
	return g.Rules.Title(engine.Yahtzee)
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
