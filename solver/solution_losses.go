package solver

import (
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
)

// Losses returns the expected points that each decision gave up, whatever the goal. It refuses an
// illegal move, and a solution under rules of thumb. It is much faster than advice for each if decisions
// with the same marks and the same upper subtotal stand together.
func (s *Solution) Losses(decisions []engine.Decision) ([]float64, error) {
	if err := s.checkGrader(); err != nil {
		return nil, err
	}
	for i := range decisions {
		if err := checkDecision(&decisions[i]); err != nil {
			return nil, fmt.Errorf("%s with %s: %w", decisions[i].Move, decisions[i].Position, err)
		}
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	losses := make([]float64, len(decisions))
	var group decisionGroup
	for first := 0; first < len(decisions); first += len(group.lanes) {
		if err := group.gather(s, w, decisions[first:]); err != nil {
			return nil, err
		}
		w.load(s.points.valuation(), group.states)
		w.grade(group, decisions[first:], losses[first:])
	}
	return losses, nil
}

func (s *Solution) checkGrader() error {
	switch {
	case s.points == nil:
		return errUnsolved
	case s.goal.obey.Len() > 0:
		return errors.New("losses are measured against the best play: solve without rules of thumb")
	}
	return nil
}

// bestOfRolls, called at a step of rewind, returns vectors with the worth of each roll's best move.
func (w *workspace) bestOfRolls(roll int) []float64 {
	if roll == w.Rolls {
		return w.Values()
	}
	copy(w.scratch().Values(), w.Values())
	w.scratch().Choose()
	return w.scratch().Values()
}

func checkDecision(d *engine.Decision) error {
	p := &d.Position
	if p.Dice.Len() != 5 || p.Roll < 1 || p.Roll > p.Card.Rules().Rolls() {
		return p.Check()
	}
	return p.CheckMove(d.Move)
}

// A decisionGroup is neighbouring decisions whose states fit in one vector.
type decisionGroup struct {
	states []engine.State // by lane
	lanes  []uint8        // by decision
}

// gather takes as many of the first decisions as fit.
func (g *decisionGroup) gather(s *Solution, w *workspace, decisions []engine.Decision) error {
	g.states = g.states[:0]
	g.lanes = g.lanes[:0]
	var last engine.State
	for i := range decisions {
		state := decisions[i].Position.Card.State()
		state.Total = 0
		if i > 0 && state == last {
			g.lanes = append(g.lanes, g.lanes[i-1])
			continue
		}
		if state.Done() {
			return state.Card().CheckPlayable()
		}
		if !s.points.covers(state) {
			return s.refuse(state)
		}
		if i == 0 || s.points.number(state) != s.points.number(last) {
			more := append(g.states, state) //nolint:gocritic // kept only if it fits
			if w.together(more) < len(more) {
				break
			}
			g.states = more
		}
		g.lanes = append(g.lanes, uint8(len(g.states)-1))
		last = state
	}
	return nil
}

// grade works out the losses of a group's decisions, in a turn that is loaded for points.
func (w *workspace) grade(group decisionGroup, decisions []engine.Decision, losses []float64) {
	state := group.states[0]
	w.rewind(1, func(roll int) {
		values := w.Values()
		best := w.bestOfRolls(roll)
		for i, lane := range group.lanes {
			d := &decisions[i]
			if d.Position.Roll != roll {
				continue
			}
			held, _ := d.Move.Held()
			value := values[held.Index()*w.Width+int(lane)]
			if b, scores := d.Move.Box(); scores {
				score := state.Score(d.Position.Dice, b)
				value = w.worth[exitOf(score)*exitStride+int(lane)] + float64(score.Points+score.Bonus)
			}
			losses[i] = lossOf(best[d.Position.Dice.Index()*w.Width+int(lane)], value)
		}
	})
}
