package sims

import (
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
)

// A beginnerView is what a beginner sees in a position.
type beginnerView struct {
	state     engine.State
	choices   engine.BoxSet
	rollsLeft bool
	*rollView
}

func newBeginnerView(state engine.State, dice engine.Dice, roll int) beginnerView {
	return beginnerView{state, state.Choices(dice), roll < state.Rules.Rolls(), viewOf(dice)}
}

// A rollView is what a beginner sees in the dice alone.
type rollView struct {
	dice        engine.Dice
	face, alike int            // the commonest face (the highest, if tied), and how many dice show it
	run         engine.Dice    // the longest run (the highest, if tied)
	holds       [7]engine.Move // by face: the move that holds the dice of that face, but never all dice
}

// rollViews caches the view of each roll, by the index of the move that would hold all its dice.
var rollViews [engine.NumMoves]atomic.Pointer[rollView]

func viewOf(roll engine.Dice) *rollView {
	known := &rollViews[engine.Hold(roll).Index()]
	if known.Load() == nil {
		known.Store(new(newRollView(roll)))
	}
	return known.Load()
}

func newRollView(dice engine.Dice) rollView {
	v := rollView{dice: dice}
	var run engine.Dice
	for face := 1; face <= 6; face++ {
		count := dice.Count(face)
		var held engine.Dice
		for range min(count, dice.Len()-1) {
			held = held.With(face)
		}
		v.holds[face] = engine.Hold(held)
		if count >= v.alike {
			v.face, v.alike = face, count
		}
		if count == 0 {
			run = engine.Dice{}
			continue
		}
		run = run.With(face)
		if run.Len() >= v.run.Len() {
			v.run = run
		}
	}
	if v.run == dice { // holding all the dice is not a legal move, so drop an end of the run
		v.run = v.run.Without(engine.Dice{}.With(1)).Without(engine.Dice{}.With(6))
	}
	return v
}

func upperBox(face int) engine.Box { return engine.Ones + engine.Box(face-1) }

// early reports whether more than half of the game is still to come.
func (v *beginnerView) early() bool { return v.state.Open().Len() > v.state.Filled.Len() }

// open reports whether the dice may go in any of these boxes.
func (v *beginnerView) open(boxes ...engine.Box) bool {
	var set engine.BoxSet
	for _, b := range boxes {
		set |= 1 << b
	}
	return v.choices&set != 0
}

// points returns what the dice would score in a box, or 0 if they may not go there.
func (v *beginnerView) points(b engine.Box) int {
	if !v.choices.Has(b) {
		return 0
	}
	return v.state.Score(v.dice, b).Points
}

// bestOf returns the first of the boxes that pay most.
func (v *beginnerView) bestOf(boxes engine.BoxSet) (best engine.Box) {
	most := -1
	for b := range boxes.All() {
		if points := v.points(b); points > most {
			best, most = b, points
		}
	}
	return best
}

// commonestOpenFace returns the commonest face whose upper box is open (the highest, if tied), or 0 if there is none.
func (v *beginnerView) commonestOpenFace() (best int) {
	most := 1
	for face := 1; face <= 6; face++ {
		if count := v.dice.Count(face); count >= most && v.open(upperBox(face)) {
			best, most = face, count
		}
	}
	return best
}

// keep returns the dice that are left when take says how many of each face to keep.
func (v *beginnerView) keep(take func(face, count int) int) (kept engine.Dice) {
	for face := 1; face <= 6; face++ {
		for range take(face, v.dice.Count(face)) {
			kept = kept.With(face)
		}
	}
	return kept
}

// pairs returns two dice of each face that has them.
func (v *beginnerView) pairs() engine.Dice {
	return v.keep(func(_, count int) int { return 2 * min(count/2, 1) })
}

// high returns the dice that beat the average of a new roll.
func (v *beginnerView) high() engine.Dice {
	return v.keep(func(face, count int) int { return count * (face / 4) })
}
