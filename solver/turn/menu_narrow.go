package turn

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A narrowedMenu is a shared menu under rules of thumb. For each roll, it also has the boxes that a "no" rule strikes
// out, and those that a "take" rule wants.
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

// buildNarrowed does the work of build in a turn where rules of thumb apply, for all rolls except Yahtzees.
//
// Most rolls share the steps that are not struck out. Two kinds of roll need steps of their own: those with every box
// struck out, which must still be scored somewhere, and those that a "take" rule may apply to.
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
