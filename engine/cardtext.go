package engine

import (
	"io"

	"github.com/yahtzee/yahtzee/engine/internal/sheet"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// ParseCard reads a card in full, as in "ones=3,full-house=25,yahtzee=50,yahtzee-bonus=100", or in short,
// as in "open=ls+chance,upper=55,lower=125,yahtzee=50". "empty" and "" are a new card.
// A card that no game can lead to is refused.
func ParseCard(r Rules, text string) (Card, error) {
	return buildCard(r, sheet.List(text))
}

// ReadCard reads a card file: either form of [ParseCard], or one box a line as people type it or a
// spreadsheet saves it. Rows for totals and the upper bonus are checked against the boxes.
func ReadCard(r Rules, file io.Reader) (Card, error) {
	text, err := typed.ReadFile(file)
	if err != nil {
		return Card{}, err
	}
	entries, err := sheet.Read(text, func(box int) []int { return r.Possible(Box(box)) })
	if err != nil {
		return Card{}, err
	}
	return buildCard(r, entries)
}
