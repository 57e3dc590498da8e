package solver

import (
	"slices"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/target"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// This file has the policies that take the best move by some valuation.

// A solved policy plays by a solution, in the states that the solution serves.
type solved struct{ *Solution }

func (s solved) Plans(w *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	for _, state := range states {
		if !s.values.Serves(state) {
			return nil, s.refuse(state)
		}
	}
	if chances, ok := s.values.(*target.Table); ok {
		states = slices.Clone(states)
		for i, state := range states {
			states[i] = chances.Nearest(state)
		}
	}
	v := s.values.Valuation()
	if !v.Additive {
		// Break ties in the chance by the expected score. A point counts as a chance of 1e-11, too little to change
		// anything else. Plans round their values (see kernel.Rank), so both parts are scaled up to survive that.
		const chanceScale, pointWeight = 1 << 13, 1e-11
		chance := v.Worth
		v.Worth = func(after engine.State) float64 {
			return chanceScale * (chance(after) + float64(pointWeight*s.points.Value(after)))
		}
	}
	return w.Plans(v, states), nil
}

func (s solved) Style() turn.Style {
	return turn.Style{ByTotal: s.goal.kind != forScore, Optimal: s.goal.kind == forScore && s.goal.obey.Len() == 0}
}

func (s solved) move(p engine.Position) (engine.Move, error) { return plannedMove(s, p) }

func (s solved) bytes(engine.State) int64 {
	if chances, ok := s.values.(*target.Table); ok {
		return s.points.Bytes() + chances.Bytes()
	}
	return s.points.Bytes()
}

// A greedy policy values every state after the turn at 0.
type greedy struct {
	menus atomic.Pointer[turn.Menus] // for the rules that it played last
}

func (g *greedy) Plans(w *turn.Workspace, states []engine.State) ([]*turn.Plan, error) {
	for _, s := range states {
		if err := s.Check(); err != nil {
			return nil, err
		}
	}
	menus := g.menus.Load()
	if len(states) > 0 && (menus == nil || menus.Rules() != states[0].Rules) {
		menus = turn.NewMenus(states[0].Rules, engine.RulesOfThumb{})
		g.menus.Store(menus)
	}
	return w.Plans(turn.Valuation{
		Menus: menus, Additive: true,
		Worth: func(engine.State) float64 { return 0 },
		Alike: func(a, b engine.State) bool { return a.Marks == b.Marks },
	}, states), nil
}

func (*greedy) Style() turn.Style { return turn.Style{ByMarks: true} }

func (g *greedy) move(p engine.Position) (engine.Move, error) { return plannedMove(g, p) }

func (*greedy) bytes(from engine.State) int64 {
	return turn.NewMenus(from.Rules, engine.RulesOfThumb{}).Bytes(from)
}

func plannedMove(planner turn.Planner, p engine.Position) (engine.Move, error) {
	w := turn.Borrow(p.Card.Rules().Cup())
	defer w.Return()
	plans, err := planner.Plans(w, []engine.State{p.Card.State()})
	if err != nil {
		return engine.Move{}, err
	}
	return plans[0].After(p.Roll)[w.Cup.Index(p.Dice)], nil
}
