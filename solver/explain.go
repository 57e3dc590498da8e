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
	bonusChance, err := s.bonusChance(ctx, o)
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
		e.Later += float64(chance * (s.toCome(after) - float64(bonus*bonusChance(after))))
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
