package solver

import (
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/yahtzee/yahtzee/engine"
)

// Solution holds the best play from one card for one goal. It is safe for concurrent use.
//
// A solution for the expected score also serves every card that can follow its own, so one for an empty
// card serves all cards. A solution for another goal serves its own card, with any dice.
type Solution struct {
	card   engine.Card
	goal   Goal
	value  float64
	points *pointsTable
	bytes  int64

	// For a target or the win:
	chance func(engine.State) float64
	serves func(engine.State) bool
}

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
		err = s.solveTarget(j.part(0, 0.98), newReach(space), keep)
	case goal.isDuel(card):
		err = s.solveDuel(j.part(0, 0.98), newReach(space))
	default:
		err = s.solveReply(j.part(0, 0.98), newReach(space))
	}
	if err != nil {
		return nil, err
	}
	if goal.kind != forScore {
		j = j.part(0.98, 1)
	}
	if s.points, err = solvePoints(j, space, float64(card.Rules().UpperBonus())); err != nil {
		return nil, err
	}
	if goal.kind == forScore {
		s.value, s.serves = s.points.expected(card.State()), space.covers
	}
	return s, nil
}

func (s *Solution) solveTarget(j job, r *reach, keep int64) error {
	target := min(s.goal.target, r.finals().high+1)
	payoff := row{target - 1, []float64{0, 1}}
	rows := newChanceSheet(r, span{target - 1, target}, true)
	if rows.whole = s.bytes+rows.bytes() <= keep; rows.whole {
		s.bytes += rows.bytes()
		if err := j.fit(s.bytes); err != nil {
			return err
		}
	} else if err := j.fit(s.bytes + rows.bytes()); err != nil {
		return err
	}
	return s.solveSheet(j, rows, payoff)
}

func (s *Solution) solveSheet(j job, rows *sheet, payoff row) error {
	if err := solveChances(j, rows, payoff); err != nil {
		return err
	}
	s.value, s.chance, s.serves = rows.chance(rows.start), rows.chance, rows.serves
	return nil
}

func (s *Solution) solveDuel(j job, r *reach) (err error) {
	d := duel{r, newReach(newSpace(s.goal.opponents[0].State()))}
	if err := j.fit(s.bytes + d.bytes()); err != nil {
		return err
	}
	s.serves = func(state engine.State) bool { return state == r.start }
	s.value, s.chance, err = d.solve(j)
	return err
}

// solveReply finds the best reply to opponents who play for their expected score.
func (s *Solution) solveReply(j job, r *reach) error {
	opponents := s.goal.Opponents()
	undecided, need := span{math.MinInt, math.MinInt}, int64(0)
	spreads := map[engine.State]*sheet{}
	for _, card := range opponents {
		if spreads[card.State()] == nil {
			spreads[card.State()] = newSpread(card.State())
		}
		spread := spreads[card.State()]
		undecided = span{max(undecided.low, spread.finals().low-1), max(undecided.high, spread.finals().high+1)}
		need = max(need, spread.bytes()+spread.pointsBytes())
	}
	rows := newChanceSheet(r, undecided, false)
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
		points, err := solvePoints(part.part(0, 0.1), spread.space, float64(card.Rules().UpperBonus()))
		if err != nil {
			return err
		}
		if finals[i], err = distribute(part.part(0.1, 1), &spread, &Policy{outlook: points.outlook()}); err != nil {
			return err
		}
		release(need)
	}
	return s.solveSheet(j.part(float64(len(opponents))*share, 1), rows, winPayoff(undecided, finals))
}

// Goal returns the goal that was solved for.
func (s *Solution) Goal() Goal { return s.goal }

// Value returns what the solved card is worth before its next roll: the expected final score, or the
// chance of reaching the target or of winning.
func (s *Solution) Value() float64 { return s.value }

// Exact reports whether the values assume nothing about opponents: there are none, they have finished,
// or they were solved as playing to win too. Otherwise they are taken to play for their expected score.
func (s *Solution) Exact() bool { return s.goal.isExact(s.card) }

// Expected returns the expected final score of a card that can follow the solved one, with the best
// play for points, whatever the goal.
func (s *Solution) Expected(card engine.Card) (float64, error) {
	if !s.points.covers(card.State()) {
		return 0, s.refuse(card.State())
	}
	return s.points.expected(card.State()), nil
}

func (s *Solution) refuse(state engine.State) error {
	return fmt.Errorf("the solution for %s under %s does not serve %s under %s", s.card, s.card.Rules(), state.Card(), state.Rules)
}

// States yields every state that can follow the solved card, finished ones too, with its expected points
// to come. Those include an upper bonus that is not earned yet. Upper stops at 63, and Total is 0.
func (s *Solution) States() iter.Seq2[engine.State, float64] {
	return func(yield func(engine.State, float64) bool) {
		for _, layer := range s.points.layers {
			for _, b := range layer {
				state := s.points.state(b, 0)
				for subtotal, can := range s.points.lanesOf(b).reachable {
					state.Upper = min(subtotal, engine.UpperGoal)
					if can && !yield(state, s.points.expected(state)) {
						return
					}
					if can && subtotal >= engine.UpperGoal {
						break
					}
				}
			}
		}
	}
}

// outlook returns what the states after a turn are worth for the goal.
func (s *Solution) outlook() outlook {
	if s.goal.kind == forScore {
		return s.points.outlook()
	}
	return outlook{worth: s.chance}
}
