package turn

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A Plan has the move for every roll of one turn.
type Plan struct {
	moves    []engine.Move
	numRolls int // of the cup
}

// NewPlan returns a blank plan for the turn from a state.
func NewPlan(s engine.State) *Plan {
	plan := new(Plan)
	plan.reset(s)
	return plan
}

func (p *Plan) reset(s engine.State) {
	p.numRolls = s.Rules.Cup().NumRolls()
	p.moves = resized(p.moves, s.Rolls()*p.numRolls)
}

// After returns the moves after a roll, counted from 1, by the [engine.Cup.Index] of the dice.
func (p *Plan) After(roll int) []engine.Move { return p.moves[(roll-1)*p.numRolls:][:p.numRolls] }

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
			p.plans = append(p.plans, new(Plan))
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
	for lane, s := range states {
		plans[lane].reset(s)
	}
	w.rewind(w.state, 0, 1, func(roll int) {
		if !endsAlike(w.state, roll) {
			w.rankScores(ranks, len(states))
		}
		if roll < w.state.Rolls() {
			w.rankHolds(ranks)
		}
		for lane := range states {
			ranks.ReadMoves(plans[lane].After(roll), lane, &moveByTag)
		}
	})
}

// tagBits has room for a tag for each box, and for each hold of fewer than [engine.MaxDice] dice.
const tagBits = kernel.TagBits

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
	p, at := &w.planner, w.stage
	p.menu = kernel.Menu{Steps: resized(p.menu.Steps, len(at.Steps)), Picks: at.Picks, Taken: at.Taken}
	p.worth = resized(p.worth, (len(at.Steps)+1)*Lanes)
	clear(p.worth[:Lanes])
	steps, offers, worth := p.menu.Steps[:len(at.Steps)], at.offers[:len(at.Steps)], w.worth[at.page:]
	for i, step := range at.Steps {
		steps[i] = kernel.Step{Earlier: step.Earlier} // whose first row is all 0
		if offers[i].exit == noExit {
			continue
		}
		steps[i].At = int32(1+i) * Lanes
		tag := boxTag(offers[i].Box)
		row := p.worth[(1+i)*Lanes:][:lanes]
		for lane, worth := range worth[step.At:][:lanes] {
			row[lane] = kernel.Rank(worth+step.Add, tag)
		}
	}
	ranks.Score(&p.menu, p.worth)
}

// rankHolds gives each roll the rank of its best move, when there is a roll to come. Within a stage, the rolls
// still have their ranks from that later roll. A hold among those loses to its own new rank.
func (w *Workspace) rankHolds(ranks *kernel.Vectors) {
	p := &w.planner
	if p.tags == nil {
		for _, held := range w.Dice[w.NumRolls:] {
			p.tags = append(p.tags, slices.Repeat([]uint64{holdTag(held)}, w.Width)...)
		}
	}
	ranks.RankHolds(w.Vectors, p.tags)
	ranks.Choose()
	ranks.Take(&p.menu)
}

// Follow plays the plan for a state to the end of the turn, from the dice that were kept after a roll. Roll 0 and no dice is
// the whole turn. It calls visit with each position that can come up, its move and its chance.
func (p *Plan) Follow(s engine.State, roll int, kept engine.Dice, visit func(roll int, dice engine.Dice, m engine.Move, chance float64)) {
	sets := lattice.Of(s.Rules.Cup())
	chances := make([]float64, sets.NumSets)
	chances[sets.Cup.Index(kept)] = 1
	for ; roll < s.Rolls(); roll++ {
		sets.RollOn(chances)
		for dice, m := range p.After(roll + 1) {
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
