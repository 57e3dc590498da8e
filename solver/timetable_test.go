package solver_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// Whichever boxes a player fills, the tables fit from the turns that the timetable promises.
func TestTimetableHoldsForAnyCard(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for _, text := range []string{"official", "yatzy,saved-rolls=on", "kniffel,bonus-rolls=3", "maxi-yatzy,castle=off,tower=off,pair=off"} {
		rules, _ := engine.ParseRules(text)
		for _, limit := range []int64{3 << 20, 40 << 20} {
			table := solver.NewCache(solver.Options{MaxMemory: limit}).Timetable(rules, 1)
			if table.Win < table.Points || table.Win == 1 || table.Points > rules.Boxes().Len() {
				t.Errorf("%s in %d bytes has %+v", rules, limit, table)
			}
			rolls := slices.Collect(rules.Cup().Rolls())
			for range 5 {
				for turn, card := 1, engine.NewCard(rules); !card.State().Done(); turn++ {
					if turn == table.Points && solver.OptimalMemory(card, solver.Goal{}) > limit || turn == table.Win && solver.WinnerMemory(card) > limit {
						t.Errorf("%s in %d bytes has %+v, but %s does not fit", rules, limit, table, card)
					}
					p := engine.Position{Card: card, Dice: rolls[random.IntN(len(rolls))], Roll: 1}
					boxes := slices.Collect(card.State().Choices(p.Dice).All())
					card, _ = p.Fill(boxes[random.IntN(len(boxes))])
				}
			}
		}
	}
}
