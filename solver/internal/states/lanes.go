package states

import "github.com/yahtzee/yahtzee/engine"

// Lanes maps upper subtotals to lanes and back. All blocks with the same upper boxes filled share one Lanes.
type Lanes struct {
	Of        [256]uint8 // by subtotal: its lane, or noLane
	Low, high []uint8    // by lane: the lowest and highest subtotal that can occur
	yahtzees  []uint8    // by lane: the most upper boxes, filled since the start, that can hold a Yahtzee
	reachable subtotals
}

const (
	noLane = 255
	// mostLanes is the most lanes in a block: one for each subtotal up to the highest upper goal.
	mostLanes = engine.MaxUpper + 1
)

// Sharing says which upper subtotals share a lane. Subtotals at or above the upper goal always do.
type Sharing bool

const (
	// ByProspects gives one lane to subtotals that need the same dice for the bonus, since their best play is the same.
	// With only Sixes open, 57 to 62 all need one six.
	ByProspects Sharing = true
	// BySubtotal gives each subtotal its own lane, for a strategy that may play them differently.
	BySubtotal Sharing = false
)

// subtotals says which upper subtotals are possible. It has room for twice the highest real one, because a state made
// by hand may start from any subtotal.
type subtotals [2*engine.MaxUpper + 1]struct {
	possible bool
	yahtzees uint8 // the most boxes that can hold a Yahtzee, with this subtotal
}

// sums returns the subtotals that can result from filling these upper boxes, starting from a subtotal.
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

// prospects returns the prospect of each subtotal up to the goal. That is the smallest sum that the open boxes can make
// and that is enough to reach the goal.
func prospects(rules engine.Rules, open engine.BoxSet) (prospect [mostLanes]int) {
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
	var lanes [hopeless + 1]uint8 // by kind: its lane plus 1, or 0 if it has none yet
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
		l.Of[subtotal] = lanes[kindOf(subtotal)] - 1 // 0 wraps around to noLane
	}
	return l
}
