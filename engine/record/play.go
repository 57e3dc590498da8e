package record

// This file has the methods that advance a game and undo its steps. They also serve games with real dice, in which players
// often record only some rolls and holds.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

var errOver = errors.New("the game is over: every box is filled")

// Roll puts a whole roll on the table. It must include the dice that are held.
func (g *Game) Roll(d engine.Dice) error { return g.rollAfter(0, d) }

// rollAfter is [Game.Roll] after a number of skipped rolls, which were not recorded.
func (g *Game) rollAfter(skipped int, d engine.Dice) error {
	p, rolled := g.Position()
	next := engine.Position{Card: p.Card, Dice: d, Roll: p.Roll + skipped + 1}
	switch err := next.Check(); {
	case g.Over():
		return errOver
	case rolled:
		return fmt.Errorf("the dice %s are already rolled: hold some or score them first", p.Dice)
	case err != nil:
		return err
	case skipped == 0 && !d.Contains(p.Dice):
		return fmt.Errorf("the roll %s lacks the held dice %s", d, p.Dice)
	}
	g.rolls = slices.Concat(g.rolls, make([]roll, skipped), []roll{{dice: d, fate: onTable}})
	return nil
}

// RollAgain replaces the dice on the table with the next roll, without recording which dice were held.
func (g *Game) RollAgain(d engine.Dice) error {
	next := *g
	if err := cmp.Or(next.holdUnseen(), next.Roll(d)); err != nil {
		return err
	}
	*g = next
	return nil
}

// holdUnseen records that the player rolls again, with an unknown hold.
func (g *Game) holdUnseen() error {
	p, _ := g.Position()
	if err := cmp.Or(p.Check(), p.CheckMove(engine.Hold(engine.Dice{}))); err != nil {
		return err
	}
	g.setFate(unknownHold, engine.Dice{})
	return nil
}

// JoinTurn puts dice on the table as the roll with the given number, even if earlier rolls were not recorded. It keeps the
// turn's earlier rolls and holds, and discards any from this number on. If the same dice are on the table already, only
// their number changes. A roll that directly follows a hold must include the held dice.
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

// keepRolls cuts the turn under way to at most n rolls, and then drops any unrecorded rolls from its end.
func (g *Game) keepRolls(n int) {
	for len(g.rolls) > 0 && (len(g.rolls) > n || g.rolls[len(g.rolls)-1] == roll{}) {
		g.rolls = g.rolls[:len(g.rolls)-1]
	}
}

// setFate records what the player did with the last roll.
func (g *Game) setFate(f fate, held engine.Dice) {
	g.rolls = slices.Clone(g.rolls) // a copy of the game may share the slice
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
		return g.Fill(p.Score(b))
	}
	held, _ := m.Held()
	g.setFate(knownHold, held)
	return nil
}

// Fill ends the turn with a score, which must be one of [engine.State.Scores]. The turn's recorded rolls and holds are kept,
// and the score must agree with them. If a roll is on the table, Fill is the same as the move that scores it. If not, and
// the rules have spare rolls, score.Roll must say which roll was scored.
func (g *Game) Fill(score engine.Score) error { return g.fillAfter(0, score) }

// fillAfter is [Game.Fill] after at least skipped more rolls, which were not recorded.
func (g *Game) fillAfter(skipped int, score engine.Score) error {
	if g.Over() {
		return errOver
	}
	t := g.openTurn()
	var err error
	if p, rolled := t.position(); rolled {
		t.score, err = scoreOfDice(p, score)
	} else {
		t.score, err = score, checkUnseenScore(p, p.Roll+max(skipped, 1), score)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", score.String(), err)
	}
	g.turns, g.rolls = append(g.turns, t), nil
	return nil
}

// scoreOfDice returns what the dice on the table earn in the result's box, or an error if that differs from the result.
func scoreOfDice(p engine.Position, result engine.Score) (engine.Score, error) {
	if err := p.CheckMove(engine.ScoreIn(result.Box)); err != nil {
		return result, err
	}
	given := p.Score(result.Box)
	result.Roll = cmp.Or(result.Roll, given.Roll)
	if given != result {
		return result, fmt.Errorf("the dice %s give %s", p.Dice, given.String())
	}
	return given, nil
}

// checkUnseenScore checks a score whose dice were not recorded. Some roll must be able to earn it, given the dice that were
// last held, and given that the turn lasted at least until roll number earliest.
func checkUnseenScore(held engine.Position, earliest int, score engine.Score) error {
	state := held.Card.State()
	last := cmp.Or(score.Roll, state.Rolls())
	switch err := state.CheckScore(score); {
	case earliest > state.Rolls():
		return errTooManyRolls
	case err != nil || earliest == 1:
		return err
	case earliest > last:
		return fmt.Errorf("this turn has already reached roll %d, so an earlier roll cannot be scored", earliest)
	case last > held.Roll+1: // with another roll in between, the held dice may have been rerolled
		held.Dice = engine.Dice{}
	}
	for d := range state.Rules.Cup().Rolls() {
		if d.Contains(held.Dice) && state.Choices(d).Has(score.Box) && state.ScoreAt(last, d, score.Box) == score {
			return nil
		}
	}
	if held.Dice.Len() == 0 {
		return errors.New("only a turn's first roll gives that")
	}
	return fmt.Errorf("no roll with the held dice %s gives that", held.Dice)
}

// Undo takes back the last move and any roll after it, so that the player can choose again. After [Game.Fill], it restores
// the game to just before that call. It returns false if there is no move to take back.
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

// UndoRoll takes back the roll that is on the table, and reports whether there was one. The held dice stay held. If the hold
// was not recorded, the previous roll is put back on the table.
func (g *Game) UndoRoll() bool {
	p, rolled := g.Position()
	if rolled {
		g.keepRolls(p.Roll - 1)
		g.undoUnknownHold()
	}
	return rolled
}

// undoUnknownHold puts the last roll back on the table if its hold is unknown. Otherwise the game would wait for a roll
// without knowing how many dice to roll.
func (g *Game) undoUnknownHold() {
	if len(g.rolls) > 0 && g.openTurn().lastRoll().fate == unknownHold {
		g.setFate(onTable, engine.Dice{})
	}
}
