package record

// This file has what a game at a real table needs: turns of which some dice were not noted.

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// Fill ends the turn with a result, which is one of its [engine.State.Scores]. The turn's known rolls and holds
// are kept, and the result must fit them. With a whole roll on the table, it is the move that scores those dice.
// With dice held for the last roll, some roll that has them must give it.
func (g *Game) Fill(score engine.Score) error {
	if g.Over() {
		return errOver
	}
	if err := g.checkResult(score); err != nil {
		return fmt.Errorf("%s: %w", score.String(), err)
	}
	last := step{kind: result, seat: g.seat, score: score}
	last.Move = engine.ScoreIn(score.Box)
	last.Position, _ = g.Position()
	if g.rolled() {
		last.kind = decision
	}
	g.take(last)
	return nil
}

func (g *Game) checkResult(score engine.Score) error {
	p, rolled := g.Position()
	state := p.Card.State()
	if rolled {
		if err := p.CheckMove(engine.ScoreIn(score.Box)); err != nil {
			return err
		}
		if given := state.Score(p.Dice, score.Box); given != score {
			return fmt.Errorf("the dice %s give %s", p.Dice, given.String())
		}
		return nil
	}
	// While two rolls are left, the held dice may be let go again.
	if err := state.CheckScore(score); err != nil || p.Roll+1 < state.Rules.Rolls() {
		return err
	}
	for roll := range g.cup().Rolls() {
		if roll.Contains(p.Dice) && state.Choices(roll).Has(score.Box) && state.Score(roll, score.Box) == score {
			return nil
		}
	}
	return fmt.Errorf("no roll with the held dice %s gives that", p.Dice)
}

// JoinTurn puts dice on the table as the roll with this number, when not all rolls before it were noted.
// The turn's earlier rolls and holds are kept, and those from this number on are replaced. Giving the dice that
// are on the table changes only their number. A roll that directly follows a hold must have the held dice.
func (g *Game) JoinTurn(d engine.Dice, roll int) error {
	joined := *g
	joined.steps = slices.Clone(g.steps)
	if joined.rolled() && joined.roll < roll && joined.dice != d {
		joined.holdUnknown()
	}
	for len(joined.steps) > joined.turnStart() && joined.steps[len(joined.steps)-1].Position.Roll >= roll {
		joined.steps = joined.steps[:len(joined.steps)-1]
	}
	joined.waitForRoll()
	if err := joined.rollAfter(roll-joined.roll-1, d); err != nil {
		return err
	}
	*g = joined
	return nil
}

// holdUnknown keeps the roll on the table in the game, although what was held from it is not known.
func (g *Game) holdUnknown() {
	p, _ := g.Position()
	g.take(step{Decision: engine.Decision{Position: p}, kind: unknownHold, seat: g.seat})
}

// rollAfter puts dice on the table after a number of rolls that were not noted.
func (g *Game) rollAfter(skipped int, d engine.Dice) error {
	if skipped == 0 || g.Over() {
		return g.Roll(d)
	}
	p := engine.Position{Card: g.cards[g.seat], Dice: d, Roll: g.roll + skipped + 1}
	if err := p.Check(); err != nil {
		return err
	}
	g.dice, g.roll = p.Dice, p.Roll
	return nil
}
