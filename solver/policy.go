package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// Policy is a way to play that has a [Plan] for each state. That makes it quick to simulate, and lets
// [Distribute] follow it exactly. It is also a sims.Strategy. It is safe for concurrent use.
type Policy struct {
	valuation valuation // for a policy that takes the best move by some measure
	solution  *Solution // that the measure comes from; without one, plans depend on the marks alone

	choose func(engine.Position) engine.Move // for any other policy
	known  sync.Map                          // its plans, by state
}

// Optimal solves a card and returns the best policy for the rest of its game. The goal is the expected
// score or a target. For a target, the policy plays for points wherever that costs no chance.
func Optimal(ctx context.Context, card engine.Card, goal Goal, o Options) (*Policy, error) {
	if goal.kind == forWin {
		return nil, errors.New("play to win depends on the opponents' turns, so it has no policy: ask for advice in each turn")
	}
	s, err := solve(ctx, card, goal, o, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	return s.policy(), nil
}

// policy is good for the states that the solution serves.
func (s *Solution) policy() *Policy {
	if s.goal.kind == forScore {
		return &Policy{valuation: s.valuation(), solution: s}
	}
	// A point weighs as much as a chance of 1e-11, which settles ties and little else.
	// The scale makes both large enough to tell apart in a rank.
	const scale, pointWeight = 1 << 13, 1e-11
	return &Policy{solution: s, valuation: valuation{worth: func(state engine.State) float64 {
		return scale * (s.chance(state) + float64(pointWeight*s.points.expected(state)))
	}}}
}

// Greedy returns the policy that plays for the most expected points in this turn alone. It counts the
// Yahtzee bonus, and ignores the upper bonus.
func Greedy() *Policy {
	return &Policy{valuation: valuation{func(engine.State) float64 { return 0 }, true}}
}

// Tabulate returns the policy that asks choose for each move once, and remembers it. The cards that
// choose sees are short ones without any points, so it can go by the dice and the open boxes only.
// It may be called concurrently.
func Tabulate(choose func(engine.Position) engine.Move) *Policy { return &Policy{choose: choose} }

// UsesTotal reports whether plans depend on [engine.State.Total], as those for a target do.
func (p *Policy) UsesTotal() bool { return p.choose == nil && !p.valuation.additive }

// Plans calls use with the plan for each state. The plans are only lent: use must neither change nor keep
// them. It is fastest when states with the same boxes filled stand together, by rising upper subtotal.
func (p *Policy) Plans(states []engine.State, use func([]*Plan)) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	plans, err := p.plans(w, states)
	if err == nil {
		use(plans)
	}
	return err
}

func (p *Policy) plans(w *workspace, states []engine.State) (plans []*Plan, err error) {
	plans = make([]*Plan, len(states))
	w.plans = slices.Grow(w.plans[:0], len(states))[:len(states)]
	w.planned = slices.Grow(w.planned[:0], len(states))
	distinct := w.planned
	for i, s := range states {
		switch {
		case s.Done():
			return nil, s.Card().CheckPlayable()
		case p.solution != nil && !p.solution.serves(s):
			return nil, p.solution.refuse(s)
		case i > 0 && p.playsAlike(s, states[i-1]):
			plans[i] = plans[i-1]
		case p.choose != nil:
			if plans[i], err = p.recall(s); err != nil {
				return nil, err
			}
		default:
			plans[i], distinct = &w.plans[len(distinct)], append(distinct, s)
		}
	}
	for out := w.plans; len(distinct) > 0; {
		n := w.together(distinct)
		w.plan(p.valuation, distinct[:n], out)
		distinct, out = distinct[n:], out[n:]
	}
	return plans, nil
}

// playsAlike reports whether two states are sure to have the same plan.
func (p *Policy) playsAlike(a, b engine.State) bool {
	if p.solution == nil {
		return a.Rules == b.Rules && a.Marks == b.Marks
	}
	return p.solution.points.number(a) == p.solution.points.number(b) && (a.Total == b.Total || !p.UsesTotal())
}

func (p *Policy) recall(s engine.State) (*Plan, error) {
	s.Upper, s.Total = 0, 0
	if plan, ok := p.known.Load(s); ok {
		return plan.(*Plan), nil
	}
	plan, position := new(Plan), engine.Position{Card: s.Card()}
	for roll := range plan {
		for dice := range plan[roll] {
			position.Roll, position.Dice = roll+1, lattice.Dice[dice]
			m := p.choose(position)
			if err := position.CheckMove(m); err != nil {
				return nil, fmt.Errorf("%s with %s: %w", m, position, err)
			}
			plan[roll][dice] = m
		}
	}
	p.known.Store(s, plan)
	return plan, nil
}

// Move returns the plan's move in one position. The number of the game makes no difference.
func (p *Policy) Move(position engine.Position, _ uint64) (m engine.Move, err error) {
	if err := position.Check(); err != nil {
		return m, err
	}
	err = p.Plans([]engine.State{position.Card.State()}, func(plans []*Plan) {
		m = plans[0][position.Roll-1][position.Dice.Index()]
	})
	return m, err
}
