package solver

import "github.com/yahtzee/yahtzee/engine"

// upperLanes are the lanes of all blocks that have the same upper boxes filled.
type upperLanes struct {
	of        [256]uint8 // by subtotal: its lane, or noLane
	low, high []uint8    // by lane: the lowest and highest subtotal that can occur
	fives     []uint8    // by lane: the most boxes played since the start that can hold five dice
	reachable subtotals
}

const (
	noLane = 255
	// mostLanes is one for each subtotal up to the highest goal.
	mostLanes = engine.MaxUpper + 1
)

// laneSharing says which upper subtotals share a lane. Those from the goal up always do.
type laneSharing bool

const (
	// byProspects joins those that the best play cannot tell apart: with only Sixes open, 57 to 62
	// all need one six.
	byProspects laneSharing = true
	// bySubtotal keeps them apart, for a strategy that may tell them apart.
	bySubtotal laneSharing = false
)

// subtotals is a set of sums of upper boxes. A state made by hand may start from any subtotal.
type subtotals [2*engine.MaxUpper + 1]struct {
	possible bool
	fives    uint8 // the most of the boxes that can hold five dice
}

// sums returns what these upper boxes can make of a subtotal.
func sums(subtotal int, boxes engine.BoxSet) (can subtotals) {
	can[subtotal].possible = true
	highest := subtotal
	for b := range boxes.All() {
		for sum := highest; sum >= subtotal; sum-- {
			for n := 1; can[sum].possible && n <= 5; n++ {
				more := &can[sum+n*b.Face()]
				more.possible = true
				more.fives = max(more.fives, can[sum].fives+uint8(n/5))
			}
		}
		highest += 5 * b.Face()
	}
	return can
}

// hopeless is the prospect of a subtotal that cannot reach the goal.
const hopeless = engine.MaxUpper + 1

// prospects gives, for each subtotal up to the goal, the least that the open boxes can add that reaches it.
func prospects(goal int, open engine.BoxSet) (prospect [mostLanes]int) {
	toCome := sums(0, open)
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

func newUpperLanes(start engine.State, filled engine.BoxSet, sharing laneSharing) upperLanes {
	goal := start.Rules.UpperGoal()
	prospect := prospects(goal, engine.UpperBoxes&^filled)
	kindOf := func(subtotal int) int {
		if sharing == byProspects {
			return prospect[min(subtotal, goal)]
		}
		return min(subtotal, goal)
	}
	l := upperLanes{reachable: sums(start.Upper, filled&^start.Filled)}
	var lanes [hopeless + 1]uint8 // by kind, counted from 1
	for subtotal, can := range &l.reachable {
		if !can.possible {
			continue
		}
		lane := &lanes[kindOf(subtotal)]
		if *lane == 0 {
			l.low = append(l.low, uint8(subtotal))
			l.high = append(l.high, 0)
			l.fives = append(l.fives, 0)
			*lane = uint8(len(l.low))
		}
		l.high[*lane-1] = uint8(subtotal)
		l.fives[*lane-1] = max(l.fives[*lane-1], can.fives)
	}
	for subtotal := range l.of {
		l.of[subtotal] = lanes[kindOf(subtotal)] - 1 // which is noLane if there is none
	}
	return l
}
