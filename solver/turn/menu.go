package turn

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// A menu says what each roll may score in the states with some marks, in the form that the kernel reads. It is a list
// of steps, each of which takes the better of an earlier step and one more offer. Rolls that score alike share steps.
type menu struct {
	kernel.Menu
	offers     []Offer // by step
	exits      []Offer // for each exit, the offer with the least points
	exitStride int32
	// base is the shared menu (see newLowerMenu) that this one was copied from. The next block often has the same base,
	// and then only the upper steps need copying. It is nil if anything other than the upper steps and the picks of
	// Yahtzees has changed since the copy.
	base *menu
}

// add appends a step that takes the better of an offer and an earlier result. It returns the slot of the new result.
func (m *menu) add(o Offer, earlier kernel.Slot) kernel.Slot {
	m.Steps = append(m.Steps, kernel.Step{At: int32(o.exit) * m.exitStride, Add: float64(o.Gain()), Earlier: earlier})
	m.offers = append(m.offers, o)
	return kernel.SlotOf(len(m.Steps) - 1)
}

// build makes the menu for one roll of a state's turn. The menu is valid for all states with the same marks.
func (m *menu) build(menus *Menus, s engine.State, roll int) {
	narrowing := menus.obey.In(s)
	if narrowing == (engine.Narrowing{}) {
		choices := s.Choices(engine.Dice{})
		m.start(menus.lowerMenu(choices&^engine.UpperBoxes, roll), s.Rules.Cup(), choices)
	} else {
		m.buildNarrowed(menus, s, roll, &narrowing)
	}
	if menus.plainYahtzees {
		m.addOwnFaces(s, menus.sets.Yahtzees)
		return
	}
	for _, dice := range menus.sets.Yahtzees {
		m.addRoll(s, &narrowing, roll, dice)
	}
}

// start copies a shared menu, and drops the steps of the upper boxes that are not among the choices.
func (m *menu) start(base *menu, cup engine.Cup, choices engine.BoxSet) {
	stale := kernel.UpperSteps(cup)
	if m.base != base {
		stale = len(base.Steps)
		m.Picks = append(m.Picks[:0], base.Picks...)
	}
	m.Steps, m.offers = resized(m.Steps, len(base.Steps)), resized(m.offers, len(base.Steps))
	copy(m.Steps, base.Steps[:stale])
	copy(m.offers, base.offers[:stale])
	m.exits = append(m.exits[:0], base.exits...)
	m.base, m.exitStride = base, base.exitStride
	m.Taken = m.Taken[:0]
	for b := range engine.UpperBoxes.All() {
		first, end := kernel.UpperStep(cup, b.Face(), 0), kernel.UpperStep(cup, b.Face()+1, 0)
		if choices.Has(b) {
			m.exits = append(m.exits, m.offers[first:end]...)
			continue
		}
		for step := first; step < end; step++ {
			m.drop(step)
		}
	}
}

// drop makes an upper step worth nothing.
func (m *menu) drop(step int) {
	m.Steps[step] = kernel.Step{At: noExit * m.exitStride, Earlier: m.Steps[step].Earlier}
	m.offers[step] = Offer{exit: noExit}
}

// addRoll gives a roll steps of its own, one for each box that the engine allows it to be scored in.
func (m *menu) addRoll(s engine.State, narrowing *engine.Narrowing, roll int, dice engine.Dice) {
	choices, taken := narrowing.Choices(s, roll, dice)
	pick := kernel.Nothing
	for b := range choices.All() {
		pick = m.add(newOffer(s.ScoreAt(roll, dice, b)), pick)
	}
	index := s.Rules.Cup().Index(dice)
	m.Picks[index] = pick
	if taken {
		m.Taken = append(m.Taken, uint16(index))
	}
}

// addOwnFaces adds a step for each Yahtzee in the upper box of its face. It is for rules under which a Yahtzee scores
// like any other roll, so that its steps for the lower boxes are in the shared menu already.
func (m *menu) addOwnFaces(s engine.State, yahtzees []engine.Dice) {
	cup := s.Rules.Cup()
	for _, dice := range yahtzees {
		pick := m.base.Picks[cup.Index(dice)]
		if o := m.offers[kernel.UpperStep(cup, dice.Sum()/cup.Len(), cup.Len())]; o.exit != noExit {
			pick = m.add(o, pick)
		}
		m.Picks[cup.Index(dice)] = pick
	}
}

// Menus caches the part of a menu that many states share. That part depends only on the rules, the lower boxes that may
// be filled, and any rules of thumb in force. It is safe for concurrent use.
type Menus struct {
	rules    engine.Rules
	obey     engine.RulesOfThumb
	sets     *lattice.Lattice
	known    [][laterRoll]atomic.Pointer[menu] // by lower boxes and roll
	narrowed sync.Map                          // see narrowedMenu

	exitStride int
	// plainYahtzees is whether a Yahtzee always scores like any other roll.
	plainYahtzees bool
}

// NewMenus returns the menus for a player who obeys some rules of thumb, or none.
func NewMenus(rules engine.Rules, obey engine.RulesOfThumb) *Menus {
	return &Menus{
		rules: rules, obey: obey, sets: lattice.Of(rules.Cup()), known: make([][laterRoll]atomic.Pointer[menu], 1+rules.Boxes()>>6),
		exitStride: exitStride(rules), plainYahtzees: rules.Joker() == engine.JokerNone && rules.YahtzeeBonus() == 0 && obey.Len() == 0,
	}
}

