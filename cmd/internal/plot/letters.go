package plot

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

const (
	longestLabel = 40
	// standIn is drawn for a letter that cannot be.
	standIn = '□'
)

// A lettering fits users' text to a canvas, and notes the letters that are lost.
type lettering struct {
	canvas vg.Canvas
	lost   []rune
}

// legend returns a user's label, and our own words after it, as they are to be drawn.
func (l *lettering) legend(label, after string) string {
	letters := []rune(clip(norm.NFC.String(report.Safe(label)), longestLabel))
	_, isSVG := l.canvas.(*vgsvg.Canvas)
	room := ""
	for i, letter := range letters {
		switch {
		case drawable(letter):
		case isSVG: // The viewer has other fonts, whose letters are often wider than the gap left for them.
			room += " "
		default:
			letters[i] = standIn
			if !slices.Contains(l.lost, letter) {
				l.lost = append(l.lost, letter)
			}
		}
	}
	return string(letters) + after + room
}

// drawable reports whether the font has a letter. It has Hebrew, but that would be drawn from the left.
func drawable(letter rune) bool {
	glyph, err := font.DefaultCache.Lookup(sans(10), 10).Face.GlyphIndex(nil, letter)
	return err == nil && glyph != 0 && !unicode.Is(unicode.Hebrew, letter)
}

func clip(text string, most int) string {
	runes := []rune(text)
	if len(runes) > most {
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

// pdf mends gonum's PDF canvas, whose text is in Windows-1252: any other is drawn as shapes.
type pdf struct{ *vgpdf.Canvas }

func (c pdf) FillString(face font.Face, at vg.Point, text string) {
	encoded, err := charmap.Windows1252.NewEncoder().String(text)
	if err == nil {
		c.Canvas.FillString(face, at, encoded)
		return
	}
	for _, letter := range text {
		c.Fill(outline(face, at, letter))
		at.X += face.Width(string(letter))
	}
}

// outline returns the shape of a letter that stands at a point.
func outline(face font.Face, at vg.Point, letter rune) (path vg.Path) {
	// Neither can fail with the font that is built in.
	glyph, _ := face.Face.GlyphIndex(nil, letter)
	em := fixed.I(int(face.Face.UnitsPerEm()))
	segments, _ := face.Face.LoadGlyph(nil, glyph, em, nil)
	scale := face.Font.Size / vg.Length(em)
	var pen vg.Point
	for _, segment := range segments {
		var points [3]vg.Point
		for i, p := range segment.Args {
			points[i] = vg.Point{X: at.X + scale*vg.Length(p.X), Y: at.Y - scale*vg.Length(p.Y)}
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen = points[0]
			path.Move(pen)
		case sfnt.SegmentOpLineTo:
			pen = points[0]
			path.Line(pen)
		default: // TrueType's curves are quadratic, and PDF has only cubic ones.
			pull := points[0].Scale(2.0 / 3)
			path.CubeTo(pen.Scale(1.0/3).Add(pull), points[1].Scale(1.0/3).Add(pull), points[1])
			pen = points[1]
		}
	}
	return path
}
