package turn

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A Plan has the move for every roll of one turn: plan[roll-1][cup.Index(dice)].
type Plan [engine.MaxRolls][]engine.Move

// NewPlan returns a blank plan with so many rolls.
func NewPlan(cup engine.Cup, rolls int) *Plan {
	plan := new(Plan)
	moves := make([]engine.Move, rolls*cup.NumRolls())
	for roll := range rolls {
		plan[roll] = moves[roll*cup.NumRolls():][:cup.NumRolls()]
	}
	return plan
}

// A planner is a workspace's memory for finding plans.
type planner struct {
	states []engine.State
	plans  []*Plan
	menu   kernel.Menu // whose worths are ranks
	worth  []float64
	tags   []uint64 // for each lane of each hold
}

// Plans returns the best plan for each state. They are valid until its next call. It is fastest when states
// with the same marks stand together, by rising upper subtotal.
func (w *Workspace) Plans(v Valuation, states []engine.State) []*Plan {
	p := &w.planner
	plans := make([]*Plan, len(states))
	p.states = p.states[:0]
	for i, s := range states {
		if i == 0 || !v.Alike(s, states[i-1]) {
			p.states = append(p.states, s)
		}
		if len(p.plans) < len(p.states) {
			p.plans = append(p.plans, NewPlan(w.Cup, engine.MaxRolls))
		}
		plans[i] = p.plans[len(p.states)-1]
	}
	for done := 0; done < len(p.states); {
		n := w.together(p.states[done:])
		w.plan(v, p.states[done:done+n], p.plans[done:])
		done += n
	}
	return plans
}

// plan writes the best plan for each of the states, which fit together.
func (w *Workspace) plan(v Valuation, states []engine.State, plans []*Plan) {
	w.load(v, states)
	ranks := w.scratch()
	w.rewind(1, func(roll int) {
		if roll == w.Rolls {
			w.rankScores(ranks, len(states))
		} else {
			w.rankHolds(ranks)
		}
		for lane := range states {
			readMoves(plans[lane][roll-1], ranks.Values()[lane:], w.Width)
		}
	})
}

// tagBits has room for a tag for each box, and for each hold of fewer than [engine.MaxDice] dice.
const tagBits = 9

// rank returns a number with a move's tag in its lowest bits, so that the kernel's maximum also finds the best
// move. Ranks are in the order of their values, and of their tags where the values are tied.
func rank(value float64, tag uint64) float64 {
	// Adding 2^20 rounds the value to 2^-32, and makes the bits count in those steps. Shifted up, they
	// are still those of a positive number, and positive numbers are in the order of their bits.
	return math.Float64frombits(math.Float64bits(value+1<<20)<<tagBits | tag)
}

// Moves that come earlier in the order of ties have higher tags.
func holdTag(held engine.Dice) uint64 { return uint64(1 + engine.Hold(held).Index()) }

func boxTag(b engine.Box) uint64 { return 1<<tagBits - 1 - uint64(b) }

var moveByTag = func() (moves [1 << tagBits]engine.Move) {
	for held := range engine.Cup(engine.MaxDice - 1).Sets() {
		moves[holdTag(held)] = engine.Hold(held)
	}
	for b := range engine.Box(engine.NumBoxes) {
		moves[boxTag(b)] = engine.ScoreIn(b)
	}
	return moves
}()

// rankScores gives each roll the rank of its best box.
func (w *Workspace) rankScores(ranks *kernel.Vectors, lanes int) {
	p := &w.planner
	p.menu = kernel.Menu{Steps: append(p.menu.Steps[:0], w.Steps...), Picks: w.Picks, Taken: w.Taken}
	p.worth = resized(p.worth, len(w.Steps)*w.Width)
	clear(p.worth)
	for i, step := range w.Steps {
		p.menu.Steps[i].At = int32(i * w.Width)
		p.menu.Steps[i].Add = 0
		if w.offers[i].exit == noExit {
			continue
		}
		tag := boxTag(w.offers[i].Box)
		row := p.worth[i*w.Width:][:lanes]
		for lane, worth := range w.worth[step.At:][:lanes] {
			row[lane] = rank(worth+step.Add, tag)
		}
	}
	ranks.Score(&p.menu, p.worth)
}

// rankHolds gives each roll the rank of its best move, when there is a roll to come. The rolls still have their
// ranks from that later roll. A hold among those loses to its own new rank.
func (w *Workspace) rankHolds(ranks *kernel.Vectors) {
	p := &w.planner
	if p.tags == nil {
		for _, held := range w.Dice[w.NumRolls:] {
			p.tags = append(p.tags, slices.Repeat([]uint64{holdTag(held)}, w.Width)...)
		}
	}
	tags := p.tags
	ranked := ranks.Values()[w.NumRolls*w.Width:][:len(tags)]
	values := w.Values()[w.NumRolls*w.Width:][:len(tags)]
	for i, tag := range tags {
		ranked[i] = rank(values[i], tag)
	}
	ranks.Choose()
	ranks.Take(&p.menu)
}

// readMoves takes the moves out of the ranks in the first lane. Inlined, it is short of registers and half as fast.
//
//go:noinline
func readMoves(moves []engine.Move, ranks []float64, width int) {
	at := 0
	for dice := range moves {
		moves[dice] = moveByTag[math.Float64bits(ranks[at])%(1<<tagBits)]
		at += width
	}
}

// Follow plays the plan to the end of the turn, from the dice that were kept after a roll. Roll 0 and no dice is
// the whole turn. It calls visit with each position that can come up, its move and its chance.
func (p *Plan) Follow(rules engine.Rules, roll int, kept engine.Dice, visit func(roll int, dice engine.Dice, m engine.Move, chance float64)) {
	sets := lattice.Of(rules.Cup())
	chances := make([]float64, sets.NumSets)
	chances[sets.Cup.Index(kept)] = 1
	for ; roll < rules.Rolls(); roll++ {
		sets.RollOn(chances)
		for dice, m := range p[roll] {
			if chances[dice] == 0 {
				continue
			}
			visit(roll+1, sets.Dice[dice], m, chances[dice])
			if held, holds := m.Held(); holds {
				chances[sets.Cup.Index(held)] += chances[dice]
			}
			chances[dice] = 0
		}
	}
}
