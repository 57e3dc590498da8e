package turn

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// An Ending is one way in which a turn by a plan ends.
type Ending struct {
	Chance float64
	Offer
	// Lane is free for the caller, to say which state the turn started from.
	Lane uint8
	// Yahtzee is whether the dice are all alike.
	Yahtzee bool
}

// An EndingIndex numbers the ways in which a turn can end under some rules, after the sets of dice. In
// each box, ordinary rolls with the same points share a number, and each Yahtzee has one of its own.
type EndingIndex struct {
	// By move and roll, the number of what it leaves: a hold or an ending. To look that up is quicker than
	// to tell the two kinds of move apart.
	after  []uint16
	rolls  int                      // the length of a move's row in after
	first  [engine.NumBoxes + 1]int // by box
	sample []int                    // by number: a roll that ends so
}

// NewEndingIndex returns the index for some rules.
func NewEndingIndex(rules engine.Rules) *EndingIndex {
	sets := lattice.Of(rules.Cup())
	x := &EndingIndex{after: make([]uint16, engine.NumMoves*sets.NumRolls), rolls: sets.NumRolls, sample: make([]int, sets.NumSets)}
	for hold, dice := range sets.Dice {
		for roll := range sets.NumRolls {
			x.after[engine.Hold(dice).Index()*x.rolls+roll] = uint16(hold)
		}
	}
	for b := range engine.Box(engine.NumBoxes) {
		x.first[b] = len(x.sample)
		var byPoints [engine.MaxPoints + 1]uint16
		for roll, dice := range sets.AllRolls() {
			number := &byPoints[engine.State{Rules: rules}.Score(dice, b).Points]
			if sets.IsYahtzee(roll) {
				number = new(uint16)
			}
			if *number == 0 {
				*number = uint16(len(x.sample))
				x.sample = append(x.sample, roll)
			}
			x.after[engine.ScoreIn(b).Index()*x.rolls+roll] = *number
		}
	}
	x.first[engine.NumBoxes] = len(x.sample)
	return x
}

// A follower is a workspace's memory for following plans.
type follower struct {
	chances []float64 // a vector for each number of the index
	endings []Ending
}

// Endings calls visit for each of some states with the same marks, with the ways in which a turn by its plan ends.
// The list is valid only during that call.
func (w *Workspace) Endings(x *EndingIndex, states []engine.State, plans []*Plan, visit func(i int, endings []Ending)) {
	i := 0
	for distinct := range slices.Chunk(slices.Compact(slices.Clone(plans)), w.Width) {
		chances := w.follow(x, distinct, states[i].Rules.Rolls())
		for lane, plan := range distinct {
			endings := w.listEndings(x, states[i], chances[lane:])
			for ; i < len(plans) && plans[i] == plan; i++ {
				visit(i, endings)
			}
		}
	}
}

// follow returns a vector for each number of the index, with the chance that each plan's turn ends so.
func (w *Workspace) follow(x *EndingIndex, plans []*Plan, rolls int) []float64 {
	width := w.Width
	w.follower.chances = resized(w.follower.chances, len(x.sample)*width)
	chances := w.follower.chances
	clear(chances)
	for lane := range plans {
		chances[w.None*width+lane] = 1
	}
	for roll := range rolls {
		w.RollOnAll(chances)
		for lane, plan := range plans {
			x.makeMoves(plan[roll], chances[lane:], width)
		}
		clear(chances[:w.NumRolls*width])
	}
	return chances
}

// makeMoves adds the chance of each roll to what its move leaves. To look up four at a time is twice as
// fast, since many processors hold back every load until they know where all earlier stores go.
func (x *EndingIndex) makeMoves(moves []engine.Move, chances []float64, width int) {
	numbers := x.after
	after := func(dice int) *float64 { return &chances[int(numbers[moves[dice].Index()*len(moves)+dice])*width] }
	dice := 0
	for ; dice < len(moves)-3; dice += 4 {
		a, b, c, d := after(dice), after(dice+1), after(dice+2), after(dice+3)
		*a += chances[dice*width]
		*b += chances[(dice+1)*width]
		*c += chances[(dice+2)*width]
		*d += chances[(dice+3)*width]
	}
	for ; dice < len(moves); dice++ {
		*after(dice) += chances[dice*width]
	}
}

// listEndings lists the endings that have a chance in the first lane of the vectors.
func (w *Workspace) listEndings(x *EndingIndex, state engine.State, chances []float64) []Ending {
	endings := w.follower.endings[:0]
	for b := range state.Open().All() {
		for number := x.first[b]; number < x.first[b+1]; number++ {
			if chance := chances[number*w.Width]; chance > 0 {
				roll := x.sample[number]
				endings = append(endings, Ending{Chance: chance, Offer: newOffer(state.Score(w.Dice[roll], b)), Yahtzee: w.IsYahtzee(roll)})
			}
		}
	}
	w.follower.endings = endings
	return endings
}