// Rules returns the rules of the game.
func (menus *Menus) Rules() engine.Rules { return menus.rules }

// Obey returns the rules of thumb.
func (menus *Menus) Obey() engine.RulesOfThumb { return menus.obey }

// Bytes estimates the memory of the cached menus, once all states that can follow one have been visited.
func (menus *Menus) Bytes(from engine.State) int64 {
	count := 1 << (from.Open() &^ engine.UpperBoxes).Len()
	if menus.rules.ForcedOrder() {
		count = from.Open().Len()
	}
	// A menu has a pick for each roll, and about a step for every other roll.
	each := memory.Of[kernel.Slot](menus.sets.NumRolls) + memory.Of[struct {
		kernel.Step
		Offer
	}](menus.sets.NumRolls/2)
	count <<= min(menus.rules.FirstRollBonus(), 1)
	return memory.Of[[laterRoll]*menu](len(menus.known)) + int64(count*(1+min(menus.obey.Len(), 4)))*each
}

func (menus *Menus) lowerMenu(lower engine.BoxSet, roll int) *menu {
	known := &menus.known[lower>>6][roll-1]
	if m := known.Load(); m != nil {
		return m
	}
	m := menus.newLowerMenu(lower, roll, &engine.Narrowing{})
	known.Store(m)
	return m
}

// newLowerMenu builds the shared part of a menu: the steps of all upper boxes, and those of the given lower boxes. It
// leaves out lower scores that rules of thumb strike out (forbid), and Yahtzees if they score in a special way.
//
// Every roll starts from the best of the zeros that the boxes can hold and that are not struck out. If the roll would
// earn points in that box, the zero is not a legal move. That does no harm: the points are not struck out either, and
// are never worth less than the zero.
//
// Each roll then gets a step for every box in which it earns points. Rolls share steps for as long as they earn the
// same. Chance comes first, because every roll needs a step there and few rolls would still share one later.
func (menus *Menus) newLowerMenu(lower engine.BoxSet, roll int, narrowing *engine.Narrowing) *menu {
	rules := menus.rules
	draft := drafts.Get().(*menu)
	defer drafts.Put(draft)
	m := &menu{offers: draft.offers[:0], exitStride: int32(menus.exitStride)}
	m.Steps, m.Picks = draft.Steps[:0], make([]kernel.Slot, menus.sets.NumRolls)
	zero := kernel.Nothing
	for b := range engine.UpperBoxes.All() {
		if slot := m.add(newOffer(engine.Score{Box: b}), zero); menus.plainYahtzees {
			zero = slot // since the kernel gives a Yahtzee no upper step
		}
		for n := 1; n <= rules.Cup().Len(); n++ {
			m.add(newOffer(engine.Score{Box: b, Points: n * b.Face()}), kernel.Nothing)
		}
	}
	for b := range lower.All() {
		m.exits = append(m.exits, newOffer(engine.Score{Box: b}))
		if rules.Possible(b)[0] == 0 && !narrowing.Strikes(engine.Score{Box: b}) {
			zero = m.add(newOffer(engine.Score{Box: b}), zero)
		}
	}
	if possible := rules.Possible(engine.Yahtzee); lower.Has(engine.Yahtzee) && len(possible) > 1 {
		m.exits = append(m.exits, newOffer(engine.Score{Box: engine.Yahtzee, Points: possible[1]}))
	}
	for i := range m.Picks {
		m.Picks[i] = zero
	}
	for b := range (lower & chanceBox).All() {
		m.addBox(menus, b, roll, narrowing)
	}
	for b := range (lower &^ chanceBox).All() {
		m.addBox(menus, b, roll, narrowing)
	}
	draft.Steps, draft.offers = m.Steps, m.offers
	m.Steps, m.offers = slices.Clone(m.Steps), slices.Clone(m.offers) // to drop the unused capacity
	return m
}

// drafts has scratch buffers for newLowerMenu.
var drafts = sync.Pool{New: func() any { return new(menu) }}

const chanceBox engine.BoxSet = 1 << engine.Chance

// addBox adds the steps for the rolls that earn points in a lower box.
func (m *menu) addBox(menus *Menus, b engine.Box, roll int, narrowing *engine.Narrowing) {
	first := len(m.Steps)
	for i, pick := range m.Picks {
		score := engine.State{Rules: menus.rules}.ScoreAt(roll, menus.sets.Dice[i], b)
		if score.Points > 0 && (menus.plainYahtzees || !menus.sets.IsYahtzee(i)) && !narrowing.Strikes(score) {
			m.Picks[i] = m.share(first, newOffer(score), pick)
		}
	}
}

// share is like add, but reuses an equal step if there is one at index first or later.
func (m *menu) share(first int, o Offer, earlier kernel.Slot) kernel.Slot {
	for step := first; step < len(m.Steps); step++ {
		if m.Steps[step].Earlier == earlier && m.offers[step] == o {
			return kernel.SlotOf(step)
		}
	}
	return m.add(o, earlier)
}
