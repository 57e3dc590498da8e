package engine

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Position is a moment at which a player must move: the card, the five dice, and which roll they are.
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
	if err := checkRoll(p.Dice); err != nil {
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

func checkRoll(d Dice) error {
	if d.Len() != 5 {
		return fmt.Errorf("dice %s: a roll is five dice, not %d", d, d.Len())
	}
	return nil
}

// Moves returns every legal move, in the order of [Move.Compare].
func (p Position) Moves() []Move {
	// This is inlined, so the list stays on the stack of a caller that only picks from it.
	return p.listMoves(make([]Move, 0, mostMoves))
}

// mostMoves is every box, and every part of five different dice but the whole.
const mostMoves = NumBoxes + 1<<5 - 1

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
	return append(moves, holdsOf()[p.Dice.Index()]...)
}

// holdsOf lists the ways to hold part of each roll.
var holdsOf = sync.OnceValue(func() (holds *[NumRolls][]Move) {
	holds = new([NumRolls][]Move)
	parts := slices.Collect(AllDice())[NumRolls:]
	for roll := range AllRolls() {
		for _, part := range parts {
			if roll.Contains(part) {
				holds[roll.Index()] = append(holds[roll.Index()], Hold(part))
			}
		}
	}
	return holds
})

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
	case held.Len() == 5:
		return errors.New("holding all five dice is no move: score them")
	}
	return nil
}

// String returns the position in words, as in "11346 at roll 2, card ones=3".
func (p Position) String() string {
	return fmt.Sprintf("%s at roll %d, card %s", p.Dice, p.Roll, p.Card)
}
