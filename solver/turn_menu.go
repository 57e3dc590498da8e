package solver

import (
	"slices"
	"sync"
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
	offers []offer // by step
	exits  []offer // for each exit, the offer with the least points
	lanes  int     // that the steps have been laid out for, if any: see layOutSteps
}

// An offer is one way to end a turn.
type offer struct {
	box           engine.Box
	exit          uint8
	points, bonus uint8
}

func newOffer(s engine.Score) offer {
	return offer{s.Box, uint8(exitOf(s)), uint8(s.Points), uint8(s.Bonus)}
}

func (o offer) score() engine.Score {
	return engine.Score{Box: o.box, Points: int(o.points), Bonus: int(o.bonus)}
}

// gain returns what the offer adds to the total, apart from any upper bonus.
func (o offer) gain() int { return int(o.points) + int(o.bonus) }

// Exits are numbered so that the numbers hold in every block.
const (
	lowerExits = kernel.UpperSteps            // then one for each box
	fiftyExit  = lowerExits + engine.NumBoxes // points in the Yahtzee box
	noExit     = fiftyExit + 1                // worth 0: for the steps of an upper box that is no choice
	numExits   = noExit + 1
	// exitStride has room for a vector past the last lane, and keeps each exit at the start of a cache line.
	exitStride = (mostLanes + 2*kernel.MaxWidth - 1) / kernel.MaxWidth * kernel.MaxWidth
)

