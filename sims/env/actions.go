package env

import "github.com/yahtzee/yahtzee/engine"

// Actions returns the move of each of the Gymnasium environment's actions with some dice, legal or not.
// The first roll again the dice whose bits are set in the action plus one, with bit 0 for the lowest die.
// Each of the others scores in a box.
func Actions(rules engine.Rules, dice engine.Dice) (moves []engine.Move) {
	faces := dice.Faces()
	for rolled := 1; rolled < 1<<len(faces); rolled++ {
		var held engine.Dice
		for i, face := range faces {
			if rolled>>i&1 == 0 {
				held = held.With(face)
			}
		}
		moves = append(moves, engine.Hold(held))
	}
	for b := range rules.Boxes().All() {
		moves = append(moves, engine.ScoreIn(b))
	}
	return moves
}
