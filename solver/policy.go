package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// Policy is a way to play that has a [Plan] for each state. That makes it quick to simulate, and lets
// [Distribute] follow it exactly. It is also a sims.Strategy. It is safe for concurrent use.
type Policy struct {
	outlook  outlook   // for a policy that takes the best move by some measure
	solution *Solution // which limits the states, if set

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
		return &Policy{outlook: s.outlook(), solution: s}
	}
	// A point weighs as much as a chance of 1e-11, which settles ties and little else.
	// The scale makes both large enough to tell apart in a rank.
	const scale, pointWeight = 1 << 13, 1e-11
	return &Policy{solution: s, outlook: outlook{worth: func(state engine.State) float64 {
		return scale * (s.chance(state) + float64(pointWeight*s.points.expected(state)))
	}}}
}

// Greedy returns the policy that plays for the most expected points in this turn alone. It counts the
// Yahtzee bonus, and ignores the upper bonus.
func Greedy() *Policy {
	return &Policy{outlook: outlook{func(engine.State) float64 { return 0 }, true}}
}

// Tabulate returns the policy that asks choose for each move once, and remembers it. The cards that
// choose sees are short ones without any points, so it can go by the dice and the open boxes only.
// It may be called concurrently.
func Tabulate(choose func(engine.Position) engine.Move) *Policy { return &Policy{choose: choose} }

// UsesTotal reports whether plans depend on [engine.State.Total], as those for a target do.
func (p *Policy) UsesTotal() bool { return p.choose == nil && !p.outlook.additive }

// Plans returns the plan for each state, appended to plans. It is fastest when states with the same
// boxes filled stand together.
func (p *Policy) Plans(plans []Plan, states ...engine.State) ([]Plan, error) {
	t := turns.Get().(*turn)
	defer turns.Put(t)
	return p.plans(t, plans, states)
}

func (p *Policy) plans(t *turn, plans []Plan, states []engine.State) ([]Plan, error) {
	for _, s := range states {
		if s.Done() {
			return nil, s.Card().CheckPlayable()
		}
		if p.solution != nil && !p.solution.serves(s) {
			return nil, p.solution.refuse(s)
		}
	}
	plans = append(plans, make([]Plan, len(states))...)
	for out := plans[len(plans)-len(states):]; len(states) > 0; {
		n := 1
		if p.choose == nil {
			n = t.together(states)
			t.plan(p.outlook, states[:n], out)
		} else if err := p.recall(states[0], &out[0]); err != nil {
			return nil, err
		}
		states, out = states[n:], out[n:]
	}
	return plans, nil
}

func (p *Policy) recall(s engine.State, out *Plan) error {
	s.Upper, s.Total = 0, 0
	if plan, ok := p.known.Load(s); ok {
		*out = *plan.(*Plan)
		return nil
	}
	plan, position := new(Plan), engine.Position{Card: s.Card()}
	for roll := range plan {
		for dice := range plan[roll] {
			position.Roll, position.Dice = roll+1, lattice.Dice[dice]
			m := p.choose(position)
			if err := position.CheckMove(m); err != nil {
				return fmt.Errorf("%s with %s: %w", m, position, err)
			}
			plan[roll][dice] = m
		}
	}
	p.known.Store(s, plan)
	*out = *plan
	return nil
}

// Move returns the plan's move in one position. The number of the game makes no difference.
func (p *Policy) Move(position engine.Position, _ uint64) (engine.Move, error) {
	if err := position.Check(); err != nil {
		return engine.Move{}, err
	}
	plans, err := p.Plans(nil, position.Card.State())
	if err != nil {
		return engine.Move{}, err
	}
	return plans[0][position.Roll-1][position.Dice.Index()], nil
}
