package cheatsheet

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// A catalogue lists the lines that a search can choose from: every useful step, combined with every useful condition.
//
// The search's tables have two rows for each step. Row 2*i is step i as it is. Row 2*i+1 is the same step restricted to
// faces whose upper box is open, which conditions such as "if its upper box is open" need.
type catalogue struct {
	rules   engine.Rules
	steps   []guide.Step
	facts   []fact // at most 64, so that a set fits in a uint64; the first is always true
	options []option
	menus   [][]menu // indexed by the roll's Cup.Index, and then by the set of open upper boxes
}

// An option is a step with a condition on the card. Adding a condition on the roll makes it a candidate.
type option struct {
	row  int
	fact int // the index of the condition's fact in catalogue.facts
	card condition
	// sums are three indices into a tally. The option's gain is tally[sums[0]] + tally[sums[1]] - tally[sums[2]]. For
	// example, the gain "if a fact is false" is the gain in all cases minus the gain when the fact is true.
	sums [3]int32
}

// A candidate is a complete line that the search can add to a sheet.
type candidate struct {
	*option
	when when
}

// A menu lists the moves that the catalogue's steps would make with one roll.
type menu struct {
	moves   []engine.Move // without duplicates; the first is "hold none"
	byRow   []uint8       // for each row, the index of its move in moves, or noFit
	fitting []uint16      // the rows whose step fits the roll
}

const noFit = 255

// The search tries only these spans of faces and groups of boxes. Good sheets have no use for the others.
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
		// Skip steps such as "exactly a pair", which would reroll a third matching die. That seldom pays.
		size := step.Holds[0].Len()
		if !holdsOneFace(step) || size == 1 || size == rules.Cup().Len() {
			steps = append(steps, step)
		}
	}
	for b := range (rules.Boxes() &^ engine.UpperBoxes).All() {
		points := slices.DeleteFunc(rules.Possible(b), func(points int) bool { return points == 0 })
		for i, atLeast := range points {
			// Every box gets the step "score it if you have it". Higher thresholds are useful only if stopping early saves
			// rolls.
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

// rows returns the number of rows in a tally. The extra last row is always 0, for options that need fewer than three sums.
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

// move returns the index of the line's move in a holding's menu, or noFit if the line does not apply.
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
