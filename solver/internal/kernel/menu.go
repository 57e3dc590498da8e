package kernel

import (
	"github.com/yahtzee/yahtzee/engine"
)

// A Menu says what each roll may score. A roll is worth the larger of its pick and, unless it is a Yahtzee,
// the six upper steps that it matches: see [UpperStep].
type Menu struct {
	Steps []Step
	Picks []Slot // by roll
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

// A Slot names the result of a step. It is eight times the vector's place among the results, so that
// times the width it is an offset in bytes.
type Slot uint32

// Nothing is the slot of a worth of 0, which comes before the steps' results.
const Nothing Slot = 0

// SlotOf returns the slot of a step's result.
func SlotOf(step int) Slot { return 8 * Slot(1+step) }

// UpperStep returns the step that scores so many dice of a face in its upper box. Every menu starts with these.
func UpperStep(cup engine.Cup, face, dice int) int { return (cup.Len()+1)*(face-1) + dice }

// UpperSteps returns the number of steps that the upper section takes.
func UpperSteps(cup engine.Cup) int { return 6 * (cup.Len() + 1) }
