package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// Policy is a way to play that has a [TurnPlan] for each state. That makes it quick to simulate, and lets
// [Distribute] follow it exactly. It is also a sims.Strategy. It is safe for concurrent use.
// The zero value has no plans, and says so.
type Policy struct {
	// For a policy that takes the best move by some measure:
	valuation valuation
	solution  *Solution                 // that the measure comes from; without one, plans depend on the marks alone
	menus     atomic.Pointer[menuCache] // without a solution: for the rules that it played last

	// For a policy that is asked for each move:
	choose    func(engine.Position) engine.Move
	seesUpper bool
	known     sync.Map // its plans by state, unless it sees the upper subtotal
}

var errNoPolicy = errors.New("the policy has no way to play: make one with Optimal, Greedy, Tabulate or TabulateWithUpper")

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

// A point weighs as much as a chance of 1e-11, which settles ties and little else.
// The scale makes both large enough to tell apart in a rank.
const chanceScale, pointWeight = 1 << 13, 1e-11

// policy is good for the states that the solution serves.
func (s *Solution) policy() *Policy {
	v := s.valuation()
	if s.goal.kind != forScore {
		v.worth = func(state engine.State) float64 {
			return chanceScale * (s.chance(state) + float64(pointWeight*s.points.expected(state)))
		}
	}
	return &Policy{valuation: v, solution: s}
}

// Greedy returns the policy that plays for the most expected points in this turn alone. It counts the
// Yahtzee bonus, and ignores the upper bonus.
func Greedy() *Policy {
	return &Policy{valuation: valuation{worth: func(engine.State) float64 { return 0 }, additive: true}}
}

// Tabulate returns the policy that asks choose for each move of a plan once, and remembers it. The cards that
// choose sees are short ones without any points, so it can go by the dice and the open boxes only.
// It may be called concurrently.
func Tabulate(choose func(engine.Position) engine.Move) *Policy { return &Policy{choose: choose} }

// TabulateWithUpper is like [Tabulate], for a strategy that also watches the upper subtotal. The cards
// that choose sees have that subtotal, which stops at the upper goal, and no points in the lower boxes.
// There are too many such moves to remember, so choose may be asked again, and must answer the same.
func TabulateWithUpper(choose func(engine.Position) engine.Move) *Policy {
	return &Policy{choose: choose, seesUpper: true}
}

// UsesTotal reports whether plans depend on [engine.State.Total], as those for a target do.
func (p *Policy) UsesTotal() bool { return p.valuation.worth != nil && !p.valuation.additive }

// MoveByMove reports whether a plan takes as long as all its moves one by one, each time, so that a
// caller who needs only some of them should ask [Policy.Move].
func (p *Policy) MoveByMove() bool { return p.seesUpper && p.choose != nil }

// Memory returns about how many bytes the policy can come to hold when it plays from a card.
func (p *Policy) Memory(card engine.Card) int64 {
	const planBytes, menuBytes = 2200, 4000
	open := card.State().Open()
	blocks := int64(3) << open.Len() / 2 // with and without points in the Yahtzee box
	if card.Rules().ForcedOrder() {
		blocks = 2 * int64(open.Len())
	}
	switch {
	case p.solution != nil:
		return p.solution.Memory()
	case p.seesUpper:
		return 0
	case p.choose != nil:
		return planBytes * blocks
	}
	return menuBytes << (open &^ engine.UpperBoxes).Len()
}

// Plans is [Policy.TurnPlans] for rules of up to three rolls. It refuses others.
func (p *Policy) Plans(states []engine.State, use func([]*Plan)) error {
	for _, s := range states {
		if s.Rules.Rolls() > len(Plan{}) {
			return fmt.Errorf("a Plan holds %d rolls, and %s has more: use TurnPlans", len(Plan{}), s.Rules)
		}
	}
	return p.TurnPlans(states, func(whole []*TurnPlan) {
		plans := make([]*Plan, len(whole))
		for i, plan := range whole {
			plans[i] = (*Plan)(plan[:len(Plan{})])
		}
		use(plans)
	})
}

// TurnPlans calls use with the plan for each state. The plans are only lent: use must neither change nor keep
// them. It is fastest when states with the same boxes filled stand together, by rising upper subtotal.
func (p *Policy) TurnPlans(states []engine.State, use func([]*TurnPlan)) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	plans, err := p.plans(w, states)
	if err == nil {
		use(plans)
	}
	return err
}

