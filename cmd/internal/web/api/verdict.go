package api

import (
	"context"
	"errors"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

// A verdictView says how a move compares with the best.
type verdictView struct {
	Played moveView `json:"played"`
	// Best is the best move for points, and Loss what the played one gave up against it.
	Best moveView `json:"best"`
	Loss float64  `json:"loss"`
	// Better is the move to make, for the win if there are opponents, and Cost is against that.
	Better moveView    `json:"better"`
	Cost   review.Cost `json:"cost"`
	Right  bool        `json:"right"`
	// Reason says why the better move beats this one. If this one is no mistake, it is compared with the smallest mistake.
	Reason  string       `json:"reason"`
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
	g, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	return a.judgeIn(ctx, g, r.Move)
}

func (a *API) judgeIn(ctx context.Context, g *play.Game, move string) (*verdictView, error) {
	if _, rolled := g.Position(); !rolled {
		return nil, errors.New("a move needs the dice first")
	}
	m, err := g.Setup().Card.Rules().ParseMove(move)
	if err != nil {
		return nil, err
	}
	advice, err := coach.InGame(ctx, g)
	if err != nil {
		return nil, err
	}
	p := advice.Position
	c, err := coach.Compare(ctx, a.cache, advice, m, a.options)
	if err != nil {
		return nil, err
	}
	alone, err := coach.Advise(ctx, a.cache, p, solver.Goal{})
	if err != nil {
		return nil, err
	}
	forPoints := alone.Judge(m)
	return &verdictView{
		Played: newMoveView(p, m), Best: newMoveView(p, forPoints.Better), Loss: forPoints.Cost.Points,
		Better: newMoveView(p, c.Good.Move), Cost: c.Cost, Right: c.Right, Reason: c.Reason, Mistake: newMistakeView(p.Card, c),
	}, nil
}

// newMistakeView returns nil if the move was no mistake.
func newMistakeView(card engine.Card, c coach.Comparison) *mistakeView {
	if !c.IsMistake() {
		return nil
	}
	return &mistakeView{
		Card: newSeatView(card), Reason: c.Reason,
		Played: c.Bad.Reasons(coach.Rough), PlayedEndings: newEndingViews(c.Bad),
		Best: c.Good.Reasons(coach.Rough), BestEndings: newEndingViews(c.Good),
	}
}
