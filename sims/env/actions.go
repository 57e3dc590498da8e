package env

import "github.com/yahtzee/yahtzee/engine"

// Actions returns the move that each action of the Gymnasium environment means with these dice, whether legal or not.
//
// The actions that roll again come first: 31 of them with five dice. For action a, the bits of a+1 say which dice to reroll,
// with bit 0 for the lowest die. Then there is one action for each box, in card order.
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
