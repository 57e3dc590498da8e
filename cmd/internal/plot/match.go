package plot

import (
	"fmt"
	"image/color"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/estimate"
)

// Marks differ both in shape and in colour.
var shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}}

// DrawMatch writes a picture of each strategy's share of wins with its interval: as the games fell, with
// the luck taken out, and seat by seat. It returns the letters of the labels that it could not draw.
func (f Format) DrawMatch(w io.Writer, m report.Match) (lost string, err error) {
	letters := lettering{canvas: f.canvas()}
	players := len(m.Standings)
	panel := newPanel("Share of games won, with its 95% interval", percentTicks)
	panel.X.Label.Text = "The seats are with the luck taken out. Seat 1 moves first."
	columns := plot.ConstantTicks{{Value: 0, Label: "As played"}, {Value: 1, Label: "Luck taken out"}}
	if !m.Judged() {
		panel.X.Label.Text, columns = "Seat 1 moves first.", columns[:1]
	}
	for seat := range players {
		columns = append(columns, plot.Tick{Value: float64(len(columns)), Label: fmt.Sprint("Seat ", seat+1)})
	}
	panel.X.Tick.Marker = columns

	even := &plotter.Line{
		XYs:       plotter.XYs{{X: -0.5, Y: 1 / float64(players)}, {X: float64(len(columns)) - 0.5, Y: 1 / float64(players)}},
		LineStyle: draw.LineStyle{Color: color.Gray{Y: 110}, Width: 1, Dashes: []vg.Length{4, 3}},
	}
	panel.Add(even)
	for i := range m.Standings {
		offset := (float64(i) - float64(players-1)/2) * min(0.12, 0.7/float64(players))
		shares := m.Shares(i)
		if !m.Judged() { // Then the first two are the same.
			shares = shares[1:]
		}
		marks, bars := shareMarks(shares, offset)
		marks.GlyphStyle = draw.GlyphStyle{Color: colours[i%len(colours)], Radius: 3, Shape: shapes[i%len(shapes)]}
		bars.LineStyle = draw.LineStyle{Color: marks.Color, Width: 1.2}
		panel.Add(bars, marks)
		panel.Legend.Add(letters.legend(m.Name(i), ": "+report.Share(m.Shares(i)[1])), marks)
	}
	panel.Legend.Add("An even share", even)
	spread := max(panel.Y.Max-panel.Y.Min, 0.002)
	panel.Y.Min -= 0.06 * spread
	panel.Y.Max += spread * (0.08 + 0.05*float64(players)) // room for the legend

	panel.Draw(f.newPage(&letters, fmt.Sprintf("Who wins at a table of %d", players), m.Caption()))
	_, err = letters.canvas.WriteTo(w)
	return string(letters.lost), err
}

// shareMarks puts each share that has games in its own column.
func shareMarks(shares []estimate.Estimate, offset float64) (*plotter.Scatter, *plotter.YErrorBars) {
	bars := &plotter.YErrorBars{CapWidth: 6}
	for column, share := range shares {
		if !share.TellingShare() {
			share.Margin = 0
		}
		if share.Games > 0 {
			bars.XYs = append(bars.XYs, plotter.XY{X: float64(column) + offset, Y: share.Value})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{share.Margin, share.Margin})
		}
	}
	return &plotter.Scatter{XYs: bars.XYs}, bars
}
