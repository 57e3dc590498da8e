package coach

// This file has what there is to say when it matters at which roll a turn ends.

import (
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// SpareRule says what spare rolls are under some rules, or nothing if there are none.
func SpareRule(r engine.Rules) string {
	const saved = "Rolls that a turn does not use are saved, and any number of them may be spent in a later turn."
	switch {
	case r.BonusRolls() > 0:
		return fmt.Sprintf("Each player starts with %s. A turn may spend one, after its usual last roll.", words.Plural(r.BonusRolls(), "bonus roll"))
	case r.SavedRolls() == engine.MaxSpare:
		return saved
	case r.SavedRolls() > 0:
		return fmt.Sprintf("%s A player keeps at most %d.", saved, r.SavedRolls())
	}
	return ""
}

// FirstRollRule says what a first roll earns under some rules, or nothing if it earns no more than another.
func FirstRollRule(r engine.Rules) string {
	if r.FirstRollBonus() == 0 {
		return ""
	}
	boxes := "A lower box"
	if r.Boxes().Has(engine.Chance) {
		boxes += " other than Chance"
	}
	return fmt.Sprintf("%s pays %d more if it is scored with the turn's first roll, and that roll fits it.", boxes, r.FirstRollBonus())
}

// stopOrSpend says whether to stop and keep rolls for later turns, or to roll on. It says nothing if that choice
// makes no difference to the spare rolls.
func (a Advice) stopOrSpend() string {
	p, state := a.Position, a.Position.Card.State()
	if p.Roll == state.Rolls() || state.SpareAfter(p.Roll) == state.SpareAfter(p.Roll+1) {
		return ""
	}
	kept := words.Plural(state.SpareAfter(p.Roll), "spare roll")
	stop := slices.IndexFunc(a.Choices, scores)
	rollOn := slices.IndexFunc(a.Choices, func(c solver.Choice) bool { return !scores(c) })
	switch {
	case state.Open().Len() == 1:
		return "This is the last turn, so there is no reason to keep a spare roll."
	case rollOn < 0: // as a rule of thumb may demand
		return ""
	case stop == 0:
		return fmt.Sprintf("Stop here, and keep %s for later turns. Rolling again %s.", kept, a.costs(a.Choices[rollOn]))
	case p.Roll < state.Rules.Rolls():
		return fmt.Sprintf("Roll again rather than save the roll. Stopping now would leave you %s, but %s.", kept, a.costs(a.Choices[stop]))
	}
	return fmt.Sprintf("Spend a spare roll. Stopping now would leave you %s, but %s.", kept, a.costs(a.Choices[stop]))
}

func scores(c solver.Choice) bool {
	_, ok := c.Move.Box()
	return ok
}

// costs says how much worse a choice is than the best, in words that can follow its name.
func (a Advice) costs(c solver.Choice) string {
	switch {
	case c.Loss == 0:
		return "is no better"
	case a.Aim.ForPoints():
		return fmt.Sprintf("costs %s points on average", words.Small(c.Loss))
	}
	return fmt.Sprintf("lowers your chance of %s to %s", a.Aim.event(), words.Percent(c.Value))
}