func (p *Policy) plans(w *workspace, states []engine.State) ([]*TurnPlan, error) {
	plans := make([]*TurnPlan, len(states))
	w.plans = slices.Grow(w.plans[:0], len(states))[:len(states)]
	w.planned = slices.Grow(w.planned[:0], len(states))
	distinct := w.planned
	for i, s := range states {
		err := p.check(s)
		switch {
		case err != nil:
		case i > 0 && p.playsAlike(s, states[i-1]):
			plans[i] = plans[i-1]
		case p.seesUpper:
			plans[i] = &w.plans[i]
			err = p.askAll(s, plans[i])
		case p.choose != nil:
			plans[i], err = p.recall(s)
		default:
			plans[i] = &w.plans[len(distinct)]
			distinct = append(distinct, s)
		}
		if err != nil {
			return nil, err
		}
	}
	for done := 0; done < len(distinct); {
		n := w.together(distinct[done:])
		w.plan(p.valuationUnder(distinct[done].Rules), distinct[done:done+n], w.plans[done:])
		done += n
	}
	return plans, nil
}

// check reports why the policy has no plan for a state, if so.
func (p *Policy) check(s engine.State) error {
	switch {
	case p == nil || p.choose == nil && p.valuation.worth == nil:
		return errNoPolicy
	case s.Done():
		return s.Card().CheckPlayable()
	case p.solution == nil:
		return s.Check()
	case !p.solution.serves(s):
		return p.solution.refuse(s)
	}
	return nil
}

func (p *Policy) valuationUnder(rules engine.Rules) valuation {
	v := p.valuation
	if p.solution != nil {
		return v
	}
	v.menus = p.menus.Load()
	if v.menus == nil || v.menus.rules != rules {
		v.menus = &menuCache{rules: rules}
		p.menus.Store(v.menus)
	}
	return v
}

// playsAlike reports whether two states are sure to have the same plan.
func (p *Policy) playsAlike(a, b engine.State) bool {
	if p.solution == nil {
		return p.visible(a) == p.visible(b)
	}
	return p.solution.points.number(a) == p.solution.points.number(b) && (a.Total == b.Total || !p.UsesTotal())
}

// visible returns as much of a state as a policy without a solution goes by.
func (p *Policy) visible(s engine.State) engine.State {
	seen := engine.State{Rules: s.Rules, Marks: s.Marks}
	if p.seesUpper {
		seen.Upper = min(s.Upper, s.Rules.UpperGoal())
		seen.Total = seen.Upper + seen.UpperBonus()
	}
	return seen
}

func (p *Policy) recall(s engine.State) (*TurnPlan, error) {
	if plan, ok := p.known.Load(p.visible(s)); ok {
		return plan.(*TurnPlan), nil
	}
	plan := new(TurnPlan)
	if err := p.askAll(s, plan); err != nil {
		return nil, err
	}
	p.known.Store(p.visible(s), plan)
	return plan, nil
}

func (p *Policy) askAll(s engine.State, plan *TurnPlan) (err error) {
	position := engine.Position{Card: p.visible(s).Card()}
	for roll := range s.Rules.Rolls() {
		position.Roll = roll + 1
		for dice := range plan[roll] {
			position.Dice = lattice.Dice[dice]
			if plan[roll][dice], err = p.ask(&position); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Policy) ask(position *engine.Position) (engine.Move, error) {
	m := p.choose(*position)
	if err := position.CheckMove(m); err != nil {
		return m, fmt.Errorf("%s with %s: %w", m, *position, err)
	}
	return m, nil
}

// Move returns the plan's move in one position. The number of the game makes no difference.
func (p *Policy) Move(position engine.Position, _ uint64) (m engine.Move, err error) {
	if err := position.Check(); err != nil {
		return m, err
	}
	state := position.Card.State()
	if p != nil && p.choose != nil {
		position.Card = p.visible(state).Card()
		return p.ask(&position)
	}
	err = p.TurnPlans([]engine.State{state}, func(plans []*TurnPlan) {
		m = plans[0][position.Roll-1][position.Dice.Index()]
	})
	return m, err
}

// Follow plays the rest of a turn by the policy, from a position. It calls visit with each roll that the turn
// can end on, the box that it goes in, and the chance of that. One roll may be visited several times.
func (p *Policy) Follow(position engine.Position, visit func(dice engine.Dice, b engine.Box, chance float64)) error {
	if err := position.Check(); err != nil {
		return err
	}
	return p.TurnPlans([]engine.State{position.Card.State()}, func(plans []*TurnPlan) {
		plans[0].endings(position.Roll-1, position.Card.Rules().Rolls(), position.Dice, visit)
	})
}
