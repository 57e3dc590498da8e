package sims

import (
	"github.com/yahtzee/yahtzee/engine"
)

// Game is one finished game of a run.
type Game struct {
	Number uint64
	Card   engine.Card
	// Score is the card's total or, if the first card had none, the points scored since.
	Score int
	// Loss is the expected points that its moves gave up. Only [Compare] works that out.
	Loss float64

	start engine.Card
	log   gameLog
}

// A gameLog has each turn of a game, by the number of boxes that were filled before it.
type gameLog [engine.NumBoxes]turnLog

// A turnLog has the rolls and moves of a turn so far.
type turnLog struct {
	dice  [engine.MaxRolls]engine.Dice
	moves [engine.MaxRolls]engine.Move
	rolls uint8
}

// lastMove is, before the first roll, the move that holds no dice.
func (t *turnLog) lastMove() engine.Move { return t.moves[max(t.rolls, 1)-1] }

func (t *turnLog) lastDice() engine.Dice { return t.dice[t.rolls-1] }

// box returns where the turn was scored. It is not ok while the turn goes on.
func (t *turnLog) box() (b engine.Box, ok bool) { return t.lastMove().Box() }

// roll rolls the dice that the last move left, from the turn's draw.
func (t *turnLog) roll(dice *throws, draw uint64) {
	t.dice[t.rolls] = dice.roll(draw, int(t.rolls)+1, t.lastMove())
	t.rolls++
}

// Decisions returns the game's moves in order.
func (g Game) Decisions() []engine.Decision {
	var decisions []engine.Decision
	card := g.start
	for _, turn := range g.log {
		for i := range int(turn.rolls) {
			position := engine.Position{Card: card, Dice: turn.dice[i], Roll: i + 1}
			decisions = append(decisions, engine.Decision{Position: position, Move: turn.moves[i]})
		}
		if b, scored := turn.box(); scored {
			card, _ = card.Fill(turn.lastDice(), b) // the move was checked when it was played
		}
	}
	return decisions
}
