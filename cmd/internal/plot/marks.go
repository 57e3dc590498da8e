package plot

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

// A Mark is a vertical line at a score, labelled as in "300 or more" or "150 or less".
type Mark struct {
	Score  int
	OrLess bool
}

// label has the mark's chance too, if there is only one strategy.
func (m Mark) label(all []report.Scores) string {
	text, chance := fmt.Sprint(m.Score, " or more"), all[0].AtLeast(m.Score)
	if m.OrLess {
		text, chance = fmt.Sprint(m.Score, " or less"), all[0].AtMost(m.Score)
	}
	if len(all) > 1 {
		return text
	}
	return text + ": " + all[0].Share(chance)
}

// A markLine draws a mark from the foot of a panel up to a height, with any label along it.
type markLine struct {
	Mark
	top   float64
	label string
}

// Plot implements [plot.Plotter].
func (m markLine) Plot(c draw.Canvas, panel *plot.Plot) {
	toX, toY := panel.Transforms(&c)
	side, across := vg.Length(1), draw.YTop // of the line, where the marked scores are
	if m.OrLess {
		side, across = -1, draw.YBottom
	}
	x := toX(float64(m.Score) - float64(side)/2)
	if !c.ContainsX(x) {
		return
	}
	grey := color.Gray{Y: 70}
	c.StrokeLine2(draw.LineStyle{Color: grey, Width: 0.8, Dashes: []vg.Length{3, 2}}, x, c.Min.Y, x, toY(m.top))

	style := panel.Legend.TextStyle
	style.Font, style.Color, style.Rotation, style.YAlign = sans(9), grey, math.Pi/2, across
	if x > c.Max.X-12 || x < c.Min.X+12 { // There is no room on that side.
		side, style.YAlign = -side, draw.YTop+draw.YBottom-across
	}
	// The curves fall from the upper left, so the label stands in a free corner.
	at := vg.Point{X: x + 2*side, Y: c.Min.Y + 4}
	if x > c.Center().X {
		at.Y, style.XAlign = c.Max.Y-4, draw.XRight
	}
	c.FillText(style, at, m.label)
}
