package cheatsheet

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// A catalogue has the lines that a search chooses from: each step with each condition.
//
// Each step has two rows in the search's tables. The first is for any dice, and the second for dice whose upper box is open.
type catalogue struct {
	rules   engine.Rules
	steps   []guide.Step
	facts   []fact // at most 64, of which the first is always true
	options []option
	menus   [][]menu // indexed by the roll's Cup.Index, and then by the set of open upper boxes
}

// An option is a line without its condition on the roll.
type option struct {
	row  int
	fact int // the place of its condition's
	card condition
	// Its gain is made of three sums of a tally: the first two less the third.
	sums [3]int32
}

// A candidate is a line of a catalogue.
type candidate struct {
	*option
	when when
}

// A menu has the moves that the steps make with one roll.
type menu struct {
	moves   []engine.Move // the first holds nothing
	byRow   []uint8       // a place in moves, or noFit
	fitting []uint16      // the rows that fit
}

const noFit = 255

// The search leaves out spans and groups of boxes that were tried, and that no good sheet used.
var (
	usefulSpans  = []span{anyFace, {2, 6}, {3, 6}, {4, 6}, {5, 6}, {6, 6}, {1, 3}}
	usefulGroups = [][]engine.Box{
		{engine.SmallStraight, engine.LargeStraight}, {engine.SmallStraight, engine.LargeStraight, engine.FullStraight},
		{engine.ThreeKind, engine.FourKind}, {engine.ThreeKind, engine.Chance}, {engine.FourKind, engine.Chance},
		{engine.ThreeKind, engine.FullHouse}, {engine.FourKind, engine.FullHouse}, {engine.FourKind, engine.Yahtzee},
		{engine.FullHouse, engine.Yahtzee}, {engine.ThreeKind, engine.FourKind, engine.FullHouse},
		{engine.SmallStraight, engine.Chance}, {engine.ThreeKind, engine.FourKind, engine.Chance},
		{engine.Pair, engine.TwoPairs}, {engine.TwoPairs, engine.FullHouse}, {engine.TwoPairs, engine.ThreePairs},
		{engine.FiveKind, engine.Tower}, {engine.Castle, engine.Tower},
	}
)

func newCatalogue(rules engine.Rules) *catalogue {
	c := &catalogue{rules: rules, steps: usefulSteps(rules), facts: usefulFacts(rules)}
	for i := range c.steps {
		c.addOptions(i)
	}
	for dice := range rules.Cup().Rolls() {
		c.menus = append(c.menus, c.newMenus(dice))
	}
	return c
}

func usefulSteps(rules engine.Rules) (steps []guide.Step) {
	for _, step := range kindsOfDice(rules.Cup(), usefulSpans) {
		// It seldom pays to let go of a die that matches those that are held.
		size := step.Holds[0].Len()
		if !holdsOneFace(step) || size == 1 || size == rules.Cup().Len() {
			steps = append(steps, step)
		}
	}
	for b := range (rules.Boxes() &^ engine.UpperBoxes).All() {
		points := slices.DeleteFunc(rules.Possible(b), func(points int) bool { return points == 0 })
		for i, atLeast := range points {
			// A high score is worth stopping for only if that saves a roll.
			if i == 0 || rules.SavedRolls() > 0 && i >= len(points)/2 && (len(points) < 10 || i%3 == 0) {
				steps = append(steps, guide.Step{Box: b, AtLeast: atLeast})
			}
		}
	}
	return steps
}

func usefulFacts(rules engine.Rules) []fact {
	facts := append([]fact{{}}, slices.DeleteFunc(namedFacts(rules), func(f fact) bool { return f.kind == fewLeft && f.count%4 != 2 })...)
	for b := range (rules.Boxes() &^ engine.UpperBoxes).All() {
		facts = append(facts, fact{boxes: 1 << b})
	}
	for _, group := range usefulGroups {
		var boxes engine.BoxSet
		for _, b := range group {
			boxes |= 1 << b
		}
		if boxes&^rules.Boxes() == 0 {
			facts = append(facts, fact{boxes: boxes}, fact{kind: allOpen, boxes: boxes})
		}
	}
	return facts
}

// rows returns the number of rows. The last is always 0.
func (c *catalogue) rows() int { return 2*len(c.steps) + 1 }

func (c *catalogue) addOptions(i int) {
	step, row := c.steps[i], 2*i
	sum := func(row, fact int) int32 { return int32(row*len(c.facts) + fact) }
	always, zero := sum(row, 0), sum(c.rows()-1, 0)
	for j, f := range c.facts {
		add := func(card condition, sums ...int32) {
			c.options = append(c.options, option{row, j, card, [3]int32(sums)})
		}
		if step.Holds != nil {
			add(condition{fact: f}, sum(row, j), zero, zero)
		}
		if step.Holds != nil && j > 0 || step.Holds == nil && f == (fact{boxes: 1 << step.Box}) {
			add(condition{fact: f, opposite: true}, always, zero, sum(row, j))
		}
		if holdsOneFace(step) && f.kind == allFilled && f.boxes&engine.UpperBoxes == 0 && f.boxes.Len() <= 2 {
			add(condition{f, true, true}, always, sum(row+1, j), sum(row, j))
		}
	}
}

// newMenus returns a roll's menu for each set of open upper boxes.
func (c *catalogue) newMenus(dice engine.Dice) []menu {
	menus := make([]menu, engine.UpperBoxes+1)
	for upper := range menus {
		menus[upper] = menu{moves: []engine.Move{{}}, byRow: slices.Repeat([]uint8{noFit}, c.rows())}
	}
	for i, step := range c.steps {
		move, fits := step.Move(c.rules, 2, dice)
		if !fits {
			continue
		}
		hasOwnBox := holdsOneFace(step)
		for upper := range engine.UpperBoxes + 1 {
			menus[upper].add(2*i, move)
			if own, fits := moveAmong(upper, &step, c.rules, 2, dice); fits && hasOwnBox {
				menus[upper].add(2*i+1, own)
			}
		}
	}
	return menus
}

func (m *menu) add(row int, move engine.Move) {
	if !slices.Contains(m.moves, move) {
		m.moves = append(m.moves, move)
	}
	m.byRow[row] = uint8(slices.Index(m.moves, move))
	m.fitting = append(m.fitting, uint16(row))
}

// move returns the place of the line's move in a holding's menu, or noFit.
func (c candidate) move(h *holding) uint8 {
	switch {
	case !c.when.includes(h.when):
		return noFit
	case h.facts>>c.fact&1 == 1 != c.card.opposite:
		return h.byRow[c.row]
	case c.card.orOwn:
		return h.byRow[c.row+1]
	}
	return noFit
}
