package api

import (
	"context"
	"errors"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
)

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

// A mistakeView has the card at the time, what decides between the two moves, and where each leads.
type mistakeView struct {
	Card          seatView     `json:"card"`
	Reason        string       `json:"reason"`
	Played        []string     `json:"played"`
	Best          []string     `json:"best"`
	PlayedEndings []endingView `json:"playedEndings"`
	BestEndings   []endingView `json:"bestEndings"`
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
	m, err := engine.ParseMove(r.Move)
	if err != nil {
		return nil, err
	}
	return a.judge(ctx, engine.Decision{Position: p, Move: m})
}

func (a *API) judge(ctx context.Context, d engine.Decision) (*verdictView, error) {
	v, err := coach.Judge(ctx, a.cache, d, a.options)
	if err != nil {
		return nil, err
	}
	p := d.Position
	view := &verdictView{Played: newMoveView(p, d.Move), Best: newMoveView(p, v.Better.Move), Loss: v.Loss, Right: v.Right, Reason: v.Better.Beats(v.Worse, coach.Rough)}
	if v.Loss > 0 {
		view.Mistake = &mistakeView{
			Card: newSeatView(p.Card), Reason: view.Reason,
			Played: v.Worse.Reasons(coach.Rough), PlayedEndings: newEndingViews(v.Worse),
			Best: v.Better.Reasons(coach.Rough), BestEndings: newEndingViews(v.Better),
		}
	}
	return view, nil
}
