package solver

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
)

// Solve works out the best play from a card.
func Solve(ctx context.Context, card engine.Card, goal Goal, o Options) (*Solution, error) {
	return solve(ctx, card, goal, o, 0)
}

// solve keeps every layer of chances if that takes no more than keep bytes.
func solve(ctx context.Context, card engine.Card, goal Goal, o Options, keep int64) (*Solution, error) {
	j, err := newJob(ctx, o)
	if err != nil {
		return nil, err
	}
	if err := goal.check(card); err != nil {
		return nil, err
	}
	space := newBoundedSpace(card.State(), byProspects)
	space.menus.obey = goal.obey
	s := &Solution{card: card, goal: goal, tableBytes: space.pointsBytes()}
	const chancesShare = 0.98 // of the time, beside the expected score
	switch {
	case goal.kind == forScore:
		err = j.fit(s.tableBytes + space.bytes())
	case goal.kind == forReach:
		return s, s.solveReach(j, space.space)
	case goal.kind == forTarget:
		err = s.solveTarget(j.part(0, chancesShare), space, keep)
	case goal.isDuel(card):
		err = s.solveDuel(j.part(0, chancesShare), space)
	default:
		err = s.solveReply(j.part(0, chancesShare), space)
	}
	if err != nil {
		return nil, err
	}
	if goal.kind != forScore {
		j = j.part(chancesShare, 1)
	}
	if err := s.addPoints(j, space.space); err != nil {
		return nil, err
	}
	return s, nil
}

// addPoints solves for the expected score. The other goals need that too, to order their ties.
func (s *Solution) addPoints(j job, space *space) (err error) {
	s.points, err = solvePoints(j, space, float64(s.card.Rules().UpperBonus()))
	if err == nil && s.goal.kind == forScore {
		s.value = s.points.expected(s.card.State())
		s.serves = space.covers
	}
	return err
}
