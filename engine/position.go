package engine

import (
	"fmt"
	"sync/atomic"
)

// Position is a moment at which a player must move: the card, the dice on the table, and the number of the roll.
type Position struct {
	Card Card
	Dice Dice
	Roll int // from 1 to the card's [State.Rolls]
}

// Decision is a move together with the position in which it was made.
type Decision struct {
	Position Position
	Move     Move
}

// Check returns an error if no move can be made in the position: the number of dice or of the roll is wrong, or the card is
// not playable.
func (p Position) Check() error {
	if err := p.Card.Rules().Cup().CheckRoll(p.Dice); err != nil {
		return err
	}
	if err := p.Card.state.checkRoll(p.Roll); err != nil {
		return err
	}
	return p.Card.CheckPlayable()
}

func (s State) checkRoll(roll int) error {
	switch last := s.Rolls(); {
	case 1 <= roll && roll <= last:
		return nil
	case s.Rules.HasSpare():
		return fmt.Errorf("roll %d: with spare=%d this turn has rolls 1 to %d", roll, s.Spare(), last)
	}
	return fmt.Errorf("roll %d: a turn has %s", roll, rollNumbers[s.Rules.Rolls()])
}

// Score returns what the dice earn in a box, which must be one of their [State.Choices].
func (p Position) Score(b Box) Score { return p.Card.state.ScoreAt(p.Roll, p.Dice, b) }

// Fill returns the card with the dice scored in a box, or says why the rules forbid that.
func (p Position) Fill(b Box) (Card, error) {
	if err := p.Card.checkFill(p.Dice, b); err != nil {
		return p.Card, err
	}
	p.Card.write(p.Card.state.ScoreAt(p.Roll, p.Dice, b))
	return p.Card, nil
}

var (
	rollNumbers = [MaxRolls + 1]string{1: "only roll 1", "rolls 1 and 2", "rolls 1, 2 and 3", "rolls 1, 2, 3 and 4"}
	rollNames   = [MaxRolls + 1]string{1: "first", "second", "third", "fourth"}
)

// Moves returns every legal move, in the order of [Move.Compare].
func (p Position) Moves() []Move {
	// Moves is small enough to be inlined, so the list needs no heap allocation unless the caller keeps it.
	return p.listMoves(make([]Move, 0, mostMoves))
}

// mostMoves bounds the number of legal moves: one for each box, and one for each subset of the dice except all of them.
const mostMoves = NumBoxes + 1<<MaxDice - 1

func (p Position) listMoves(moves []Move) []Move {
	if p.Check() != nil {
		return nil
	}
	for b := range p.Card.state.Choices(p.Dice).All() {
		moves = append(moves, ScoreIn(b))
	}
	if p.Roll == p.Card.state.Rolls() {
		return moves
	}
	return append(moves, holdsOf(p.Dice)...)
}

// knownHolds caches the results of holdsOf, indexed by Dice.id.
var knownHolds [numSets]atomic.Pointer[[]Move]

// holdsOf lists the ways to hold part of a roll. The list is shared, so callers must not change it.
func holdsOf(roll Dice) []Move {
	if known := knownHolds[roll.id].Load(); known != nil {
		return *known
	}
	var holds []Move
	for part := range Cup(roll.Len() - 1).Sets() {
		if roll.Contains(part) {
			holds = append(holds, Hold(part))
		}
	}
	knownHolds[roll.id].Store(&holds)
	return holds
}

// CheckMove returns an error if a move is illegal in the position.
func (p Position) CheckMove(m Move) error {
	if b, scores := m.Box(); scores {
		return p.Card.checkFill(p.Dice, b)
	}
	held, _ := m.Held()
	last := p.Card.state.Rolls()
	switch {
	case p.Roll >= last && p.Card.Rules().HasSpare():
		return fmt.Errorf("after roll %d this turn has no spare roll left, so the dice must be scored", last)
	case p.Roll >= last:
		return fmt.Errorf("after the %s roll the dice must be scored", rollNames[last])
	case !p.Dice.Contains(held):
		return fmt.Errorf("the dice %s do not contain %s: the digits are faces, not places", p.Dice, held)
	case held == p.Dice:
		return fmt.Errorf("holding all %s dice is not a move: score them", p.Card.Rules().Cup())
	}
	return nil
}

// String returns the position in words, as in "11346 at roll 2, card ones=3".
func (p Position) String() string {
	return fmt.Sprintf("%s at roll %d, card %s", p.Dice, p.Roll, p.Card)
}

// MaxPlayers is the most players that a game can have.
const MaxPlayers = 8
