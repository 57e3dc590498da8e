package review

import (
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// A standing is all players' cards at the start of a turn, or at the end of the game.
type standing []engine.Card

// standings returns the cards at the start of the game and after each turn.
func standings(g *record.Game) []standing {
	var histories [][]engine.Card
	var now standing
	for seat := range g.Cards() {
		history := g.History(seat)
		now, histories = append(now, history[0]), append(histories, history[1:])
	}
	all := []standing{slices.Clone(now)}
	for seat := now.mover(); len(histories[seat]) > 0; seat = now.mover() {
		now[seat], histories[seat] = histories[seat][0], histories[seat][1:]
		all = append(all, slices.Clone(now))
	}
	return all
}

// turns counts the filled boxes of all players.
func (s standing) turns() (turns int) {
	for _, card := range s {
		turns += card.State().Filled.Len()
	}
	return turns
}

func (s standing) mover() int { return s.turns() % len(s) }

// opponents returns the cards of those who are not to move, in the order in which they play next.
func (s standing) opponents() []engine.Card { return slices.Concat(s[s.mover()+1:], s[:s.mover()]) }

// chances returns each player's chance of winning, or nil if the game is too large for that in this turn.
func (s standing) chances(ctx context.Context, cache *solver.Cache) ([]float64, error) {
	card := s[s.mover()]
	if len(s) == 1 || turnOf(card) < cache.Timetable(card.Rules(), len(s)).Win {
		return nil, nil
	}
	chances, err := cache.Chances(ctx, s, s.mover())
	if _, tooLarge := errors.AsType[*memory.Error](err); tooLarge { // an exact endgame can need more memory than the timetable allows for
		return nil, nil
	}
	return chances, err
}

// weigh adds the chances of winning at the start of a turn to the players' courses, and judges the turn's moves by
// them. It does nothing if the game is too large for chances in this turn.
func (s standing) weigh(ctx context.Context, cache *solver.Cache, players []Player, moment int) error {
	chances, err := s.chances(ctx, cache)
	if chances == nil {
		return err
	}
	for seat, chance := range chances {
		prospect := &players[seat].Course[moment]
		prospect.Chance, prospect.HasChance = chance, true
	}
	decisions := players[s.mover()].Decisions
	for i, d := range decisions {
		if d.Position.Card != s[s.mover()] {
			continue
		}
		if err := decisions[i].weigh(ctx, cache, s.opponents()); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decision) weigh(ctx context.Context, cache *solver.Cache, opponents []engine.Card) error {
	solution, err := cache.Solve(ctx, d.Position.Card, solver.Win(opponents...))
	if err != nil {
		return err
	}
	choices, err := solution.Advise(d.Position)
	if err != nil {
		return err
	}
	d.Opponents = opponents
	d.Verdict = Judge(solution, choices, d.Move)
	if gain := d.Win - choiceOf(choices, d.Best).Value; gain > solver.Tolerance {
		d.WinGain = gain
	}
	return nil
}
