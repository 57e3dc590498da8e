package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A transition is one way in which a turn from one lane of a block ends.
type transition struct {
	chance float64
	offer
	lane      uint8
	fiveAlike bool
}

// An endingIndex numbers the ways in which a turn can end under some rules, after the sets of dice. In
// each box, ordinary rolls with the same points share a number, and each five alike has one of its own.
type endingIndex struct {
	of     [engine.NumBoxes + 1][lattice.Rolls]uint16 // by box and roll
	first  [engine.NumBoxes + 1]int                   // by box
	sample []engine.Dice                              // by number: a roll that ends so
}

func newEndingIndex(rules engine.Rules) *endingIndex {
	x := &endingIndex{sample: make([]engine.Dice, lattice.Size)}
	for b := range engine.Box(engine.NumBoxes) {
		x.first[b] = len(x.sample)
		var byPoints [engine.MaxPoints + 1]uint16
		for roll, dice := range lattice.Dice[:lattice.Rolls] {
			number := &byPoints[engine.State{Rules: rules}.Score(dice, b).Points]
			if isFiveAlike(dice) {
				number = new(uint16)
			}
			if *number == 0 {
				*number = uint16(len(x.sample))
				x.sample = append(x.sample, dice)
			}
			x.of[b][roll] = *number
		}
	}
	x.first[engine.NumBoxes] = len(x.sample)
	return x
}

func isFiveAlike(roll engine.Dice) bool { return lattice.Ways[roll.Index()] == 1 }

// eachTurn calls visit for each of the states of a block, with the ways in which a turn by its plan ends.
// The list is only lent.
func (w *workspace) eachTurn(x *endingIndex, states []engine.State, plans []*TurnPlan, visit func(i int, ways []transition)) {
	i := 0
	for distinct := range slices.Chunk(slices.Compact(slices.Clone(plans)), w.Width) {
		chances := w.follow(x, distinct, states[i].Rules.Rolls())
		for lane, plan := range distinct {
			ways := w.transitions(x, states[i], chances[lane:])
			for ; i < len(plans) && plans[i] == plan; i++ {
				visit(i, ways)
			}
		}
	}
}

// follow returns a vector for each number of the index, with the chance that each plan's turn ends so.
func (w *workspace) follow(x *endingIndex, plans []*TurnPlan, rolls int) []float64 {
	width := w.Width
	w.lent = slices.Grow(w.lent[:0], len(x.sample)*width)[:len(x.sample)*width]
	chances := w.lent
	clear(chances)
	for lane := range plans {
		chances[lattice.None*width+lane] = 1
	}
	for roll := range rolls {
		w.RollOnAll(chances)
		for lane, plan := range plans {
			x.makeMoves(&plan[roll], chances[lane:], width)
		}
		clear(chances[:lattice.Rolls*width])
	}
	return chances
}

// makeMoves adds the chance of each roll to what its move leaves: a hold or an ending.
// It works out both, so that there is no branch to mispredict.
func (x *endingIndex) makeMoves(moves *[lattice.Rolls]engine.Move, chances []float64, width int) {
	for dice, m := range moves {
		b, scores := m.Box()
		held, _ := m.Held()
		next := held.Index()
		ending := int(x.of[b%(engine.NumBoxes+1)][dice])
		if scores {
			next = ending
		}
		chances[next*width] += chances[dice*width]
	}
}

// transitions lists the endings that have a chance in the first lane of the vectors.
func (w *workspace) transitions(x *endingIndex, state engine.State, chances []float64) []transition {
	w.listed = w.listed[:0]
	for b := range state.Open().All() {
		for number := x.first[b]; number < x.first[b+1]; number++ {
			if chance := chances[number*w.Width]; chance > 0 {
				dice := x.sample[number]
				w.listed = append(w.listed, transition{chance: chance, offer: newOffer(state.Score(dice, b)), fiveAlike: isFiveAlike(dice)})
			}
		}
	}
	return w.listed
}
