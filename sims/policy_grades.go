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

	// For the chunk at hand, by game. A turn that is over loses no more.
	rolls   [engine.MaxRolls][chunkSize]gradedRoll
	turns   [chunkSize]gradedTurn
	highest float64 // the largest of these losses
}

// A gradedRoll is the dice after a roll, and what the move with them lost.
type gradedRoll struct {
	loss float64
	dice uint16
}

// A gradedTurn is what a turn has lost so far, in points and in the units of an exactSum.
type gradedTurn struct {
	loss  float64
	units int64
	going float64 // 1 until the turn is over, then 0; multiplying by it avoids an unpredictable branch
}

// note records each game's dice and loss after one roll of the turn, counted from 0.
func (g *policyGrader) note(turns []packedTurn, roll int) {
	if roll == 0 {
		g.highest = 0
		for i := range turns {
			g.turns[i] = gradedTurn{going: 1}
		}
	}
	rolls, graded := g.rolls[roll][:len(turns)], g.turns[:len(turns)]
	sum, highest := int64(0), g.highest
	for i, packed := range turns {
		t := &graded[i]
		loss := float64(g.losses[packed.upper][roll][packed.dice] * t.going)
		rolls[i] = gradedRoll{loss, packed.dice}
		units, going := sumUnits(loss), 0
		if _, holds := packed.move.Held(); holds {
			going = 1
		}
		*t = gradedTurn{t.loss + loss, t.units + units, float64(going)}
		sum += units
		if loss > highest {
			highest = loss
		}
	}
	g.inTask.byRoll[roll] += sum
	g.highest = highest
}

// grade counts the losses of a chunk's finished turns.
func (w *policyWorker) grade(games []packedGame, turns []packedTurn) {
	g := w.grader
	for i, t := range turns {
		b, _ := t.move.Box()
		g.inTask.byBox[b%markLimit] += g.turns[i].units
	}
	// The games' sums lie far apart in memory. A loop that only reads them lets the processor fetch many at once.
	sums := g.gameResults.losses
	for i, game := range games {
		g.turns[i].loss += sums[game.game()]
	}
	for i, game := range games {
		sums[game.game()] = g.turns[i].loss
	}
	if g.admits(g.highest) {
		w.keepCostliest(games, turns)
	}
}

func (w *policyWorker) keepCostliest(games []packedGame, turns []packedTurn) {
	g, state := w.grader, w.states[0]
	for roll := range state.Rules.Rolls() {
		for i, t := range turns {
			if r := g.rolls[roll][i]; g.admits(r.loss) {
				state.Upper = int(t.upper)
				position := engine.Position{Card: state.Card(), Dice: w.stream.rolls[r.dice], Roll: roll + 1}
				made := engine.Decision{Position: position, Move: w.moves[roll][t.upper][r.dice]}
				g.keep(Mistake{Decision: made, Game: g.firstGame + games[i].game(), Loss: r.loss})
			}
		}
	}
}

// restoreCard replays a mistake's game to find its whole card, which a packedGame does not keep.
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
