package turn

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A narrowedMenu is a lower menu under rules of thumb, with the boxes that those name for each roll.
type narrowedMenu struct {
	*menu
	struck, wanted []engine.BoxSet
}

type narrowedKey struct {
	lower     engine.BoxSet
	roll      int
	narrowing engine.Narrowing
}

func (menus *Menus) narrowedMenu(lower engine.BoxSet, roll int, narrowing engine.Narrowing) *narrowedMenu {
	key := narrowedKey{lower, roll, narrowing}
	if m, ok := menus.narrowed.Load(key); ok {
		return m.(*narrowedMenu)
	}
	m := &narrowedMenu{menus.newLowerMenu(lower, roll, &narrowing), make([]engine.BoxSet, menus.sets.NumRolls), make([]engine.BoxSet, menus.sets.NumRolls)}
	for i, dice := range menus.sets.AllRolls() {
		for b := range (lower | engine.UpperBoxes).All() {
			score := engine.State{Rules: menus.rules}.ScoreAt(roll, dice, b)
			if narrowing.Strikes(score) {
				m.struck[i] |= 1 << b
			}
			if narrowing.Takes(score) {
				m.wanted[i] |= 1 << b
			}
		}
	}
	menus.narrowed.Store(key, m)
	return m
}

// buildNarrowed is the part of build for all rolls but a Yahtzee, in a turn that rules of thumb narrow.
//
// Rolls share the steps that are not struck out. That is wrong for a roll with every choice struck out,
// and for one that may be taken, so each of those gets steps of its own.
func (m *menu) buildNarrowed(menus *Menus, s engine.State, roll int, narrowing *engine.Narrowing) {
	choices := s.Choices(engine.Dice{})
	base := menus.narrowedMenu(choices&^engine.UpperBoxes, roll, *narrowing)
	m.start(base.menu, s.Rules.Cup(), choices)
	m.base = nil
	for step, o := range m.offers[:kernel.UpperSteps(s.Rules.Cup())] {
		if narrowing.Strikes(o.Score()) {
			m.drop(step)
		}
	}
	for i, dice := range menus.sets.AllRolls() {
		apart := choices&^base.struck[i] == 0 || choices&base.wanted[i] != 0
		if apart && !menus.sets.IsYahtzee(i) {
			m.addRoll(s, narrowing, roll, dice)
		}
	}
}
