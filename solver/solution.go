package solver

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/yahtzee/yahtzee/engine"
)

// Solution holds the best play from one card for one goal. It is safe for concurrent use.
// The zero value serves no card.
//
// A solution for the expected score also serves every card that can follow its own, so one for an empty
// card serves all cards. A solution for another goal serves its own card, with any dice.
type Solution struct {
	card       engine.Card
	goal       Goal
	value      float64
	points     *pointsTable
	serves     func(engine.State) bool
	tableBytes int64

	chance func(engine.State) float64 // for a target or the win
	reach  *reachTable                // for a Winner
}

var errUnsolved = errors.New("the solution is empty: get one from Solve or a Cache")

// Goal returns the goal that was solved for.
func (s *Solution) Goal() Goal { return s.goal }

// Value returns what the solved card is worth before its next roll: the expected final score, or the
// chance of reaching the target or of winning. A [Cache] may have solved an earlier card than it was
// asked about: see [Solution.ValueOf].
func (s *Solution) Value() float64 { return s.value }

// ValueOf is [Solution.Value] for any card that the solution serves.
func (s *Solution) ValueOf(card engine.Card) (float64, error) {
	state := card.State()
	switch {
	case s.points == nil || !s.serves(state):
		return 0, s.refuse(state)
	case s.goal.kind == forScore:
		return s.points.expected(state), nil
	case state == s.card.State():
		return s.value, nil
	}
	return s.chance(state), nil
}

// Exact reports whether the values assume nothing about opponents: there are none, they have finished,
// or they were solved as playing to win too. Otherwise they are taken to play for their expected score.
func (s *Solution) Exact() bool { return s.goal.isExact(s.card) }

// Memory returns about how many bytes the solution holds.
func (s *Solution) Memory() int64 {
	if s.points == nil {
		return 0
	}
	return s.tableBytes + s.points.bytes()
}

// Expected returns the expected final score of a card that can follow the solved one, with the best
// play for points, whatever the goal.
func (s *Solution) Expected(card engine.Card) (float64, error) {
	if s.points == nil || !s.points.covers(card.State()) {
		return 0, s.refuse(card.State())
	}
	return s.points.expected(card.State()), nil
}

func (s *Solution) refuse(state engine.State) error {
	if s.points == nil {
		return errUnsolved
	}
	return fmt.Errorf("the solution for %s under %s does not serve %s under %s", s.card, s.card.Rules(), state.Card(), state.Rules)
}

// States yields every state that can follow the solved card, finished ones too, with its expected points
// to come. Those include an upper bonus that is not earned yet. Upper stops at the upper goal, and Total is 0.
func (s *Solution) States() iter.Seq2[engine.State, float64] {
	return func(yield func(engine.State, float64) bool) {
		if s.points == nil {
			return
		}
		for _, layer := range s.points.layers {
			for _, b := range layer {
				if !s.points.yieldBlock(b, yield) {
					return
				}
			}
		}
	}
}

func (p *pointsTable) yieldBlock(b block, yield func(engine.State, float64) bool) (more bool) {
	state := p.state(b, 0)
	for subtotal, can := range &p.lanesOf(b).reachable {
		if !can.possible {
			continue
		}
		state.Upper = min(subtotal, p.goal)
		if !yield(state, p.expected(state)) {
			return false
		}
		if subtotal >= p.goal {
			break
		}
	}
	return true
}

// valuation returns what the states after a turn are worth for the goal.
func (s *Solution) valuation() valuation {
	if s.goal.kind == forScore {
		return s.points.valuation()
	}
	return valuation{menus: s.points.menus, worth: s.chance}
}

// follow visits each way in which the turn can end after a move.
func (s *Solution) follow(p engine.Position, m engine.Move, visit func(dice engine.Dice, b engine.Box, chance float64)) error {
	if b, scores := m.Box(); scores {
		visit(p.Dice, b, 1)
		return nil
	}
	held, _ := m.Held()
	return s.policy().TurnPlans([]engine.State{p.Card.State()}, func(plans []*TurnPlan) {
		plans[0].endings(p.Roll, p.Card.Rules().Rolls(), held, visit)
	})
}

// bonusChance returns the chance of the upper bonus from each state, with the best play for points.
//
// That chance is the slope of a state's value against the size of the bonus. So one more solve, with a
// bonus larger by a hair, gives it for all states at once, to about 1e-6.
func (p *pointsTable) bonusChance(ctx context.Context, o Options) (func(engine.State) float64, error) {
	const hair = 1.0 / (1 << 20)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.richer == nil {
		j, err := newJob(ctx, o)
		if err != nil {
			return nil, err
		}
		if p.richer, err = solvePoints(j, p.space, float64(p.start.Rules.UpperBonus())+hair); err != nil {
			return nil, err
		}
		p.extraBytes.Add(p.pointsBytes())
	}
	return func(s engine.State) float64 {
		if s.Upper >= p.goal {
			return 1
		}
		return max(0, min((p.richer.toCome[p.number(s)]-p.toCome[p.number(s)])/hair, 1))
	}, nil
}

// bonusChance returns the chance of the upper bonus from each state, with the best play for points.
func (s *Solution) bonusChance(ctx context.Context, o Options) (func(engine.State) float64, error) {
	return s.points.bonusChance(ctx, o)
}

// toCome returns the expected points to come from a state, with the whole upper bonus among them.
func (s *Solution) toCome(state engine.State) float64 { return s.points.toCome[s.points.number(state)] }
