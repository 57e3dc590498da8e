package states

import "github.com/yahtzee/yahtzee/engine"

// Lanes are the lanes of all blocks that have the same upper boxes filled.
type Lanes struct {
	Of        [256]uint8 // by subtotal: its lane, or noLane
	Low, high []uint8    // by lane: the lowest and highest subtotal that can occur
	yahtzees  []uint8    // by lane: the most boxes played since the start that can hold a Yahtzee
	reachable subtotals
}

const (
	noLane = 255
	// MostLanes is one for each subtotal up to the highest goal.
	MostLanes = engine.MaxUpper + 1
)

// Sharing says which upper subtotals share a lane. Those from the goal up always do.
type Sharing bool

const (
	// ByProspects joins those that the best play cannot tell apart: with only Sixes open, 57 to 62
	// all need one six.
	ByProspects Sharing = true
	// BySubtotal keeps them apart, for a strategy that may tell them apart.
	BySubtotal Sharing = false
)

// subtotals is a set of sums of upper boxes. A state made by hand may start from any subtotal.
type subtotals [2*engine.MaxUpper + 1]struct {
	possible bool
	yahtzees uint8 // the most of the boxes that can hold a Yahtzee
}

// sums returns what these upper boxes can make of a subtotal.
func sums(cup engine.Cup, subtotal int, boxes engine.BoxSet) (can subtotals) {
	can[subtotal].possible = true
	highest := subtotal
	for b := range boxes.All() {
		for sum := highest; sum >= subtotal; sum-- {
			for n := 1; can[sum].possible && n <= cup.Len(); n++ {
				more := &can[sum+n*b.Face()]
				more.possible = true
				more.yahtzees = max(more.yahtzees, can[sum].yahtzees+uint8(n/cup.Len()))
			}
		}
		highest += cup.Len() * b.Face()
	}
	return can
}

// hopeless is the prospect of a subtotal that cannot reach the goal.
const hopeless = engine.MaxUpper + 1

// prospects gives, for each subtotal up to the goal, the least that the open boxes can add that reaches it.
func prospects(rules engine.Rules, open engine.BoxSet) (prospect [MostLanes]int) {
	goal := rules.UpperGoal()
	toCome := sums(rules.Cup(), 0, open)
	least := hopeless
	for need := engine.MaxUpper; need >= 0; need-- {
		if toCome[need].possible {
			least = need
		}
		if need <= goal {
			prospect[goal-need] = least
		}
	}
	return prospect
}

func newLanes(start engine.State, filled engine.BoxSet, sharing Sharing) Lanes {
	goal := start.Rules.UpperGoal()
	prospect := prospects(start.Rules, engine.UpperBoxes&^filled)
	kindOf := func(subtotal int) int {
		if sharing == ByProspects {
			return prospect[min(subtotal, goal)]
		}
		return min(subtotal, goal)
	}
	l := Lanes{reachable: sums(start.Rules.Cup(), start.Upper, filled&^start.Filled)}
	var lanes [hopeless + 1]uint8 // by kind, counted from 1
	for subtotal, can := range &l.reachable {
		if !can.possible {
			continue
		}
		lane := &lanes[kindOf(subtotal)]
		if *lane == 0 {
			l.Low = append(l.Low, uint8(subtotal))
			l.high = append(l.high, 0)
			l.yahtzees = append(l.yahtzees, 0)
			*lane = uint8(len(l.Low))
		}
		l.high[*lane-1] = uint8(subtotal)
		l.yahtzees[*lane-1] = max(l.yahtzees[*lane-1], can.yahtzees)
	}
	for subtotal := range l.Of {
		l.Of[subtotal] = lanes[kindOf(subtotal)] - 1 // which is noLane if there is none
	}
	return l
}
