package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// A beginnerView is what a beginner sees in a position.
type beginnerView struct {
	state       engine.State
	dice        engine.Dice
	choices     engine.BoxSet
	rollsLeft   bool
	face, alike int         // the commonest face, the highest of those, and how many dice show it
	run         engine.Dice // the longest run, the highest of those
}

func newBeginnerView(p engine.Position) beginnerView {
	h := beginnerView{state: p.Card.State(), dice: p.Dice, rollsLeft: p.Roll < p.Card.Rules().Rolls()}
	h.choices = h.state.Choices(p.Dice)
	var run engine.Dice
	for face := 1; face <= 6; face++ {
		count := p.Dice.Count(face)
		if count >= h.alike {
			h.face, h.alike = face, count
		}
		if count == 0 {
			run = engine.Dice{}
			continue
		}
		run = run.With(face)
		if run.Len() >= h.run.Len() {
			h.run = run
		}
	}
	if h.run.Len() == 5 { // a run of five that no box pays for: a die must go
		h.run = h.run.Without(engine.Dice{}.With(1)).Without(engine.Dice{}.With(6))
	}
	return h
}

func upperBox(face int) engine.Box { return engine.Ones + engine.Box(face-1) }

// early reports whether more than half of the game is still to come.
func (h *beginnerView) early() bool { return h.state.Open().Len() > h.state.Filled.Len() }

// open reports whether the dice may go in any of these boxes.
func (h *beginnerView) open(boxes ...engine.Box) bool {
	return slices.ContainsFunc(boxes, h.choices.Has)
}

// points returns what the dice would score in a box, or 0 if they may not go there.
func (h *beginnerView) points(b engine.Box) int {
	if !h.choices.Has(b) {
		return 0
	}
	return h.state.Score(h.dice, b).Points
}

// bestOf returns the first of the boxes that pay most.
func (h *beginnerView) bestOf(boxes engine.BoxSet) (best engine.Box) {
	most := -1
	for b := range boxes.All() {
		if points := h.points(b); points > most {
			best, most = b, points
		}
	}
	return best
}

// commonestOpenFace returns the commonest face whose upper box is open, the highest of those, or 0.
func (h *beginnerView) commonestOpenFace() (best int) {
	most := 1
	for face := 1; face <= 6; face++ {
		if count := h.dice.Count(face); count >= most && h.open(upperBox(face)) {
			best, most = face, count
		}
	}
	return best
}

// keep returns the dice that are left when take says how many of each face to keep.
func (h *beginnerView) keep(take func(face, count int) int) (kept engine.Dice) {
	for face := 1; face <= 6; face++ {
		for range take(face, h.dice.Count(face)) {
			kept = kept.With(face)
		}
	}
	return kept
}

// hold returns the move that holds the dice of one face, four at most.
func (h *beginnerView) hold(face int) engine.Move {
	var held engine.Dice
	for range min(h.dice.Count(face), 4) {
		held = held.With(face)
	}
	return engine.Hold(held)
}

// pairs returns two dice of each face that has them.
func (h *beginnerView) pairs() engine.Dice {
	return h.keep(func(_, count int) int { return 2 * min(count/2, 1) })
}

// high returns the dice that beat the average of a new roll.
func (h *beginnerView) high() engine.Dice {
	return h.keep(func(face, count int) int { return count * (face / 4) })
}