func exitOf(s engine.Score) int {
	face := s.Box.Face()
	switch {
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

// fiveAlike lists the rolls whose choices and scores can depend on the card.
var fiveAlike = func() (rolls []engine.Dice) {
	for _, roll := range lattice.Sixes[0] {
		rolls = append(rolls, lattice.Dice[roll])
	}
	return rolls
}()

// ordinaryChoices returns the boxes that all other rolls may be scored in.
func ordinaryChoices(s engine.State) engine.BoxSet { return s.Choices(engine.Dice{}) }

// add adds a step, and returns the slot with the best of that step and an earlier one.
func (m *menu) add(o offer, earlier kernel.Slot) kernel.Slot {
	m.Steps = append(m.Steps, kernel.Step{At: int32(o.exit) * exitStride, Add: float64(o.gain()), Earlier: earlier})
	m.offers = append(m.offers, o)
	return kernel.SlotOf(len(m.Steps) - 1)
}

// build makes the menu for a state's block.
func (m *menu) build(cache *menuCache, s engine.State) {
	narrowing := cache.obey.In(s)
	if narrowing == (engine.Narrowing{}) {
		choices := ordinaryChoices(s)
		m.start(cache.lowerMenu(choices&^engine.UpperBoxes), choices)
	} else {
		m.buildNarrowed(cache, s, &narrowing)
	}
	for _, dice := range fiveAlike {
		m.addRoll(s, &narrowing, dice)
	}
}

// start copies a lower menu, and keeps of its upper steps those in the boxes that are a choice.
func (m *menu) start(base *menu, choices engine.BoxSet) {
	m.Steps = append(m.Steps[:0], base.Steps...)
	m.offers = append(m.offers[:0], base.offers...)
	m.exits = append(m.exits[:0], base.exits...)
	m.lanes = 0
	m.Picks = base.Picks
	m.Rolls = base.Rolls
	m.Taken = m.Taken[:0]
	for b := range engine.UpperBoxes.All() {
		first := 6 * int(b)
		if choices.Has(b) {
			m.exits = append(m.exits, m.offers[first:first+6]...)
			continue
		}
		for step := first; step < first+6; step++ {
			m.drop(step)
		}
	}
}

// drop makes an upper step worth nothing.
func (m *menu) drop(step int) {
	m.Steps[step] = kernel.Step{At: noExit * exitStride, Earlier: kernel.Nothing}
	m.offers[step] = offer{exit: noExit}
}

// addRoll gives a roll steps of its own, for just what the engine says that it may score.
func (m *menu) addRoll(s engine.State, narrowing *engine.Narrowing, dice engine.Dice) {
	choices, taken := narrowing.Choices(s, dice)
	pick := kernel.Nothing
	for b := range choices.All() {
		pick = m.add(newOffer(s.Score(dice, b)), pick)
	}
	m.Picks[dice.Index()] = pick
	if taken {
		m.Taken = append(m.Taken, uint8(dice.Index()))
	}
}

func (m *menu) bytes() int64 {
	const menuBytes, stepBytes = 700, 20
	return int64(menuBytes + stepBytes*cap(m.Steps))
}

// A menuCache holds the part of a menu that depends only on the rules, the choice of lower boxes, and
// what any rules of thumb come to.
type menuCache struct {
	rules    engine.Rules
	obey     engine.RulesOfThumb
	known    [1 << (engine.NumBoxes - 6)]atomic.Pointer[menu]
	narrowed sync.Map // see narrowedMenu
	bytes    atomic.Int64
}

func (c *menuCache) lowerMenu(lower engine.BoxSet) *menu {
	known := &c.known[lower>>6]
	if m := known.Load(); m != nil {
		return m
	}
	m := newLowerMenu(c.rules, lower, &engine.Narrowing{})
	known.Store(m)
	c.bytes.Add(m.bytes())
	return m
}

// newLowerMenu has the upper steps, and the lower ones that are not struck out for all rolls but five alike.
//
// Every roll starts from the best zero that a box can hold and that is not struck out. Where that box would
// pay for the roll, the zero is no real choice, but it does no harm: those points are not struck out either,
// and are never worth less. Then each roll goes through the boxes that pay for it, and rolls share steps for
// as long as they earn the same. Chance comes first, since all rolls go through it, and they would soon have parted.
func newLowerMenu(rules engine.Rules, lower engine.BoxSet, narrowing *engine.Narrowing) *menu {
	m := &menu{Menu: kernel.Menu{Rolls: rules.Rolls()}}
	for b := range engine.UpperBoxes.All() {
		for n := range 6 {
			m.add(newOffer(engine.Score{Box: b, Points: n * b.Face()}), kernel.Nothing)
		}
	}
	zero := kernel.Nothing
	for b := range lower.All() {
		m.exits = append(m.exits, newOffer(engine.Score{Box: b}))
		if rules.Possible(b)[0] == 0 && !narrowing.Strikes(engine.Score{Box: b}) {
			zero = m.add(newOffer(engine.Score{Box: b}), zero)
		}
	}
	if possible := rules.Possible(engine.Yahtzee); lower.Has(engine.Yahtzee) && len(possible) > 1 {
		m.exits = append(m.exits, newOffer(engine.Score{Box: engine.Yahtzee, Points: possible[1]}))
	}
	for roll := range m.Picks {
		m.Picks[roll] = zero
	}
	for b := range (lower & chanceBox).All() {
		m.addBox(rules, b, narrowing)
	}
	for b := range (lower &^ chanceBox).All() {
		m.addBox(rules, b, narrowing)
	}
	m.Steps, m.offers = slices.Clone(m.Steps), slices.Clone(m.offers) // without room to spare
	return m
}

const chanceBox engine.BoxSet = 1 << engine.Chance

// addBox adds the steps of the rolls that a lower box pays for.
func (m *menu) addBox(rules engine.Rules, b engine.Box, narrowing *engine.Narrowing) {
	first := len(m.Steps)
	for roll, pick := range m.Picks {
		score := engine.State{Rules: rules}.Score(lattice.Dice[roll], b)
		if score.Points > 0 && lattice.Ways[roll] > 1 && !narrowing.Strikes(score) {
			m.Picks[roll] = m.share(first, newOffer(score), pick)
		}
	}
}

// share is add, unless the same step already stands at first or later.
func (m *menu) share(first int, o offer, earlier kernel.Slot) kernel.Slot {
	for step := first; step < len(m.Steps); step++ {
		if m.Steps[step].Earlier == earlier && m.offers[step] == o {
			return kernel.SlotOf(step)
		}
	}
	return m.add(o, earlier)
}
