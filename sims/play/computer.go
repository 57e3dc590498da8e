package play

import (
	"context"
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
	if sheet, ok := g.bots[seat]; ok {
		return sheet.Move(p, uint64(seat))
	}
	spec, err := strategy.Parse(setup.Players[seat].Strategy)
	if err != nil {
		return engine.Move{}, err
	}
	g.StandIn = ""
	if _, isSolved := spec.Goal(); isSolved || spec.Kind == strategy.Win {
		return g.solvedMove(ctx, spec)
	}
	s, err := spec.Start(ctx, setup.Seed, 0)
	if err != nil {
		return engine.Move{}, err
	}
	return s.Move(p, uint64(seat))
}

// solvedMove returns the move of a strategy that needs the solver. If the strategy's table is too large or not ready, it
// falls back on optimal play for points, and failing that on the beginner's tips. It names the fallback in StandIn.
func (g *Game) solvedMove(ctx context.Context, spec strategy.Spec) (engine.Move, error) {
	p, _ := g.Position()
	goal, _ := spec.Goal()
	if spec.Kind == strategy.Win {
		goal = g.Goal()
	}
	isSolvedAhead := spec.Kind == strategy.Win || spec.Kind == strategy.Optimal
	for _, played := range []solver.Goal{goal, {}} {
		if g.CheckAdvice() != nil || g.Impatient && isSolvedAhead && !g.IsReady(played) {
			continue
		}
		solution, err := g.cache.Solve(ctx, p.Card, played)
		switch {
		case isTooLarge(err):
			continue
		case err != nil:
			return engine.Move{}, err
		case played == solver.Goal{} && spec.Kind != strategy.Optimal:
			g.StandIn = strategy.Optimal
		}
		choices, err := solution.Advise(p)
		if err != nil {
			return engine.Move{}, err
		}
		return choices[0].Move, nil
	}
	g.StandIn = strategy.Tips
	return sims.Tips().Move(p, 0)
}

// Opponents returns the cards of everyone but the current player, in the order in which they play next.
func (g *Game) Opponents() []engine.Card {
	cards := g.Cards()
	return slices.Concat(cards[g.Seat()+1:], cards[:g.Seat()])
}
