package api

import (
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// nearEnough is the most that a move may cost, in points, and still count as right.
const nearEnough = 0.05

// A verdictView says how a move compares with the best for points.
type verdictView struct {
	Played moveView `json:"played"`
	Best   moveView `json:"best"`
	Loss   float64  `json:"loss"`
	Right  bool     `json:"right"`
	// Reason is what decides between the best move and this one or, if it is a best one, the best of the worse.
	Reason string `json:"reason"`
	// Mistake is set if the move gave up points.
	Mistake *mistakeView `json:"mistake"`
}

// verdict judges a move with the dice on the table, and does not play it.
func (a *API) verdict(ctx context.Context, r gameRequest) (*verdictView, error) {
	game, err := a.read(ctx, r)
	if err != nil {
		return nil, err
	}
	p, rolled := game.Position()
	if !rolled {
		return nil, errors.New("a move needs the dice first")
	}
	return a.judge(ctx, p, r.Move)
}

func (a *API) judge(ctx context.Context, p engine.Position, move string) (*verdictView, error) {
	m, err := engine.ParseMove(move)
	if err != nil {
		return nil, err
	}
	if err := p.CheckMove(m); err != nil {
		return nil, err
	}
	solution, err := a.cache.Solve(ctx, p.Card, solver.Goal{})
	if err != nil {
		return nil, err
	}
	choices, err := solution.Advise(p)
	if err != nil {
		return nil, err
	}
	loss := choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })].Loss
	better, worse := choices[0].Move, m
	if loss == 0 {
		better = m
		worse = bestOfTheWorse(choices)
	}
	between, err := a.mistake(ctx, review.Decision{Decision: engine.Decision{Position: p, Move: worse}, Best: better})
	if err != nil {
		return nil, err
	}
	view := &verdictView{Played: newMoveView(p, m), Best: newMoveView(p, better), Loss: loss, Right: loss < nearEnough, Reason: between.Reason}
	if loss > 0 {
		view.Mistake = between
	}
	return view, nil
}

// bestOfTheWorse returns the first move that costs anything, or else a best one.
func bestOfTheWorse(choices []solver.Choice) engine.Move {
	first := slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Loss > 0 })
	return choices[max(first, 0)].Move
}
