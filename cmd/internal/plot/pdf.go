package plot

import (
	"image/color"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdf wraps gonum's PDF canvas, which supports only text in Windows-1252. Other text is drawn as outlines.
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

// SetColor keeps a translucent colour from being darkened, as gonum would premultiply it by its opacity.
func (c pdf) SetColor(colour color.Color) {
	if plain, ok := colour.(color.NRGBA); ok {
		colour = color.RGBA(plain)
	}
	c.Canvas.SetColor(colour)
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
