package plot

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

const mistakesMarked = 5

// A mistake is a costly move, and the seat that made it.
type mistake struct {
	review.Decision
	seat int
}

// DrawGame writes a picture of each player's chance of winning through a game or, for someone who plays alone,
// of the expected score. It numbers the costliest moves, and returns the letters that it could not draw.
func (f Format) DrawGame(w io.Writer, g skill.Reviewed) (lost string, err error) {
	letters := lettering{canvas: f.canvas()}
	title, panel := "Expected final score through the game", newPanel("Expected final score", scoreTicks)
	height := func(p review.Prospect) float64 { return p.Expected }
	// A large game has no chances in its first turns, and one that stops there is drawn by its expected scores.
	forWin := slices.ContainsFunc(g.Players[0].Course, func(p review.Prospect) bool { return p.HasChance })
	if forWin {
		title, panel = "Chances of winning through the game", newPanel("Chance of winning", percentTicks)
		height = func(p review.Prospect) float64 { return p.Chance }
		panel.Y.Min, panel.Y.Max = 0, 1
	}
	var lines []*plotter.Line
	for seat, p := range g.Players {
		line := &plotter.Line{LineStyle: lineStyle(seat)}
		for _, prospect := range p.Course {
			if prospect.HasChance == forWin {
				line.XYs = append(line.XYs, plotter.XY{X: prospect.Rounds, Y: height(prospect)})
			}
		}
		lines = append(lines, line)
		// The dot shows where a game without any turn stands.
		panel.Add(line, &plotter.Scatter{XYs: line.XYs[len(line.XYs)-1:], GlyphStyle: draw.GlyphStyle{Color: line.Color, Radius: 2.5, Shape: draw.CircleGlyph{}}})
		panel.Legend.Add(letters.legend(words.Who(p.Name), fmt.Sprintf(" (%d points)", g.Game.Cards()[seat].State().Total)), line)
	}
	mistakes := newPanel("", scoreTicks).Legend
	for i, m := range costliest(g.Players, forWin) {
		// A mark stands within its turn, by the number of its roll.
		course := lines[m.seat].XYs
		start := float64(m.Turn-1) + float64(m.seat)/float64(len(lines))
		turn := slices.IndexFunc(course, func(at plotter.XY) bool { return at.X > start-solver.Tolerance })
		from, to := course[turn], course[min(turn+1, len(course)-1)]
		part := float64(m.Position.Roll) / float64(m.Position.Card.State().Rolls()+1)
		b := badge{plotter.XY{X: from.X + float64(part*(to.X-from.X)), Y: from.Y + float64(part*(to.Y-from.Y))}, i + 1, lines[m.seat].LineStyle}
		panel.Add(b)
		mistakes.Add(letters.legend(clip(words.Who(g.Players[m.seat].Name), longestLabel/3), m.describe()), b)
	}
	panel.X.Label.Text = "Rounds played"
	panel.X.Min, panel.X.Max = math.Floor(panel.X.Min), max(math.Ceil(panel.X.Max), math.Floor(panel.X.Min)+1)
	panel.X.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		return roundTicks(low, high, 1, 20, func(rounds float64) string { return strconv.Itoa(int(rounds)) })
	})
	margin := 0.03
	if !forWin {
		margin = 3
	}
	panel.Y.Min, panel.Y.Max = panel.Y.Min-margin, panel.Y.Max+margin

	page := f.newPage(&letters, title, fmt.Sprint(g.Rules(), " rules; numbers mark the costliest mistakes"))
	// The lines can run anywhere, so both legends stand below the panel.
	names := panel.Legend
	panel.Legend = plot.NewLegend()
	names.Left, mistakes.Left = true, true
	below := max(names.Rectangle(page).Size().Y, mistakes.Rectangle(page).Size().Y)
	panel.Draw(draw.Crop(page, 0, 0, below+12, 0))
	foot := draw.Crop(page, 0, 0, 0, below-page.Size().Y)
	names.Draw(foot)
	mistakes.Draw(draw.Crop(foot, names.Rectangle(page).Size().X+10, 0, 0, 0))
	_, err = letters.canvas.WriteTo(w)
	return string(letters.lost), err
}

// costliest returns the few mistakes to mark. For the win, those are the ones that cost a chance of winning.
func costliest(players []review.Player, forWin bool) (all []mistake) {
	for seat, p := range players {
		for _, d := range p.Mistakes() {
			if !forWin || d.Cost.Chance > 0 {
				all = append(all, mistake{d, seat})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b mistake) int { return b.Cost.Compare(a.Cost) })
	return all[:min(mistakesMarked, len(all))]
}

func (m mistake) describe() string {
	cost := words.Small(m.Cost.Points) + " points"
	if m.Cost.Chance > 0 {
		cost = words.Percent(m.Cost.Chance)
	}
	return fmt.Sprintf(", turn %d: %s %s cost %s", m.Turn, m.Position.Dice, m.Move, cost)
}

// A badge is a number on a disc, in a plot or in its legend.
type badge struct {
	at     plotter.XY
	number int
	style  draw.LineStyle
}

func (b badge) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	b.draw(c, vg.Point{X: x(b.at.X), Y: y(b.at.Y)})
}

func (b badge) Thumbnail(c *draw.Canvas) { b.draw(*c, vg.Point{X: c.Max.X - 7, Y: c.Center().Y}) }

func (b badge) draw(c draw.Canvas, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: b.style.Color, Radius: 5.5, Shape: draw.CircleGlyph{}}, at)
	number := draw.TextStyle{Color: color.White, Font: sans(8), XAlign: draw.XCenter, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
	c.FillText(number, at, strconv.Itoa(b.number))
}
