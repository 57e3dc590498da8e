package play

import (
	"context"
	"runtime"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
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
	goal, solved := spec.Goal()
	if spec.Kind == strategy.Win {
		goal, solved = g.Goal(), true
	}
	if solved {
		choices, err := g.choices(ctx, goal)
		if err != nil {
			return engine.Move{}, err
		}
		return choices[0].Move, nil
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

// choices returns the legal moves with the dice that were rolled, the best for a goal first.
func (g *Game) choices(ctx context.Context, goal solver.Goal) ([]solver.Choice, error) {
	p, _ := g.Position()
	if err := p.Check(); err != nil {
		return nil, err
	}
	solution, err := g.cache.Solve(ctx, p.Card, goal)
	if err != nil {
		return nil, err
	}
	return solution.Advise(p)
}

// Goal returns what the coach and the strategy win play for in this turn. Against others that is the win.
func (g *Game) Goal() solver.Goal {
	const mostOpenInABrowser = 10
	tooOpen := func(c engine.Card) bool { return c.State().Open().Len() > mostOpenInABrowser }
	if len(g.Opponents()) == 0 || runtime.GOARCH == "wasm" && slices.ContainsFunc(g.Cards(), tooOpen) {
		return solver.Goal{}
	}
	return solver.Win(g.Opponents()...)
}
