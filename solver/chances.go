package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/reach"
)

// newContest sets up the estimate of the chance of winning in a turn. tables has the player's table, followed by one
// for each opponent.
func newContest(state engine.State, goal Goal, tables []*reach.Table) *reach.Contest {
	var opponents []reach.Prospect
	for i, card := range goal.Opponents() {
		opponents = append(opponents, tables[1+i].Prospect(card.State()))
	}
	contest := new(reach.Contest)
	contest.Set(tables[0], state, opponents)
	return contest
}

// Chances returns each player's chance of winning, at the start of a turn or at the end of the game. mover is the index
// of the player whose turn it is. The chances add up to 1, and the mover's is the [Solution.Value] for [Win].
func (c *Cache) Chances(ctx context.Context, cards []engine.Card, mover int) ([]float64, error) {
	if mover < 0 || mover >= len(cards) {
		return nil, fmt.Errorf("there is no player %d: the %d players are numbered from 0", mover, len(cards))
	}
	others := slices.Delete(slices.Clone(cards), mover, mover+1)
	goal := Win(others...)
	if cards[mover].State().Done() && goal.allFinished() {
		return leaders(cards), nil
	}
	s, err := c.Solve(ctx, cards[mover], goal)
	if err != nil {
		return nil, err
	}
	parts := leaders(goal.Opponents()) // how the opponents split what the mover does not win
	if contest, ok := s.values.(*reach.Contest); ok {
		parts = contest.Rivals()
	}
	own := s.Value()
	var chances []float64
	for _, card := range others {
		chances = append(chances, (1-own)*parts[slices.Index(goal.Opponents(), card)])
	}
	return slices.Insert(chances, mover, own), nil
}

// leaders shares the win among the cards with the highest total.
func leaders(cards []engine.Card) []float64 {
	best, level := highest(cards)
	shares := make([]float64, len(cards))
	for i, card := range cards {
		if card.State().Total == best {
			shares[i] = 1 / float64(level)
		}
	}
	return shares
}
