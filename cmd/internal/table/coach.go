package table

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/strategy"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// ComputerMove returns the computer's move with the dice on the table.
func (t *Table) ComputerMove(ctx context.Context) (engine.Move, error) {
	p, _ := t.Position()
	setup := t.Setup()
	seat := t.Seat()
	if bot, ok := t.bots[seat].(sims.BatchTableStrategy); ok {
		moves, err := bot.TableMoves(ctx, []engine.Position{p}, [][]engine.Card{t.Opponents()}, []uint64{uint64(seat)})
		if err != nil {
			return engine.Move{}, err
		}
		return moves[0], nil
	}
	spec, err := strategy.Parse(setup.Players[seat].Strategy)
	if err != nil {
		return engine.Move{}, err
	}
	if spec.Kind == strategy.Win {
		return t.cache.WinMove(ctx, p, t.Opponents())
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

// Opponents returns the cards of those who are not to move, in the order in which they play next.
func (t *Table) Opponents() []engine.Card {
	cards := t.Cards()
	return slices.Concat(cards[t.Seat()+1:], cards[:t.Seat()])
}

// Goal returns what the coach plays for in this turn. Against others that is the win, as exactly and from
// as early as it can answer within about a second.
func (t *Table) Goal() solver.Goal {
	goal, _ := solver.QuickWin(t.Cards()[t.Seat()], t.Opponents()...)
	return goal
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
