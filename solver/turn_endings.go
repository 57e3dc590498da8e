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
	// By move and roll, the number of what it leaves: a hold or an ending. To look that up is quicker than
	// to tell the two kinds of move apart.
	after  [engine.NumMoves]*[lattice.Rolls]uint16
	first  [engine.NumBoxes + 1]int // by box
	sample []engine.Dice            // by number: a roll that ends so
}

func newEndingIndex(rules engine.Rules) *endingIndex {
	x := &endingIndex{sample: make([]engine.Dice, lattice.Size)}
	for hold, dice := range lattice.Dice {
		x.after[engine.Hold(dice).Index()] = (*[lattice.Rolls]uint16)(slices.Repeat([]uint16{uint16(hold)}, lattice.Rolls))
	}
	for b := range engine.Box(engine.NumBoxes) {
		x.first[b] = len(x.sample)
		numbers := new([lattice.Rolls]uint16)
		x.after[engine.ScoreIn(b).Index()] = numbers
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
			numbers[roll] = *number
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

// makeMoves adds the chance of each roll to what its move leaves. To look up four at a time is twice as
// fast, since many processors hold back every load until they know where all earlier stores go.
func (x *endingIndex) makeMoves(moves *[lattice.Rolls]engine.Move, chances []float64, width int) {
	after := func(dice int) *float64 { return &chances[int(x.after[moves[dice].Index()][dice])*width] }
	for dice := 0; dice < lattice.Rolls; dice += 4 {
		a, b, c, d := after(dice), after(dice+1), after(dice+2), after(dice+3)
		*a += chances[dice*width]
		*b += chances[(dice+1)*width]
		*c += chances[(dice+2)*width]
		*d += chances[(dice+3)*width]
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
