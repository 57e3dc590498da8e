package sims

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A policyGrader grades the moves of a policyWorker, from the losses of its plans.
type policyGrader struct {
	grades
	*gameResults
	firstGame uint64
	losses    [256]*turn.PlanLosses // by upper subtotal
	turns     [chunkSize]gradedTurn
}

// A gradedTurn is a packedTurn's rolls and their losses. A turn that is over loses no more.
type gradedTurn struct {
	losses [engine.MaxRolls]float64
	dice   [engine.MaxRolls]uint16
	going  uint8 // 1 or 0, to spare the loops a branch that cannot be foreseen
}

// note keeps the dice and the losses of a roll, counted from 0.
func (g *policyGrader) note(turns []packedTurn, roll int) {
	for i, packed := range turns {
		t := &g.turns[i]
		if roll == 0 {
			t.going = 1
		}
		t.dice[roll] = packed.dice
		t.losses[roll] = g.losses[packed.upper][roll][packed.dice] * float64(t.going)
		t.going = 0
		if _, holds := packed.move.Held(); holds {
			t.going = 1
		}
	}
}

// grade counts the losses of a chunk's finished turns.
func (w *policyWorker) grade(games []packedGame, turns []packedTurn) {
	g := w.grader
	state := w.states[0]
	var lost [chunkSize]float64
	for i, t := range turns {
		b, _ := t.move.Box()
		for roll, loss := range g.turns[i].losses[:state.Rules.Rolls()] {
			lost[i] += loss
			g.count(roll, b, loss)
			if g.admits(loss) {
				dice := g.turns[i].dice[roll]
				state.Upper = int(t.upper)
				position := engine.Position{Card: state.Card(), Dice: w.stream.rolls[dice], Roll: roll + 1}
				made := engine.Decision{Position: position, Move: w.moves[roll][t.upper][dice]}
				g.keep(Mistake{Decision: made, Game: g.firstGame + games[i].game(), Loss: loss})
			}
		}
	}
	// In a loop of its own, the processor waits for many games' sums at once.
	for i, game := range games {
		g.gameResults.losses[game.game()] += lost[i]
	}
}

// restoreCard plays a mistake's game again, to find the whole card that a packed game does not have.
func (r *run) restoreCard(s Strategy, m *Mistake) error {
	c := Config{Card: r.Card, Games: 1, FirstGame: m.Game, Seed: r.Seed, Workers: 1}
	c.Each = func(g Game) error {
		for _, d := range g.Decisions() {
			if d.Position.Card.State().Filled == m.Position.Card.State().Filled {
				m.Position.Card = d.Position.Card
			}
		}
		return nil
	}
	_, err := Simulate(r.ctx, c, s)
	return err
}
