package solver

import (
	"errors"
	"fmt"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// This file has the policies that ask a function for each move.

// An asked policy calls its function for every move, and remembers nothing.
type asked struct {
	choose    func(engine.Position) engine.Move
	seesUpper bool
}

var errNoPolicy = errors.New("the policy has no way to play: make one with Optimal, Greedy, Tabulate or TabulateWithUpper")

// visible returns the part of a state that the function is allowed to see.
func (a *asked) visible(s engine.State) engine.State {
	seen := engine.State{Rules: s.Rules, Marks: s.Marks}
	if a.seesUpper {
		seen.Upper = min(s.Upper, s.Rules.UpperGoal())
		seen.Total = seen.Upper + seen.UpperBonus()
	}
	return seen
}

func (a *asked) move(p engine.Position) (engine.Move, error) {
	p.Card = a.visible(p.Card.State()).Card()
	return a.ask(&p)
}

func (a *asked) ask(p *engine.Position) (engine.Move, error) {
	if a.choose == nil {
		return engine.Move{}, errNoPolicy
	}
	m := a.choose(*p)
	if err := p.CheckMove(m); err != nil {
		return m, fmt.Errorf("%s with %s: %w", m, *p, err)
	}
	return m, nil
}

// plan asks for every move of a state's turn. The state must come from visible.
func (a *asked) plan(s engine.State) (plan *turn.Plan, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	cup := s.Rules.Cup()
	plan = turn.NewPlan(s)
	p := engine.Position{Card: s.Card()}
	for p.Roll = 1; p.Roll <= s.Rolls(); p.Roll++ {
		for p.Dice = range cup.Rolls() {
			if plan.After(p.Roll)[cup.Index(p.Dice)], err = a.ask(&p); err != nil {
				return nil, err
			}
		}
	}
	return plan, nil
}

// plans calls plan for each state. Adjacent states that look the same to the function share one call.
func (a *asked) plans(states []engine.State, plan func(engine.State) (*turn.Plan, error)) (plans []*turn.Plan, err error) {
	plans = make([]*turn.Plan, len(states))
	for i, s := range states {
		if i > 0 && a.visible(s) == a.visible(states[i-1]) {
			plans[i] = plans[i-1]
		} else if plans[i], err = plan(a.visible(s)); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

func (a *asked) Plans(_ *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	return a.plans(states, a.plan)
}

func (a *asked) Style() turn.Style {
	return turn.Style{ByMarks: !a.seesUpper, BySubtotal: a.seesUpper, ByMove: true}
}

func (*asked) bytes(engine.State) int64 { return 0 }

// A remembered policy keeps each plan that it has asked for, unless the game has too many.
type remembered struct {
	asked
	known sync.Map // by visible state
}

func (r *remembered) Plans(_ *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	return r.plans(states, func(s engine.State) (*turn.Plan, error) {
		if plan, ok := r.known.Load(s); ok {
			return plan.(*turn.Plan), nil
		}
		plan, err := r.plan(s)
		if err == nil && isSmall(s.Rules) {
			r.known.Store(s, plan)
		}
		return plan, err
	})
}

func isSmall(rules engine.Rules) bool {
	return rules.ForcedOrder() && !rules.HasSpare() || size(engine.State{Rules: rules}) <= quickSize
}

func (*remembered) bytes(from engine.State) int64 {
	if !isSmall(from.Rules) {
		return 0
	}
	blocks := 3 * size(from) / 2 // with and without points in the Yahtzee box
	if from.Rules.ForcedOrder() {
		blocks = 2 * from.Open().Len()
	}
	return memory.Of[turn.Plan](6*blocks) + memory.Of[engine.Move](blocks*from.Rules.Rolls()*from.Rules.Cup().NumRolls())
}
