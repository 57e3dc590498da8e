// Package plot draws distributions of final scores as pictures.
package plot

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

const width, height = 8 * vg.Inch, 6.5 * vg.Inch

// Format makes the canvas for one type of file.
type Format func() vg.CanvasWriterTo

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return func() vg.CanvasWriterTo {
			return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(160))}
		}, nil
	case ".svg":
		return func() vg.CanvasWriterTo { return vgsvg.New(width, height) }, nil
	case ".pdf":
		return func() vg.CanvasWriterTo { return pdf{vgpdf.New(width, height)} }, nil
	}
	return nil, fmt.Errorf("%q: the name must end in .png, .svg or .pdf", path)
}

// pdf mends the text of gonum's PDF canvas, whose fonts are in Windows-1252.
type pdf struct{ *vgpdf.Canvas }

func (c pdf) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.Canvas.FillString(face, at, string(encoded))
}

// Lines differ both in dashes and in colours, which are those of Okabe and Ito for colour-blind readers.
var (
	colours = []color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {0, 0, 0, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}}
	dashes  = [][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 2, 1.5, 2}}
)

// Draw writes a picture of two panels: a histogram of where nearly all games end, and below it the long
// tail, on a logarithmic scale.
func (f Format) Draw(w io.Writer, caption string, all []report.Scores) error {
	bins := report.NewBins(all, 130, 0.002)
	body := newPanel("Share of games, per "+report.Plural(bins.Step, "point"), percents{})
	tail := newPanel("Chance of this score or more", decades{})
	for i, s := range all {
		var shares, chances plotter.XYs
		for bin := range bins.Count {
			share := s.Between(bins.Start(bin), bins.Start(bin+1))
			shares = append(shares, plotter.XY{X: float64(bins.Start(bin)) - 0.5, Y: share}, plotter.XY{X: float64(bins.Start(bin+1)) - 0.5, Y: share})
		}
		for score := min(bins.Low, len(s.PMF)-1); score < len(s.PMF) && s.AtLeast(score) >= 1e-6; score++ {
			// gonum's own log scale would leave a wide gap for the axis's label.
			power := math.Log10(s.AtLeast(score))
			chances = append(chances, plotter.XY{X: float64(score) - 0.5, Y: power}, plotter.XY{X: float64(score) + 0.5, Y: power})
		}
		style := draw.LineStyle{Color: colours[i%len(colours)], Width: 1.4, Dashes: dashes[i%len(dashes)]}
		wash := colours[i%len(colours)]
		wash.A = 28
		body.Add(&plotter.Line{XYs: shares, LineStyle: style, FillColor: wash})
		tail.Add(&plotter.Line{XYs: chances, LineStyle: style})
		body.Legend.Add(fmt.Sprintf("%s (mean %.2f)", clip(report.Safe(s.Label), 40), s.Mean), &plotter.Line{LineStyle: style})
	}
	body.Y.Min, body.Y.Max = 0, body.Y.Max*(1.05+0.04*float64(len(all)))
	tail.Y.Min, tail.Y.Max = min(math.Floor(tail.Y.Min+1e-9), -1), 0

	canvas := f()
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, 10, -18, 8, -10)
	heading := body.Title.TextStyle
	heading.Font = sans(15)
	page.FillText(heading, vg.Point{X: page.Center().X, Y: page.Max.Y}, "Distribution of final scores")
	heading.Font, heading.Color = sans(10), color.Gray{Y: 70}
	top := page.Max.Y - 21
	for _, line := range wrap(report.Capital(caption), 115) {
		page.FillText(heading, vg.Point{X: page.Center().X, Y: top}, line)
		top -= 13
	}
	panels := plot.Align([][]*plot.Plot{{body}, {tail}}, draw.Tiles{Rows: 2, Cols: 1, PadY: 16}, draw.Crop(page, 0, 0, 0, top-page.Max.Y-6))
	body.Draw(panels[0][0])
	tail.Draw(panels[1][0])
	_, err := canvas.WriteTo(w)
	return err
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPanel(measure string, ticks plot.Ticker) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text, p.X.Tick.Marker, p.Y.Tick.Marker = "Final score", measure, scores{}, ticks
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding, axis.Padding = sans(10), sans(9), 4, 0
	}
	p.Legend.Top, p.Legend.TextStyle.Font, p.Legend.ThumbnailWidth, p.Legend.Padding = true, sans(10), 28, 2
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	p.Add(grid)
	return p
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// wrap breaks a caption after commas, but not those in a number.
func wrap(text string, most int) []string {
	lines := []string{""}
	for part := range strings.SplitAfterSeq(text, ",") {
		if len(lines[len(lines)-1])+len(part) > most && strings.IndexAny(part, "0123456789") != 0 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += part
	}
	return lines
}
