package engine

import (
	"fmt"
	"sync/atomic"
)

// Position is a moment at which a player must move: the card, the dice, and which roll they are.
type Position struct {
	Card Card
	Dice Dice
	Roll int // from 1 to the rules' [Rules.Rolls]
}

// Decision is a move in the position where it was made.
type Decision struct {
	Position Position
	Move     Move
}

// Check reports why there is no move in the position, if so.
func (p Position) Check() error {
	if err := p.Card.Rules().Cup().CheckRoll(p.Dice); err != nil {
		return err
	}
	if last := p.Card.Rules().Rolls(); p.Roll < 1 || p.Roll > last {
		return fmt.Errorf("roll %d: a turn has %s", p.Roll, rollNumbers[last])
	}
	return p.Card.CheckPlayable()
}

var (
	rollNumbers = [MaxRolls + 1]string{1: "only roll 1", "rolls 1 and 2", "rolls 1, 2 and 3", "rolls 1, 2, 3 and 4"}
	rollNames   = [MaxRolls + 1]string{1: "first", "second", "third", "fourth"}
)

// Moves returns every legal move, in the order of [Move.Compare].
func (p Position) Moves() []Move {
	// This is inlined, so the list stays on the stack of a caller that only picks from it.
	return p.listMoves(make([]Move, 0, mostMoves))
}

// mostMoves is every box, and every part of a roll of different dice but the whole.
const mostMoves = NumBoxes + 1<<MaxDice - 1

func (p Position) listMoves(moves []Move) []Move {
	if p.Check() != nil {
		return nil
	}
	for b := range p.Card.state.Choices(p.Dice).All() {
		moves = append(moves, ScoreIn(b))
	}
	if p.Roll == p.Card.Rules().Rolls() {
		return moves
	}
	return append(moves, holdsOf(p.Dice)...)
}

// knownHolds has what holdsOf has found so far, by Dice.id.
var knownHolds [numSets]atomic.Pointer[[]Move]

// holdsOf lists the ways to hold part of a roll. The list must not be changed.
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

// CheckMove reports why a move is illegal in the position, if so.
func (p Position) CheckMove(m Move) error {
	if b, scores := m.Box(); scores {
		return p.Card.checkFill(p.Dice, b)
	}
	held, _ := m.Held()
	last := p.Card.Rules().Rolls()
	switch {
	case p.Roll >= last:
		return fmt.Errorf("after the %s roll the dice must be scored", rollNames[last])
	case !p.Dice.Contains(held):
		return fmt.Errorf("the dice %s do not contain %s: the digits are faces, not places", p.Dice, held)
	case held == p.Dice:
		return fmt.Errorf("holding all %s dice is no move: score them", p.Card.Rules().Cup())
	}
	return nil
}

// String returns the position in words, as in "11346 at roll 2, card ones=3".
func (p Position) String() string {
	return fmt.Sprintf("%s at roll %d, card %s", p.Dice, p.Roll, p.Card)
}

// MaxPlayers is the most players that a game can have.
const MaxPlayers = 8
