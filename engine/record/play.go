package record

// This file has the steps of a game, also for a real table, where some dice are not noted.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

var errOver = errors.New("the game is over: every box is filled")

// Roll puts a whole roll on the table. It must include the dice that are held.
func (g *Game) Roll(d engine.Dice) error { return g.rollAfter(0, d) }

// rollAfter puts dice on the table after a number of rolls that were not noted.
func (g *Game) rollAfter(skipped int, d engine.Dice) error {
	p, rolled := g.Position()
	next := engine.Position{Card: p.Card, Dice: d, Roll: p.Roll + skipped + 1}
	switch err := next.Check(); {
	case g.Over():
		return errOver
	case rolled:
		return fmt.Errorf("the dice %s wait for a move", p.Dice)
	case err != nil:
		return err
	case skipped == 0 && !d.Contains(p.Dice):
		return fmt.Errorf("the roll %s lacks the held dice %s", d, p.Dice)
	}
	g.rolls = slices.Concat(g.rolls, make([]roll, skipped), []roll{{dice: d, fate: onTable}})
	return nil
}

// JoinTurn puts dice on the table as the roll with this number, when not all rolls before it were noted.
// The turn's earlier rolls and holds are kept, and those from this number on are replaced. Giving the dice that
// are on the table changes only their number. A roll that directly follows a hold must have the held dice.
func (g *Game) JoinTurn(d engine.Dice, number int) error {
	joined := *g
	if p, rolled := g.Position(); rolled && p.Dice == d {
		joined.keepRolls(p.Roll - 1)
	} else if rolled {
		joined.setFate(unknownHold, engine.Dice{})
	}
	joined.keepRolls(number - 1)
	if err := joined.rollAfter(number-1-len(joined.rolls), d); err != nil {
		return err
	}
	*g = joined
	return nil
}

// keepRolls keeps at most the first n rolls of the turn that is under way, up to the last of them that was noted.
func (g *Game) keepRolls(n int) {
	for len(g.rolls) > 0 && (len(g.rolls) > n || g.rolls[len(g.rolls)-1] == roll{}) {
		g.rolls = g.rolls[:len(g.rolls)-1]
	}
}

// setFate says what became of the last roll.
func (g *Game) setFate(f fate, held engine.Dice) {
	g.rolls = slices.Clone(g.rolls) // which a copy of the game may share
	last := &g.rolls[len(g.rolls)-1]
	last.fate, last.held = f, held
}

// Play makes a move with the dice on the table.
func (g *Game) Play(m engine.Move) error {
	p, rolled := g.Position()
	if !rolled {
		return fmt.Errorf("%s: the dice must be rolled first", m)
	}
	if err := p.CheckMove(m); err != nil {
		return fmt.Errorf("%s: %w", m, err)
	}
	if b, scores := m.Box(); scores {
		return g.Fill(p.Card.State().Score(p.Dice, b))
	}
	held, _ := m.Held()
	g.setFate(knownHold, held)
	return nil
}

// Fill ends the turn with a result, which is one of its [engine.State.Scores]. The turn's known rolls and holds
// are kept, and the result must fit them. With a whole roll on the table, it is the move that scores those dice.
// With dice held for the last roll, some roll that has them must give it.
func (g *Game) Fill(score engine.Score) error {
	if g.Over() {
		return errOver
	}
	t := g.openTurn()
	t.score = score
	if err := t.checkScore(); err != nil {
		return fmt.Errorf("%s: %w", score.String(), err)
	}
	g.turns, g.rolls = append(g.turns, t), nil
	return nil
}

func (t turn) checkScore() error {
	p, rolled := t.position()
	state, b := t.card.State(), t.score.Box
	if rolled {
		if err := p.CheckMove(engine.ScoreIn(b)); err != nil {
			return err
		}
		if given := state.Score(p.Dice, b); given != t.score {
			return fmt.Errorf("the dice %s give %s", p.Dice, given.String())
		}
		return nil
	}
	// While two rolls are left, the held dice may be let go again.
	if err := state.CheckScore(t.score); err != nil || p.Roll+1 < state.Rules.Rolls() {
		return err
	}
	for d := range state.Rules.Cup().Rolls() {
		if d.Contains(p.Dice) && state.Choices(d).Has(b) && state.Score(d, b) == t.score {
			return nil
		}
	}
	return fmt.Errorf("no roll with the held dice %s gives that", p.Dice)
}

// Undo takes back the last move and any roll after it, so that its position waits for a move again.
// After [Game.Fill], the game goes back to where it stood before that. Undo reports whether there was a move.
func (g *Game) Undo() bool {
	for i, r := range slices.Backward(g.rolls) {
		if r != (roll{}) && r.fate != onTable {
			g.keepRolls(i + 1)
			g.setFate(onTable, engine.Dice{})
			return true
		}
	}
	if len(g.turns) == 0 {
		return false
	}
	last := len(g.turns) - 1
	g.turns, g.rolls = g.turns[:last], g.turns[last].rolls
	g.undoUnknownHold()
	return true
}

// UndoRoll takes back the roll that waits for a move, and reports whether there was one. Held dice stay held.
// If it is not known which those were, the roll before comes back.
func (g *Game) UndoRoll() bool {
	p, rolled := g.Position()
	if rolled {
		g.keepRolls(p.Roll - 1)
		g.undoUnknownHold()
	}
	return rolled
}

// undoUnknownHold keeps the game from waiting for a roll when nobody knows how many dice to roll.
func (g *Game) undoUnknownHold() {
	if len(g.rolls) > 0 && g.openTurn().lastRoll().fate == unknownHold {
		g.setFate(onTable, engine.Dice{})
	}
}
