package table

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/strategy"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// ComputerMove returns the computer's move with the dice on the table.
func (t *Table) ComputerMove(ctx context.Context) (engine.Move, error) {
	p, _ := t.Position()
	setup := t.Setup()
	seat := t.Seat()
	if bot, ok := t.bots[seat]; ok {
		return bot.Move(p, uint64(seat))
	}
	spec, err := strategy.Parse(setup.Players[seat].Strategy)
	if err != nil {
		return engine.Move{}, err
	}
	if goal, solved := spec.Goal(); solved {
		advice, err := Advise(ctx, t.cache, p, goal)
		if err != nil {
			return engine.Move{}, err
		}
		return advice.Choices[0].Move, nil
	}
	s, err := spec.Start(ctx, strategy.Setting{Seed: setup.Seed})
	if err != nil {
		return engine.Move{}, err
	}
	return s.Move(p, uint64(seat))
}

// Goal returns what the coach plays for in this turn: against others the win, once the end is near.
func (t *Table) Goal() solver.Goal {
	cards := t.Cards()
	if len(cards) == 1 || cards[t.Seat()].State().Open().Len() > review.EndgameBoxes {
		return solver.Goal{}
	}
	return solver.Win(slices.Delete(cards, t.Seat(), t.Seat()+1)...)
}

// Advise answers for one position, from the cache if it can.
func Advise(ctx context.Context, cache *solver.Cache, p engine.Position, goal solver.Goal) (report.Advice, error) {
	if err := p.Check(); err != nil {
		return report.Advice{}, err
	}
	solution, err := cache.SolveFrom(ctx, p.Card, goal)
	if err != nil {
		return report.Advice{}, err
	}
	return report.Advise(solution, p)
}
