package review

import (
	"cmp"
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
)

// endgameBoxes is the number of open boxes from which play to win is told apart from play for points.
const endgameBoxes = 6

// Coached is like [Game], for people who may have followed a coach that plays to win. It also
// tells their moves to win apart before the endgame. That takes about a second a turn, unless the cache is the coach's.
func Coached(ctx context.Context, cache *solver.Cache, g *record.Game) ([]Player, error) {
	cache = cmp.Or(cache, new(solver.Cache))
	players, err := Game(ctx, cache, g)
	if err != nil {
		return nil, err
	}
	for seat, p := range g.Setup().Players {
		if p.Strategy != "" {
			continue
		}
		if err := players[seat].weighForWin(ctx, cache, g, seat, anyWin); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// A winGoal returns how to play for the win against some cards. It is not ok where that takes too long.
type winGoal func(card engine.Card, opponents ...engine.Card) (goal solver.Goal, ok bool)

func anyWin(_ engine.Card, opponents ...engine.Card) (solver.Goal, bool) {
	return solver.Win(opponents...), len(opponents) > 0
}

func endgameWin(card engine.Card, opponents ...engine.Card) (solver.Goal, bool) {
	return solver.Win(opponents...), len(opponents) > 0 && card.State().Open().Len() <= endgameBoxes
}

// weighForWin finds the moves that gave up points for a better chance of winning.
func (p *Player) weighForWin(ctx context.Context, cache *solver.Cache, g *record.Game, seat int, goalFor winGoal) error {
	for i, d := range p.Decisions {
		if d.Loss == 0 || d.WinGain > 0 {
			continue
		}
		goal, ok := goalFor(d.Position.Card, opponentsAt(g, seat, d.Turn)...)
		if !ok {
			continue
		}
		solution, err := cache.Solve(ctx, d.Position.Card, goal)
		if err != nil {
			return err
		}
		choices, err := solution.Advise(d.Position)
		if err != nil {
			return err
		}
		gain := choiceOf(choices, d.Move).Value - choiceOf(choices, d.Best).Value
		if gain > solver.Tolerance {
			p.Decisions[i].WinGain = gain
		}
	}
	return nil
}

// opponentsAt returns the other players' cards as they stood during one player's turn.
func opponentsAt(g *record.Game, seat, turn int) (cards []engine.Card) {
	for other := range g.Cards() {
		history := g.History(other)
		earlierTurns := turn - turnOf(history[0])
		if other < seat {
			cards = append(cards, history[earlierTurns+1])
		} else if other > seat {
			cards = append(cards, history[earlierTurns])
		}
	}
	return cards
}
