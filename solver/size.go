package solver

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/internal/states"
)

// TableBytes returns the memory that the expected scores of a card and all its later turns take. It solves nothing.
func TableBytes(card engine.Card) int64 {
	return points.New(states.New(card.State(), states.ByProspects), engine.RulesOfThumb{}, true).Bytes()
}
