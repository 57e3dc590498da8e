package solver

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// TurnPlan has the move for every roll of one turn: plan[roll-1][dice.Index()]. The rows past the last
// roll of the rules mean nothing.
type TurnPlan [engine.MaxRolls][engine.NumRolls]engine.Move

// Plan is a [TurnPlan] for rules of up to three rolls.
type Plan [engine.LastRoll][engine.NumRolls]engine.Move

const tagBits = 9

// rank returns a number with a move riding in its lowest bits, so that the kernel's maximum finds the best
// move. Ranks are in the order of their values, and of their tags where the values are tied.
func rank(value float64, tag int) float64 {
	// Adding 2^20 rounds the value to 2^-32, and makes the bits count in those steps. Shifted up, they
	// are still those of a positive number, and positive numbers are in the order of their bits.
	return math.Float64frombits(math.Float64bits(value+1<<20)<<tagBits | uint64(tag))
}

// Moves that come earlier in the order of ties have higher tags.
func holdTag(hold int) int { return lattice.Size - hold }

func boxTag(b engine.Box) int { return 1<<tagBits - 1 - int(b) }

var moveByTag = func() (moves [1 << tagBits]engine.Move) {
	for hold := lattice.Rolls; hold < lattice.Size; hold++ {
		moves[holdTag(hold)] = engine.Hold(lattice.Dice[hold])
	}
	for b := range engine.Box(engine.NumBoxes) {
		moves[boxTag(b)] = engine.ScoreIn(b)
	}
	return moves
}()

// plan writes the best plan for each of the states, which fit together.
func (w *workspace) plan(v valuation, states []engine.State, plans []TurnPlan) {
	w.load(v, states)
	ranks := w.scratch()
	w.rewind(1, func(roll int) {
		w.rankMoves(roll, len(states))
		for lane := range states {
			readMoves(&plans[lane][roll-1], ranks.Values()[lane:], w.Width)
		}
	})
}

// rankMoves, called at each step of rewind, gives each roll of the scratch vectors the rank of its best move.
func (w *workspace) rankMoves(roll, lanes int) {
	ranks := w.scratch()
	if roll == w.Rolls {
		w.rankScores(ranks, lanes)
		return
	}
	// The rolls keep their ranks from the roll after. A hold among those loses to its own new rank.
	rankHolds(ranks.Values(), w.Values())
	ranks.Choose()
	ranks.Take(&w.rankMenu)
}

// holdTags has the tag of each lane of each hold in a table.
var holdTags = func() (tags []int) {
	for hold := lattice.Rolls; hold < lattice.Size; hold++ {
		tags = append(tags, slices.Repeat([]int{holdTag(hold)}, kernel.Best.Width)...)
	}
	return tags
}()

func rankHolds(ranks, values []float64) {
	tags := holdTags
	ranks = ranks[len(ranks)-len(tags):][:len(tags)]
	values = values[len(values)-len(tags):][:len(tags)]
	for i, tag := range tags {
		ranks[i] = rank(values[i], tag)
	}
}

func readMoves(moves *[lattice.Rolls]engine.Move, ranks []float64, width int) {
	at := 0
	for dice := range moves {
		moves[dice] = moveByTag[math.Float64bits(ranks[at])%(1<<tagBits)]
		at += width
	}
}

// rankScores gives each roll the rank of its best box.
func (w *workspace) rankScores(ranks kernel.Vectors, lanes int) {
	ranked := &w.rankMenu
	ranked.Steps = append(ranked.Steps[:0], w.Steps...)
	ranked.Picks = w.Picks
	ranked.Taken = w.Taken
	w.rankWorth = slices.Grow(w.rankWorth[:0], len(w.Steps)*w.Width)[:len(w.Steps)*w.Width]
	clear(w.rankWorth)
	for i, step := range w.Steps {
		ranked.Steps[i].At = int32(i * w.Width)
		ranked.Steps[i].Add = 0
		if w.offers[i].exit == noExit {
			continue
		}
		tag := boxTag(w.offers[i].box)
		for lane := range lanes {
			w.rankWorth[i*w.Width+lane] = rank(w.worth[int(step.At)+lane]+step.Add, tag)
		}
	}
	ranks.Score(ranked, w.rankWorth)
}

// endings follows the plan to the last roll, from a hold that was made after a roll; roll 0 and no dice is
// the whole turn. It calls visit with each roll that can be scored, its box, and the chance of that.
func (p *TurnPlan) endings(roll, last int, held engine.Dice, visit func(dice engine.Dice, b engine.Box, chance float64)) {
	var chance [lattice.Size]float64
	chance[held.Index()] = 1
	for ; roll < last; roll++ {
		kernel.RollOn(&chance)
		for dice, m := range &p[roll] {
			if b, scores := m.Box(); !scores {
				held, _ := m.Held()
				chance[held.Index()] += chance[dice]
			} else if chance[dice] > 0 {
				visit(lattice.Dice[dice], b, chance[dice])
			}
			chance[dice] = 0
		}
	}
}

// rollChances has the chance that a turn comes to each position, laid out like a [TurnPlan].
type rollChances [engine.MaxRolls][lattice.Rolls]float64

func (p *TurnPlan) rollChances(rolls int) *rollChances {
	rolled := new(rollChances)
	var chance [lattice.Size]float64
	chance[lattice.None] = 1
	for roll := range rolls {
		kernel.RollOn(&chance)
		copy(rolled[roll][:], chance[:])
		clear(chance[:])
		for dice, m := range &p[roll] {
			if held, holds := m.Held(); holds {
				chance[held.Index()] += rolled[roll][dice]
			}
		}
	}
	return rolled
}
