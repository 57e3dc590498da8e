package solver

import (
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// A boundedSpace also knows the totals that its states can have, so that tables need hold no others.
type boundedSpace struct {
	*space
	least, most [engine.NumBoxes]int // points that each box can hold
	leastFifty  int                  // the least that the Yahtzee box can hold, other than 0
	lowerSums   sync.Map             // see totalSet
}

func newBoundedSpace(start engine.State, sharing laneSharing) *boundedSpace {
	s := &boundedSpace{space: newSpace(start, sharing)}
	for b := range start.Rules.Boxes().All() {
		possible := start.Rules.Possible(b)
		s.least[b] = possible[0]
		s.most[b] = possible[len(possible)-1]
		if b == engine.Yahtzee && len(possible) > 1 {
			s.leastFifty = possible[1]
		}
	}
	return s
}

// leastIn returns the least points that these boxes can hold.
func (s *boundedSpace) leastIn(boxes engine.BoxSet) (points int) {
	for b := range boxes.All() {
		points += s.least[b]
	}
	return points
}

// mostIn returns the most points that these boxes can hold.
func (s *boundedSpace) mostIn(boxes engine.BoxSet) (points int) {
	for b := range boxes.All() {
		points += s.most[b]
	}
	return points
}

// mostBonuses returns the most that Yahtzee bonuses can bring while these boxes are filled.
func (s *boundedSpace) mostBonuses(boxes engine.BoxSet) int {
	return s.start.Rules.YahtzeeBonus() * (boxes &^ yahtzeeBox).Len()
}

// upperBonuses returns the most that Yahtzee bonuses in upper boxes can have brought in a state. Unless five
// alike can put a zero there, a bonus has left five dice in its box, which few subtotals allow.
func (s *boundedSpace) upperBonuses(b block, lane int) int {
	if !b.Fifty {
		return 0
	}
	probe := engine.State{Rules: s.start.Rules, Marks: b}
	probe.Filled = (b.Filled | engine.UpperBoxes) &^ (1 << engine.Threes)
	if probe.Choices(fiveSixes).Has(engine.Threes) && probe.Score(fiveSixes, engine.Threes).Points == 0 {
		return s.mostBonuses(b.Filled &^ s.start.Filled & engine.UpperBoxes)
	}
	return int(s.lanesOf(b).fives[lane]) * s.start.Rules.YahtzeeBonus()
}

var fiveSixes = fiveAlike[0] // since rolls start with the highest

const yahtzeeBox engine.BoxSet = 1 << engine.Yahtzee

// totals returns the totals that a state can have.
func (s *boundedSpace) totals(b block, lane int) span {
	played := b.Filled &^ s.start.Filled &^ engine.UpperBoxes
	lower := span{0, s.mostIn(played)}
	switch {
	case b.Fifty && s.earnsFifty:
		lower = span{s.leastFifty, lower.high + s.mostBonuses(played)}
	case b.Fifty:
		lower.high += s.mostBonuses(played)
	case s.earnsFifty:
		lower.high -= s.mostIn(played & yahtzeeBox)
	}
	upper := s.upperTotals(b, lane)
	return span{upper.low + lower.low, upper.high + lower.high + s.upperBonuses(b, lane)}
}

// upperTotals returns the totals that a state would have if only its upper boxes had been played.
func (s *boundedSpace) upperTotals(b block, lane int) span {
	lanes := s.lanesOf(b)
	base := s.start.Total - s.start.Upper - s.start.UpperBonus() + s.state(b, lane).UpperBonus()
	return span{base + int(lanes.low[lane]), base + int(lanes.high[lane])}
}

// toCome returns the most points that can still come in a state.
func (s *boundedSpace) toCome(state engine.State) int {
	points := s.mostIn(state.Open()) + state.Rules.UpperBonus() - state.UpperBonus()
	if state.Fifty || state.Open().Has(engine.Yahtzee) {
		points += s.mostBonuses(state.Open())
	}
	return points
}

// finals returns the totals that a game from the start can end on.
func (s *boundedSpace) finals() span { return span{s.start.Total, s.start.Total + s.toCome(s.start)} }
