package kernel

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A Menu says what each roll may score. A roll is worth the larger of its pick and, unless it is a Yahtzee,
// the six upper steps that it matches: see [UpperStep].
type Menu struct {
	Steps []Step
	Picks []Slot // by roll
	Rolls int    // in the turn
	// Taken lists rolls that end the turn at once, and are worth their pick and nothing else.
	Taken []uint16
}

// A Step offers one more way to end the turn: its result is the larger of an earlier step's and
// worth[At+lane]+Add.
type Step struct {
	Add     float64
	At      int32
	Earlier Slot
}

// A Slot names the result of a step. It is eight times the vector's place in the table, so that
// times the width it is an offset in bytes.
type Slot uint32

// Nothing returns the slot of a worth of 0.
func (m *Menu) Nothing() Slot { return m.SlotOf(-1) }

// SlotOf returns the slot of a step's result.
func (m *Menu) SlotOf(step int) Slot { return 8 * Slot(len(m.Picks)+1+step) }

// UpperStep returns the step that scores so many dice of a face in its upper box. Every menu starts with these.
func UpperStep(cup engine.Cup, face, dice int) int { return (cup.Len()+1)*(face-1) + dice }

// UpperSteps returns the number of steps that the upper section takes.
func UpperSteps(cup engine.Cup) int { return 6 * (cup.Len() + 1) }

// mostSteps has room for a zero and a shared step for every roll in each lower box, and for every roll to
// have steps of its own in all boxes.
func mostSteps(l *lattice.Lattice) int {
	return UpperSteps(l.Cup) + (engine.NumBoxes-6)*(l.NumRolls+1) + engine.NumBoxes*l.NumRolls
}

// places returns the number of vectors in a table.
func places(l *lattice.Lattice) int { return l.NumRolls + 1 + mostSteps(l) }
