package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
)

// A die is the page's icon: white pips on a square of one colour.
type die struct {
	Face struct {
		Side float64 `xml:"width,attr"`
		Fill string  `xml:"fill,attr"`
	} `xml:"rect"`
	Pips []struct {
		X      float64 `xml:"cx,attr"`
		Y      float64 `xml:"cy,attr"`
		Radius float64 `xml:"r,attr"`
	} `xml:"g>circle"`
}

// addIcons draws the icon as PNG, which is all that a home screen takes.
func addIcons(site files, svg []byte) error {
	var d die
	if err := xml.Unmarshal(svg, &d); err != nil {
		return err
	}
	var face color.RGBA
	if _, err := fmt.Sscanf(d.Face.Fill, "#%02x%02x%02x", &face.R, &face.G, &face.B); err != nil {
		return fmt.Errorf("the icon's colour %q: %w", d.Face.Fill, err)
	}
	for _, size := range []int{180, 192, 512} {
		var file bytes.Buffer
		if err := png.Encode(&file, d.draw(face, size)); err != nil {
			return err
		}
		site[fmt.Sprintf("icon-%d.png", size)] = file.Bytes()
	}
	return nil
}

// draw fills the whole square, since a phone cuts its own shape from it. The pips keep clear of any such cut.
func (d die) draw(face color.RGBA, size int) image.Image {
	const margin = 0.05
	scale := (1 - 2*margin) * float64(size) / d.Face.Side
	offset := margin*float64(size) - 0.5
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			white := 0.0
			for _, pip := range d.Pips {
				distance := math.Hypot(offset+scale*pip.X-float64(x), offset+scale*pip.Y-float64(y))
				white = max(white, min(scale*pip.Radius-distance+0.5, 1))
			}
			mix := func(c uint8) uint8 { return c + uint8(white*float64(255-c)) }
			picture.SetRGBA(x, y, color.RGBA{mix(face.R), mix(face.G), mix(face.B), 255})
		}
	}
	return picture
}
