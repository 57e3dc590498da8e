package sims

import "github.com/yahtzee/yahtzee/engine"

// Game is one finished game of a run.
type Game struct {
	Number uint64
	Card   engine.Card
	// Score is the card's total or, if the first card had none, the points scored since.
	Score int

	start engine.Card
	log   gameLog
}

// A gameLog has each roll and move of a game, by turn and roll.
type gameLog [engine.NumBoxes][engine.LastRoll]struct {
	dice engine.Dice
	move engine.Move
}

// Decisions returns the game's moves in order.
func (g Game) Decisions() []engine.Decision {
	var decisions []engine.Decision
	card := g.start
	for _, turn := range g.log {
		for i, step := range turn {
			if step.dice.Len() == 0 {
				break
			}
			decisions = append(decisions, engine.Decision{Position: engine.Position{Card: card, Dice: step.dice, Roll: i + 1}, Move: step.move})
			if b, scores := step.move.Box(); scores {
				card, _ = card.Fill(step.dice, b) // the move was checked when it was played
			}
		}
	}
	return decisions
}
