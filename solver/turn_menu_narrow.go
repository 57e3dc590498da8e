package solver

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A narrowedMenu is a lower menu under rules of thumb, with the boxes that those name for each roll.
type narrowedMenu struct {
	*menu
	struck, wanted [lattice.Rolls]engine.BoxSet
}

type narrowedKey struct {
	lower     engine.BoxSet
	narrowing engine.Narrowing
}

func (c *menuCache) narrowedMenu(lower engine.BoxSet, narrowing engine.Narrowing) *narrowedMenu {
	key := narrowedKey{lower, narrowing}
	if m, ok := c.narrowed.Load(key); ok {
		return m.(*narrowedMenu)
	}
	m := &narrowedMenu{menu: newLowerMenu(c.rules, lower, &narrowing)}
	for roll, dice := range lattice.Dice[:lattice.Rolls] {
		for b := range (lower | engine.UpperBoxes).All() {
			score := engine.State{Rules: c.rules}.Score(dice, b)
			if narrowing.Strikes(score) {
				m.struck[roll] |= 1 << b
			}
			if narrowing.Takes(score) {
				m.wanted[roll] |= 1 << b
			}
		}
	}
	c.narrowed.Store(key, m)
	c.bytes.Add(m.bytes() + 4*lattice.Rolls)
	return m
}

// buildNarrowed is the part of build for all rolls but five alike, in a turn that rules of thumb narrow.
//
// Rolls share the steps that are not struck out. That is wrong for a roll with every choice struck out,
// and for one that may be taken, so each of those gets steps of its own.
func (m *menu) buildNarrowed(cache *menuCache, s engine.State, narrowing *engine.Narrowing) {
	choices := ordinaryChoices(s)
	base := cache.narrowedMenu(choices&^engine.UpperBoxes, *narrowing)
	m.start(base.menu, choices)
	for step, o := range m.offers[:kernel.UpperSteps] {
		if narrowing.Strikes(o.score()) {
			m.drop(step)
		}
	}
	for roll, dice := range lattice.Dice[:lattice.Rolls] {
		apart := choices&^base.struck[roll] == 0 || choices&base.wanted[roll] != 0
		if apart && lattice.Ways[roll] > 1 {
			m.addRoll(s, narrowing, dice)
		}
	}
}
