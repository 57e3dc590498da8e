package sims

import (
	"github.com/yahtzee/yahtzee/engine"
)

// Game is one finished game of a run.
type Game struct {
	Number uint64
	Card   engine.Card
	// Score is the card's total. If the starting card had no total, it is the points scored in this run.
	Score int
	// Loss is the expected points that its moves gave up. Only [Compare] works that out.
	Loss float64

	start engine.Card
	log   []step
}

// A step is one roll, and the move that was made with it.
type step struct {
	dice engine.Dice
	move engine.Move
}

// A turnLog has the steps of a turn so far, and room for all that it can have.
type turnLog []step

// lastMove returns the latest move. Before the first roll, that is the move that holds no dice.
func (t turnLog) lastMove() (m engine.Move) {
	if len(t) > 0 {
		m = t.last().move
	}
	return m
}

func (t turnLog) last() *step { return &t[len(t)-1] }

// box returns the box that the turn was scored in. ok is false if the turn is not over.
func (t turnLog) box() (b engine.Box, ok bool) { return t.lastMove().Box() }

// roll rerolls the dice that the last move did not hold, and appends a step. The caller must fill in the step's move.
func (t *turnLog) roll(dice *throws, draw uint64) *step {
	*t = append(*t, step{dice: dice.roll(draw, len(*t)+1, t.lastMove())})
	return t.last()
}

// Decisions returns the game's moves in order.
func (g Game) Decisions() []engine.Decision {
	decisions := make([]engine.Decision, len(g.log))
	p := engine.Position{Card: g.start}
	for i, s := range g.log {
		p.Dice = s.dice
		p.Roll++
		decisions[i] = engine.Decision{Position: p, Move: s.move}
		if b, scores := s.move.Box(); scores {
			p.Card, _ = p.Fill(b) // the move was checked when it was played
			p.Roll = 0
		}
	}
	return decisions
}

// mostSteps returns the most rolls that a game from a state can have.
func mostSteps(s engine.State) int { return s.Open().Len()*s.Rules.Rolls() + s.Spare() }
