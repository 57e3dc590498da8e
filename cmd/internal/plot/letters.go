package plot

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
)

const (
	longestLabel = 40
	// standIn is drawn for a letter that cannot be.
	standIn = '□'
)

// A lettering fits users' text to a canvas, and notes the letters that are lost.
type lettering struct {
	canvas vg.CanvasWriterTo
	lost   []rune
}

// legend returns a user's label, and our own words after it, as they are to be drawn.
func (l *lettering) legend(label, after string) string {
	return l.fit(clip(norm.NFC.String(words.Safe(label)), longestLabel), after)
}

// fit is legend for text of any length.
func (l *lettering) fit(text, after string) string {
	letters := []rune(norm.NFC.String(words.Safe(text)))
	_, isSVG := l.canvas.(*vgsvg.Canvas)
	room := 0
	for i, letter := range letters {
		switch {
		case drawable(letter):
		case isSVG: // The viewer has other fonts, whose letters are often wider than the gap left for them.
			room++
		default:
			letters[i] = standIn
			if !slices.Contains(l.lost, letter) {
				l.lost = append(l.lost, letter)
			}
		}
	}
	return string(letters) + after + strings.Repeat(" ", room)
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
