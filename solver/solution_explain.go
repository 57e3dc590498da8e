package solver

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
)

// Explanation says where a move leads, with the best play for the goal in the rest of the turn.
type Explanation struct {
	// Endings are the boxes that the turn can end in, in card order.
	Endings []Ending
	// Points is what the turn brings on average, with any Yahtzee bonus but without the upper bonus.
	Points float64
	// UpperBonus is the chance of earning the upper bonus in this game, if later turns are played for points.
	UpperBonus float64
	// Later is what the boxes that the turn leaves open then bring on average, without the upper bonus.
	Later float64
}

// Ending is one box that a turn can end in.
type Ending struct {
	Box    engine.Box
	Chance float64
	Points float64 // on average, when it ends there, with any Yahtzee bonus
	// Made is the part of Chance in which the box gets more than 0, and MadePoints what it then gets on average.
	Made, MadePoints float64
}

// Explain says where a move leads. The first call takes about as long as solving for the expected score.
func (s *Solution) Explain(ctx context.Context, p engine.Position, m engine.Move, o Options) (Explanation, error) {
	if err := s.check(p); err != nil {
		return Explanation{}, err
	}
	if err := p.CheckMove(m); err != nil {
		return Explanation{}, err
	}
	bonusChance, err := s.points.bonusChance(ctx, o)
	if err != nil {
		return Explanation{}, err
	}
	var e Explanation
	var byBox [engine.NumBoxes]Ending
	state := p.Card.State()
	bonus := float64(state.Rules.UpperBonus())
	count := func(dice engine.Dice, b engine.Box, chance float64) {
		score := state.Score(dice, b)
		points := float64(chance * float64(score.Points+score.Bonus))
		ending := &byBox[b]
		ending.Box = b
		ending.Chance += chance
		ending.Points += points
		if score.Points > 0 {
			ending.Made += chance
			ending.MadePoints += float64(chance * float64(score.Points))
		}
		after := state.After(score)
		e.Points += points
		e.UpperBonus += float64(chance * bonusChance(after))
		e.Later += float64(chance * (s.points.toCome[s.points.number(after)] - float64(bonus*bonusChance(after))))
	}
	if err := s.follow(p, m, count); err != nil {
		return Explanation{}, err
	}
	for _, ending := range byBox {
		if ending.Made > 0 {
			ending.MadePoints /= ending.Made
		}
		if ending.Chance > 0 {
			ending.Points /= ending.Chance
			e.Endings = append(e.Endings, ending)
		}
	}
	e.UpperBonus = min(e.UpperBonus, 1)
	return e, nil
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
