package turn

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// An Ending is one way in which a turn can end when it follows a plan, with the chance of that.
type Ending struct {
	Chance float64
	Offer
	// Lane is not set here. The caller may use it to note which state the turn started from.
	Lane uint16
	roll uint8 // as in an [engine.Score]
	// Yahtzee is whether the dice are all alike.
	Yahtzee bool
}

// Score converts the ending to an [engine.Score].
func (e Ending) Score() engine.Score {
	score := e.Offer.Score()
	score.Roll = int(e.roll)
	return score
}

// An EndingIndex numbers the ways in which a turn can end under some rules. The numbers continue after the indexes of
// the sets of dice, so one array can hold the chances of both. In each box, ordinary rolls with the same points share a
// number, and each Yahtzee has its own.
type EndingIndex struct {
	// after has, for each move and roll, the number of the hold or ending that results. This look-up is quicker than a
	// branch on the kind of move.
	after  []uint16
	rolls  int                      // the length of a move's row in after
	first  [engine.NumBoxes + 1]int // by box: the number of its first ending
	sample []int                    // by number: one roll that gives this ending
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
			number := &byPoints[engine.State{Rules: rules}.ScoreAt(1, dice, b).Points]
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

// A follower has the scratch buffers for [Workspace.Endings].
type follower struct {
	chances []float64 // a vector for each number of the EndingIndex
	endings [Lanes][]Ending
}

// Endings calls visit for each state, with the ways in which its turn can end when it follows the state's plan. The
// list is valid only during that call. Endings is fastest when states with the same marks are adjacent.
func (w *Workspace) Endings(x *EndingIndex, states []engine.State, plans []*Plan, visit func(i int, endings []Ending)) {
	for first, end := 0, 0; first < len(states); first = end {
		distinct := append(make([]*Plan, 0, Lanes), plans[first])
		for ; end < len(states) && states[end].Marks == states[first].Marks; end++ {
			if plans[end] != distinct[len(distinct)-1] {
				if len(distinct) == w.Width {
					break
				}
				distinct = append(distinct, plans[end])
			}
		}
		w.follow(x, states[first], distinct)
		for i, lane := first, 0; i < end; i++ {
			if plans[i] != distinct[lane] {
				lane++
			}
			visit(i, w.follower.endings[lane])
		}
	}
}

// follow lists the endings of each plan, using one lane for each plan. The chances add up in the follower's vectors,
// and are moved to the lists at the end of each stage.
func (w *Workspace) follow(x *EndingIndex, state engine.State, plans []*Plan) {
	width := w.Width
	w.follower.chances = resized(w.follower.chances, len(x.sample)*width)
	chances := w.follower.chances
	clear(chances)
	for lane := range plans {
		chances[w.None*width+lane] = 1
		w.follower.endings[lane] = w.follower.endings[lane][:0]
	}
	for roll := 1; roll <= state.Rolls(); roll++ {
		w.RollOnAll(chances)
		for lane, plan := range plans {
			x.makeMoves(plan.After(roll), chances[lane:], width)
		}
		clear(chances[:w.NumRolls*width])
		if !endsAlike(state, roll) {
			for lane := range plans {
				w.follower.endings[lane] = w.takeEndings(w.follower.endings[lane], x, state, roll, chances[lane:])
			}
		}
	}
}

// makeMoves adds the chance of each roll to the hold or ending that its move leads to. Looking up four at a time is
// twice as fast, since many processors delay a load until they know the addresses of all earlier stores.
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

// takeEndings appends each ending with a chance above 0 to a list, and clears that chance. It reads only the first lane
// of chances.
func (w *Workspace) takeEndings(endings []Ending, x *EndingIndex, state engine.State, roll int, chances []float64) []Ending {
	for b := range state.Open().All() {
		for number := x.first[b]; number < x.first[b+1]; number++ {
			if chance := &chances[number*w.Width]; *chance > 0 {
				dice := x.sample[number]
				score := state.ScoreAt(roll, w.Dice[dice], b)
				endings = append(endings, Ending{Chance: *chance, Offer: newOffer(score), roll: uint8(score.Roll), Yahtzee: w.IsYahtzee(dice)})
				*chance = 0
			}
		}
	}
	return endings
}
