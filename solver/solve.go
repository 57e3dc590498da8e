package solver

import (
	"context"
	"math"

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
	space := newSpace(card.State())
	s := &Solution{card: card, goal: goal, bytes: space.pointsBytes()}
	switch {
	case goal.kind == forScore:
		err = j.fit(s.bytes)
	case goal.kind == forTarget:
		err = s.solveTarget(j.part(0, 0.98), newBoundedSpace(space), keep)
	case goal.isDuel(card):
		err = s.solveDuel(j.part(0, 0.98), newBoundedSpace(space))
	default:
		err = s.solveReply(j.part(0, 0.98), newBoundedSpace(space))
	}
	if err != nil {
		return nil, err
	}
	if goal.kind != forScore {
		j = j.part(0.98, 1)
	}
	if err := s.addPoints(j, space); err != nil {
		return nil, err
	}
	return s, nil
}

// addPoints solves for the expected score. The other goals need that too, to order their ties.
func (s *Solution) addPoints(j job, space *space) (err error) {
	s.points, err = solvePoints(j, space, float64(s.card.Rules().UpperBonus()))
	if err == nil && s.goal.kind == forScore {
		s.value, s.serves = s.points.expected(s.card.State()), space.covers
	}
	return err
}

func (s *Solution) solveTarget(j job, r *boundedSpace, keep int64) error {
	target := min(s.goal.target, r.finals().high+1)
	payoff := window{target - 1, []float64{0, 1}}
	rows := newGoalTable(r, span{target - 1, target}, true)
	if rows.whole = s.bytes+rows.bytes() <= keep; rows.whole {
		s.bytes += rows.bytes()
		if err := j.fit(s.bytes); err != nil {
			return err
		}
	} else if err := j.fit(s.bytes + rows.bytes()); err != nil {
		return err
	}
	return s.solveTable(j, rows, payoff)
}

func (s *Solution) solveTable(j job, rows *chanceTable, payoff window) error {
	if err := solveChances(j, rows, payoff); err != nil {
		return err
	}
	s.value, s.chance, s.serves = rows.chance(rows.start), rows.chance, rows.serves
	return nil
}

func (s *Solution) solveDuel(j job, r *boundedSpace) (err error) {
	d := duel{r, newBoundedSpace(newSpace(s.goal.opponents[0].State()))}
	if err := j.fit(s.bytes + d.bytes()); err != nil {
		return err
	}
	s.serves = func(state engine.State) bool { return state == r.start }
	s.value, s.chance, err = d.solve(j)
	return err
}

// solveReply finds the best reply to opponents who play for their expected score.
func (s *Solution) solveReply(j job, r *boundedSpace) error {
	opponents := s.goal.Opponents()
	undecided, need := span{math.MinInt, math.MinInt}, int64(0)
	spreads := map[engine.State]*chanceTable{}
	for _, card := range opponents {
		if spreads[card.State()] == nil {
			spreads[card.State()] = newForwardTable(card.State())
		}
		spread := spreads[card.State()]
		undecided = span{max(undecided.low, spread.finals().low-1), max(undecided.high, spread.finals().high+1)}
		need = max(need, forwardBytes(spread)+spread.pointsBytes())
	}
	rows := newGoalTable(r, undecided, false)
	if err := j.fit(max(need, s.bytes+rows.bytes())); err != nil {
		return err
	}
	// An opponent's distribution takes about a twentieth of the time of the reply.
	share := 1 / float64(20+len(opponents))
	finals := make([]*Distribution, len(opponents))
	for i, card := range opponents {
		if i > 0 && card == opponents[i-1] {
			finals[i] = finals[i-1]
			continue
		}
		part, spread := j.part(float64(i)*share, float64(i+1)*share), *spreads[card.State()]
		opponent := &Solution{card: card}
		if err := opponent.addPoints(part.part(0, 0.1), spread.space); err != nil {
			return err
		}
		var err error
		if finals[i], err = distribute(part.part(0.1, 1), &spread, opponent.policy()); err != nil {
			return err
		}
		release(need)
	}
	return s.solveTable(j.part(float64(len(opponents))*share, 1), rows, winPayoff(undecided, finals))
}
