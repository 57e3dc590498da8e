package play

import (
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// ComputerMove returns the computer's move with the dice that were rolled.
func (g *Game) ComputerMove(ctx context.Context) (engine.Move, error) {
	p, _ := g.Position()
	setup := g.Setup()
	seat := g.Seat()
	if bot, ok := g.bots[seat].(sims.BatchTableStrategy); ok {
		moves, err := bot.TableMoves(ctx, []engine.Position{p}, [][]engine.Card{g.Opponents()}, []uint64{uint64(seat)})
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
		solution, _, err := g.Solve(ctx)
		if err != nil {
			return engine.Move{}, err
		}
		return bestMove(solution, p)
	}
	if goal, solved := spec.Goal(); solved {
		solution, err := g.cache.Solve(ctx, p.Card, goal)
		if err != nil {
			return engine.Move{}, err
		}
		return bestMove(solution, p)
	}
	s, err := spec.Start(ctx, setup.Seed, 0)
	if err != nil {
		return engine.Move{}, err
	}
	return s.Move(p, uint64(seat))
}

// Opponents returns the cards of those who are not to move, in the order in which they play next.
func (g *Game) Opponents() []engine.Card {
	cards := g.Cards()
	return slices.Concat(cards[g.Seat()+1:], cards[:g.Seat()])
}

func bestMove(s *solver.Solution, p engine.Position) (engine.Move, error) {
	choices, err := s.Advise(p)
	if err != nil {
		return engine.Move{}, err
	}
	return choices[0].Move, nil
}

// Goal returns what the coach and the strategy win play for in this turn: against others the win, from the
// turn [Game.WinFrom] on.
func (g *Game) Goal() solver.Goal {
	if p, _ := g.Position(); len(g.Opponents()) == 0 || p.Card.State().Filled.Len()+1 < g.WinFrom {
		return solver.Goal{}
	}
	return solver.Win(g.Opponents()...)
}

// Solve returns the best play in this turn for the [Game.Goal]. If the win does not fit in memory, it returns
// the best play for points, and the refusal.
func (g *Game) Solve(ctx context.Context) (s *solver.Solution, tooLarge *memory.Error, err error) {
	p, _ := g.Position()
	s, err = g.cache.Solve(ctx, p.Card, g.Goal())
	if tooLarge, _ = errors.AsType[*memory.Error](err); tooLarge != nil {
		s, err = g.cache.Solve(ctx, p.Card, solver.Goal{})
	}
	return s, tooLarge, err
}

// SolveAhead returns the work that spares this turn's advice the wait. It may run while the game goes on.
func (g *Game) SolveAhead() func(context.Context) {
	p, _ := g.Position()
	goal := g.Goal()
	return func(ctx context.Context) {
		_, _ = g.cache.Solve(ctx, p.Card, goal) // whoever needs the solution will report any error
	}
}
