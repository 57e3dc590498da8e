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

// standings returns those at the start and after each turn.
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

// weigh adds the chances at the start of a turn to the players' courses, and judges the turn's moves by them.
func (s standing) weigh(ctx context.Context, cache *solver.Cache, players []Player, moment int) error {
	chances, err := cache.Chances(ctx, s, s.mover())
	if err != nil {
		return err
	}
	for seat, chance := range chances {
		players[seat].Course[moment].Chance = chance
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

// withWholeNeed raises a refusal for lack of memory to the most that any turn needs, so that the next limit will do.
func withWholeNeed(ctx context.Context, err error, all []standing) error {
	refusal, refused := errors.AsType[*memory.Error](err)
	if !refused || len(all[0]) == 1 {
		return err
	}
	need := func(card engine.Card, goal solver.Goal) int64 {
		_, err := solver.Solve(ctx, card, goal, solver.Options{MaxMemory: 1}) // which only plans
		if planned, ok := errors.AsType[*memory.Error](err); ok {
			return planned.Need
		}
		return 0
	}
	// Until the last turns, which are solved exactly, the tables of the first one serve.
	const exactBoxes = 4
	forPoints := need(engine.NewCard(all[0][0].Rules()), solver.Goal{})
	for _, s := range all {
		if card := s[s.mover()]; card.State().Open().Len() <= exactBoxes {
			refusal.Need = max(refusal.Need, forPoints+need(card, solver.Win(s.opponents()...)))
		}
	}
	refusal.Need = max(refusal.Need, forPoints)
	return refusal
}
