package solver

import (
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A menu is the engine's rules for one block, in the form that the kernel reads: a step for each way
// to end the turn. Steps that lead to the same state, apart from its total, share an exit.
//
// As built, a step adds its points to what stands at exitStride times its exit.
type menu struct {
	kernel.Menu
	scores []engine.Score // by step
	exits  []engine.Score // one score for each exit, with the least points
}

// Exits are numbered so that the numbers hold in every block.
const (
	lowerExits = kernel.UpperSteps            // then one for each box
	fiftyExit  = lowerExits + engine.NumBoxes // a Yahtzee in its own box
	noExit     = fiftyExit + 1                // worth 0: for the steps of a filled upper box
	numExits   = noExit + 1
	exitStride = engine.UpperGoal + 1 + kernel.MaxWidth
)

func exitOf(s engine.Score) int {
	switch face := s.Box.Face(); {
	case face > 0:
		return 6*(face-1) + int(diceCounted[face][s.Points])
	case s.Box == engine.Yahtzee && s.Points > 0:
		return fiftyExit
	}
	return lowerExits + int(s.Box)
}

// diceCounted spares exitOf a division: by face and points, the dice that an upper box counted.
var diceCounted = func() (count [7][31]uint8) {
	for face := 1; face <= 6; face++ {
		for n := range 6 {
			count[face][n*face] = uint8(n)
		}
	}
	return count
}()

// fiveAlike lists the rolls that the joker rules are about.
var fiveAlike = lattice.Sixes[0]

// offer adds a step, and returns the slot with the best of that step and an earlier one.
func (m *menu) offer(s engine.Score, earlier kernel.Slot) kernel.Slot {
	m.Steps = append(m.Steps, kernel.Step{At: int32(exitOf(s) * exitStride), Add: float64(s.Points + s.Bonus), Earlier: earlier})
	m.scores = append(m.scores, s)
	return kernel.SlotOf(len(m.Steps) - 1)
}

// exit returns the exit of a step.
func (m *menu) exit(step int, filled engine.BoxSet) int {
	if s := m.scores[step]; !filled.Has(s.Box) {
		return exitOf(s)
	}
	return noExit
}

// build makes the menu for a state's block.
func (m *menu) build(s engine.State) {
	base := baseMenu(s)
	m.Steps, m.scores, m.Picks = append(m.Steps[:0], base.Steps...), append(m.scores[:0], base.scores...), base.Picks
	m.exits = append(m.exits[:0], base.exits...)
	for b := range engine.UpperBoxes.All() {
		if steps := m.Steps[6*b:][:6]; s.Filled.Has(b) {
			for i := range steps {
				steps[i] = kernel.Step{At: noExit * exitStride, Earlier: kernel.Nothing}
			}
		} else {
			m.exits = append(m.exits, m.scores[6*b:][:6]...)
		}
	}
	for _, roll := range fiveAlike {
		pick, dice := kernel.Nothing, lattice.Dice[roll]
		for b := range s.Choices(dice).All() {
			pick = m.offer(s.Score(dice, b), pick)
		}
		m.Picks[roll] = pick
	}
}

// baseMenus holds, for each game, the part of a menu that depends only on the open lower boxes.
var baseMenus = func() map[string]*[1 << (engine.NumBoxes - 6)]atomic.Pointer[menu] {
	menus := map[string]*[1 << (engine.NumBoxes - 6)]atomic.Pointer[menu]{}
	for _, game := range engine.Games() {
		menus[game.Game()] = new([1 << (engine.NumBoxes - 6)]atomic.Pointer[menu])
	}
	return menus
}()

// baseMenu has the upper steps, and the lower ones for all rolls but five alike.
//
// Every roll starts from the best zero in any open box. Where that box would pay for the roll, the zero
// is no real choice, but it does no harm, since more points are never worth less. Then each roll goes
// through the boxes that pay for it, and rolls share steps for as long as they earn the same.
func baseMenu(s engine.State) *menu {
	lower := s.Open() &^ engine.UpperBoxes
	known := &baseMenus[s.Rules.Game()][lower>>6]
	if m := known.Load(); m != nil {
		return m
	}
	m := new(menu)
	for b := range engine.UpperBoxes.All() {
		for n := range 6 {
			m.offer(engine.Score{Box: b, Points: n * b.Face()}, kernel.Nothing)
		}
	}
	zero := kernel.Nothing
	for b := range lower.All() {
		m.exits = append(m.exits, engine.Score{Box: b})
		zero = m.offer(engine.Score{Box: b}, zero)
	}
	if lower.Has(engine.Yahtzee) {
		m.exits = append(m.exits, s.Score(lattice.Dice[fiveAlike[0]], engine.Yahtzee))
	}
	for roll := range m.Picks {
		m.Picks[roll] = zero
	}
	for b := range lower.All() {
		first := len(m.Steps)
		for roll, pick := range m.Picks {
			if score := s.Score(lattice.Dice[roll], b); score.Points > 0 && lattice.Ways[roll] > 1 {
				m.Picks[roll] = m.share(first, score, pick)
			}
		}
	}
	known.Store(m)
	return m
}

// share is offer, unless the same step already stands at first or later.
func (m *menu) share(first int, s engine.Score, earlier kernel.Slot) kernel.Slot {
	for step := first; step < len(m.Steps); step++ {
		if m.Steps[step].Earlier == earlier && m.scores[step].Points == s.Points {
			return kernel.SlotOf(step)
		}
	}
	return m.offer(s, earlier)
}
