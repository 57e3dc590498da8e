// Package cardfile reads a card from a file, as people type it or a spreadsheet saves it.
package cardfile

import (
	"bytes"
	"io"

	"golang.org/x/net/html/charset"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// Read returns the card in a file.
func Read(rules engine.Rules, file io.Reader) (engine.Card, error) {
	data, err := typed.ReadBytes(file)
	if err != nil || len(data) == 0 {
		return engine.NewCard(rules), err
	}
	text, err := charset.NewReader(bytes.NewReader(data), "text/plain")
	if err != nil {
		return engine.Card{}, err
	}
	return engine.ReadCard(rules, text)
}
