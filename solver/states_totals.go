package solver

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// reach bounds the totals in the states of a space, so that rows need hold no others.
type boundedSpace struct {
	*space
	most [engine.NumBoxes]int // the most points that each box can hold
}

func newBoundedSpace(s *space) *boundedSpace {
	r, empty := &boundedSpace{space: s}, engine.State{Rules: s.start.Rules}
	for b := range empty.Open().All() {
		for _, roll := range lattice.Dice[:lattice.Rolls] {
			r.most[b] = max(r.most[b], empty.Score(roll, b).Points)
		}
	}
	return r
}

// mostIn returns the most points that these boxes can hold.
func (r *boundedSpace) mostIn(boxes engine.BoxSet) (points int) {
	for b := range boxes.All() {
		points += r.most[b]
	}
	return points
}

// mostBonuses returns the most that Yahtzee bonuses can bring while these boxes are filled.
func (r *boundedSpace) mostBonuses(boxes engine.BoxSet) int {
	return r.start.Rules.YahtzeeBonus() * (boxes &^ yahtzeeBox).Len()
}

const yahtzeeBox engine.BoxSet = 1 << engine.Yahtzee

// totals returns the totals that a state can have.
func (r *boundedSpace) totals(b block, lane int) span {
	played, lanes := b.Filled&^r.start.Filled, r.lanesOf(b)
	lower := span{0, r.mostIn(played &^ engine.UpperBoxes)}
	if b.Fifty {
		lower = span{r.mostIn(played & yahtzeeBox), lower.high + r.mostBonuses(played)}
	} else if r.start.Rules.YahtzeeBonus() > 0 {
		lower.high -= r.mostIn(played & yahtzeeBox)
	}
	base := r.start.Total - r.start.Upper - r.start.UpperBonus() + r.state(b, lane).UpperBonus()
	return span{base + lower.low + int(lanes.low[lane]), base + lower.high + int(lanes.high[lane])}
}

// toCome returns the most points that can still come in a state.
func (r *boundedSpace) toCome(s engine.State) int {
	points := r.mostIn(s.Open()) + s.Rules.UpperBonus() - s.UpperBonus()
	if s.Fifty || s.Open().Has(engine.Yahtzee) {
		points += r.mostBonuses(s.Open())
	}
	return points
}

// finals returns the totals that a game from the start can end on.
func (r *boundedSpace) finals() span { return span{r.start.Total, r.start.Total + r.toCome(r.start)} }
