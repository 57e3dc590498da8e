package solver

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// Plan has the move for every roll of one turn: plan[roll-1][dice.Index()].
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
func (w *workspace) plan(o valuation, states []engine.State, plans []Plan) {
	w.load(o, states)
	ranks := w.scratch()
	w.rewind(1, func(roll int) {
		if roll == engine.LastRoll {
			w.rankScores(ranks, states[0].Filled, len(states))
		} else {
			// The rolls keep their ranks from the roll after. A hold among those loses to its own new rank.
			rankHolds(ranks.Values(), w.Values())
			ranks.Choose()
		}
		for lane := range states {
			readMoves(&plans[lane][roll-1], ranks.Values()[lane:], w.Width)
		}
	})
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
	ranks, values = ranks[len(ranks)-len(tags):][:len(tags)], values[len(values)-len(tags):][:len(tags)]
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
func (w *workspace) rankScores(ranks kernel.Vectors, filled engine.BoxSet, lanes int) {
	ranked := &w.rankMenu
	ranked.Steps, ranked.Picks = append(ranked.Steps[:0], w.Steps...), w.Picks
	w.rankWorth = slices.Grow(w.rankWorth[:0], len(w.Steps)*w.Width)[:len(w.Steps)*w.Width]
	clear(w.rankWorth)
	for i, step := range w.Steps {
		ranked.Steps[i].At, ranked.Steps[i].Add = int32(i*w.Width), 0
		if b := w.scores[i].Box; !filled.Has(b) {
			for lane := range lanes {
				w.rankWorth[i*w.Width+lane] = rank(w.worth[int(step.At)+lane]+step.Add, boxTag(b))
			}
		}
	}
	ranks.Score(ranked, w.rankWorth)
}

// endings follows the plan from a hold that was made after a roll; roll 0 and no dice is the whole turn.
// It calls visit with each roll that can be scored, its box, and the chance of that.
func (p *Plan) endings(roll int, held engine.Dice, visit func(dice engine.Dice, b engine.Box, chance float64)) {
	var chance [lattice.Size]float64
	chance[held.Index()] = 1
	for ; roll < engine.LastRoll; roll++ {
		for hold := lattice.None; hold >= lattice.Rolls; hold-- {
			if chance[hold] == 0 {
				continue
			}
			share := chance[hold] / 6
			for _, more := range &lattice.More[hold] {
				chance[more] += share
			}
			chance[hold] = 0
		}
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
