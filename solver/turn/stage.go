package turn

import (
	"github.com/yahtzee/yahtzee/engine"
)

// What it is worth to end a turn can depend on which roll it ends on. The first roll may earn a bonus, and then has a
// menu of its own. Each roll may also leave a different number of spare rolls, so there is a page of worths for each
// such number.

// A stage is the menu and the page that apply at some rolls of a turn. Under most rules, a turn has just one.
type stage struct {
	*menu
	page int // the index in setup.worth at which the page starts
}

// A setup describes the turn that a workspace is working on.
type setup struct {
	state engine.State
	// fewest is the fewest spare rolls that the turn may start with. The state has the most.
	fewest int
	// menus has the menu of the later rolls, and then that of the first roll if it differs.
	menus []menu
	// There is a page for each number of spare rolls that the turn can leave. The first is for firstPage spare rolls.
	firstPage, pages, pageSize int
	worth                      []float64
	exitStride                 int
}

// Build prepares the menus for a state's turn. They are valid for all states with the same marks.
func (w *Workspace) Build(menus *Menus, s engine.State) { w.BuildEach(menus, s, s.Spare()) }

// BuildEach is [Workspace.Build] for each number of spare rolls from the fewest up to the state's own.
func (w *Workspace) BuildEach(menus *Menus, s engine.State, fewest int) {
	w.state, w.fewest, w.exitStride = s, fewest, menus.exitStride
	w.menus = resized(w.menus, 1+min(s.Rules.FirstRollBonus(), 1))
	for i := range w.menus {
		w.menus[i].build(menus, s, laterRoll-i)
	}
	poorest := s.WithSpare(fewest)
	w.firstPage = poorest.SpareAfter(poorest.Rolls())
	w.pages = s.SpareAfter(1) - w.firstPage + 1
	w.isShifted = false
}

// laterRoll stands for every roll but the first. Those rolls all score the same points, so they share a menu.
const laterRoll = 2

// stageAt returns the stage of a roll. s is the state that was built, or the same with fewer spare rolls.
func (t *setup) stageAt(s engine.State, roll int) stage {
	m := &t.menus[0]
	if roll == 1 {
		m = &t.menus[len(t.menus)-1]
	}
	return stage{m, (s.SpareAfter(roll) - t.firstPage) * t.pageSize}
}

// endsAlike reports whether a roll and the next one belong to the same stage.
func endsAlike(s engine.State, roll int) bool {
	return roll < s.Rolls() && s.SpareAfter(roll) == s.SpareAfter(roll+1) && (roll > 1 || s.Rules.FirstRollBonus() == 0)
}
