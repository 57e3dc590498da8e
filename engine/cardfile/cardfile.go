// Package cardfile reads a card from a file, as people type it or a spreadsheet saves it.
package cardfile

import (
	"io"

	"github.com/yahtzee/yahtzee/engine"
)

// Read returns the card in a file.
func Read(rules engine.Rules, file io.Reader) (engine.Card, error) {
	return engine.ReadCard(rules, file)
}
