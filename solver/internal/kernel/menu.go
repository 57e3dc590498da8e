package kernel

import (
	"github.com/yahtzee/yahtzee/engine"
)

// A Menu says what each roll may score. A roll's pick is the step whose result is its best score in the lower boxes.
// The roll is worth the best of its pick and its six steps in the upper boxes: see [UpperStep]. A Yahtzee is worth only
// its pick, which must therefore cover the upper boxes too.
type Menu struct {
	Steps []Step
	Picks []Slot // by roll
	// Taken lists the rolls that a rule of thumb says to score at once. They are worth only their pick.
	Taken []uint16
}

// A Step offers one more way to end the turn: its result is the larger of an earlier step's and
// worth[At+lane]+Add.
type Step struct {
	Add     float64
	At      int32
	Earlier Slot
}

// A Slot names the result of a step. It is eight times the result's index, so multiplying it by the width gives an
// offset in bytes.
type Slot uint32

// Nothing is the slot of a worth of 0, which comes before the steps' results.
const Nothing Slot = 0

// SlotOf returns the slot of a step's result.
func SlotOf(step int) Slot { return 8 * Slot(1+step) }

// UpperStep returns the index of the step that scores a number of dice of one face in its upper box. Every menu starts
// with these steps.
func UpperStep(cup engine.Cup, face, dice int) int { return (cup.Len()+1)*(face-1) + dice }

// UpperSteps returns the number of steps that the upper section takes.
func UpperSteps(cup engine.Cup) int { return 6 * (cup.Len() + 1) }
