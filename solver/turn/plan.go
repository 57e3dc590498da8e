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
	numRolls int // different rolls of the dice: 252 for five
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

// After returns the moves to make after a roll of the turn, counted from 1. They are indexed by [engine.Cup.Index].
func (p *Plan) After(roll int) []engine.Move { return p.moves[(roll-1)*p.numRolls:][:p.numRolls] }

// A planner has the scratch buffers for [Workspace.Plans].
type planner struct {
	states []engine.State
	plans  []*Plan
	menu   kernel.Menu // a copy of the stage's menu that reads ranks: see kernel.Rank
	worth  []float64
	tags   []uint64 // for each lane of each hold
}

// Plans returns the best plan for each state. The plans are valid only until the next call. It is fastest when states
// with the same marks are adjacent, and sorted by upper subtotal.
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

// plan writes the best plan for each state. The states must fit in one vector: see together.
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

// tagBits is the size of a tag, which identifies a move within a [kernel.Rank]. There is a tag for each box, and for
// each hold of fewer than [engine.MaxDice] dice.
const tagBits = kernel.TagBits

// Among tied moves the highest tag wins, so moves that come first by [engine.Move.Compare] have higher tags.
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
		steps[i] = kernel.Step{Earlier: step.Earlier} // At is 0, and that row is all 0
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

// rankHolds gives each roll the rank of its best move, when another roll is allowed. Within a stage, the rolls still
// have their ranks from that later roll. If such an old rank is for a hold, it does no harm, because the same hold's
// new rank is at least as high.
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

// Follow plays a state's plan to the end of the turn, starting from the dice that were kept after a roll. For the whole
// turn, pass roll 0 and no dice. It calls visit with each position that can come up, its move and its chance.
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
