// Package plot draws final scores, matches and reviewed games as pictures.
package plot

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/yahtzee/yahtzee/cmd/internal/histogram"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

const width, height = 8 * vg.Inch, 6.5 * vg.Inch

// Format says how to draw a picture.
type Format struct {
	// Title stands in place of the picture's own, unless it is empty.
	Title  string
	canvas func() vg.CanvasWriterTo
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (f Format, err error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		f.canvas = func() vg.CanvasWriterTo {
			return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(160))}
		}
	case ".svg":
		f.canvas = func() vg.CanvasWriterTo { return vgsvg.New(width, height) }
	case ".pdf":
		f.canvas = func() vg.CanvasWriterTo { return pdf{vgpdf.New(width, height)} }
	default:
		err = fmt.Errorf("%q: the name must end in .png, .svg or .pdf", path)
	}
	return f, err
}

// Lines differ both in dashes and in colours, which are those of Okabe and Ito for colour-blind readers.
var (
	colours = []color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {0, 0, 0, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {120, 120, 120, 255}}
	dashes  = [][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 2, 1.5, 2}}
)

func lineStyle(i int) draw.LineStyle {
	return draw.LineStyle{Color: colours[i%len(colours)], Width: 1.4, Dashes: dashes[i%len(dashes)]}
}

// Draw writes a picture of two panels: a histogram, and below it the chance of each score or more, on a
// logarithmic scale. They share their range of scores. It returns the letters of the labels that it could not draw.
func (f Format) Draw(w io.Writer, caption string, all []report.Scores, marks []Mark) (lost string, err error) {
	letters := lettering{canvas: f.canvas()}
	bins := report.Histogram(all, 170, 0.0001)
	low, high := scoreRange(bins, all, marks)
	body := newPanel("Share of games, per "+words.Plural(bins.Step, "point"), percentTicks)
	tail := newPanel("Share with this score or more", decadeTicks)
	for i, s := range all {
		style := lineStyle(i)
		wash := colours[i%len(colours)]
		wash.A = 28
		body.Add(&plotter.Line{XYs: shares(s, bins), LineStyle: style, FillColor: wash})
		tail.Add(&plotter.Line{XYs: chances(s, low, high), LineStyle: style})
		body.Legend.Add(letters.legend(s.Label, fmt.Sprintf(" (mean %.2f)", s.Mean)), &plotter.Line{LineStyle: style})
	}
	body.Y.Min = 0
	tail.Y.Min = min(math.Floor(tail.Y.Min+1e-9), -1)
	tail.Y.Max = 0
	for _, m := range marks {
		body.Add(markLine{Mark: m, top: body.Y.Max})
		tail.Add(markLine{Mark: m, label: m.label(all)})
	}
	body.Y.Max *= 1.05 + 0.04*float64(len(all)) // room for the legend
	for _, panel := range []*plot.Plot{body, tail} {
		panel.X.Min, panel.X.Max = float64(low)-0.5, float64(high)+0.5
	}

	page := f.newPage(&letters, "Distribution of final scores", caption)
	panels := plot.Align([][]*plot.Plot{{body}, {tail}}, draw.Tiles{Rows: 2, Cols: 1, PadY: 16}, page)
	body.Draw(panels[0][0])
	tail.Draw(panels[1][0])
	_, err = letters.canvas.WriteTo(w)
	return string(letters.lost), err
}

// scoreRange returns the range of the bins, widened for the marks that are not above every possible score.
func scoreRange(bins histogram.Bins, all []report.Scores, marks []Mark) (low, high int) {
	low, high = bins.Low, bins.Start(bins.Count)-1
	for _, m := range marks {
		if slices.ContainsFunc(all, func(s report.Scores) bool { return m.Score <= len(s.PMF) }) {
			low, high = min(low, m.Score-bins.Step), max(high, m.Score+bins.Step)
		}
	}
	return low, high
}

// shares returns the steps of a histogram.
func shares(s report.Scores, bins histogram.Bins) (steps plotter.XYs) {
	for bin, share := range bins.Shares(s.Distribution) {
		low := bins.Start(bin)
		end := bins.Start(bin + 1)
		steps = append(steps, plotter.XY{X: float64(low) - 0.5, Y: share}, plotter.XY{X: float64(end) - 0.5, Y: share})
	}
	return steps
}

// chances returns the steps of the tail as powers of ten. gonum's own log scale would leave a wide gap
// for the axis's label.
func chances(s report.Scores, low, high int) (steps plotter.XYs) {
	for score := min(low, len(s.PMF)-1); score <= high && s.AtLeast(score) >= 1e-6; score++ {
		power := math.Log10(s.AtLeast(score))
		steps = append(steps, plotter.XY{X: float64(score) - 0.5, Y: power}, plotter.XY{X: float64(score) + 0.5, Y: power})
	}
	return steps
}

// newPage draws the background, title and caption, and returns the room below them.
func (f Format) newPage(letters *lettering, title, caption string) draw.Canvas {
	title = letters.fit(cmp.Or(f.Title, title), "")
	page := draw.New(letters.canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, 10, -18, 8, -10)
	heading := plot.New().Title.TextStyle
	heading.Font = sans(15)
	heading.Font.Size *= min(1, page.Size().X/heading.Width(title))
	page.FillText(heading, vg.Point{X: page.Center().X, Y: page.Max.Y}, title)
	heading.Font = sans(10)
	heading.Color = color.Gray{Y: 70}
	top := page.Max.Y - 21
	for _, line := range wrap(words.Capital(caption), 115) {
		page.FillText(heading, vg.Point{X: page.Center().X, Y: top}, line)
		top -= 13
	}
	return draw.Crop(page, 0, 0, 0, top-page.Max.Y-6)
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPanel(measure string, ticks plot.TickerFunc) *plot.Plot {
	p := plot.New()
	p.X.Label.Text = "Final score"
	p.X.Tick.Marker = plot.TickerFunc(scoreTicks)
	p.Y.Label.Text = measure
	p.Y.Tick.Marker = ticks
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans(10)
		axis.Label.Padding = 4
		axis.Tick.Label.Font = sans(9)
		axis.Padding = 0
	}
	p.Legend.Top = true
	p.Legend.TextStyle.Font = sans(10)
	p.Legend.ThumbnailWidth = 28
	p.Legend.Padding = 2
	grid := plotter.NewGrid()
	grid.Horizontal.Color = color.Gray{Y: 228}
	grid.Vertical.Color = grid.Horizontal.Color
	p.Add(grid)
	return p
}
