package api

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

type reviewView struct {
	Name     string  `json:"name"`
	Verdict  string  `json:"verdict"`
	Final    float64 `json:"final"`
	Expected float64 `json:"expected"`
	Luck     float64 `json:"luck"`
	Errors   float64 `json:"errors"`
	Unseen   float64 `json:"unseen"`
	// Rounded has the five figures to one decimal, so that they add up.
	Rounded     report.Figures `json:"rounded"`
	Decisions   []decisionView `json:"decisions"`
	UnseenTurns []unseenView   `json:"unseenTurns"`
}

type decisionView struct {
	Turn   int      `json:"turn"`
	Roll   int      `json:"roll"`
	Dice   []int    `json:"dice"`
	Played moveView `json:"played"`
	Best   moveView `json:"best"`
	Luck   float64  `json:"luck"`
	Loss   float64  `json:"loss"`
	ForWin string   `json:"forWin"`
	// Mistake is set if the move gave up points.
	Mistake *mistakeView `json:"mistake"`
}

// A mistakeView has the card at the time, what decides between the two moves, and where each leads.
type mistakeView struct {
	Card   seatView `json:"card"`
	Reason string   `json:"reason"`
	Played []string `json:"played"`
	Best   []string `json:"best"`
}

type unseenView struct {
	Turn   int     `json:"turn"`
	Change float64 `json:"change"`
}

func (a *API) review(ctx context.Context, r gameRequest) ([]reviewView, error) {
	t, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	judge := review.Game
	if r.Coach {
		judge = review.Coached
	}
	players, err := judge(ctx, a.cache, t.Game)
	if err != nil {
		return nil, err
	}
	var views []reviewView
	for _, p := range players {
		view := newReviewView(p, t.Over())
		for _, d := range p.Decisions {
			decision, err := a.decision(ctx, d)
			if err != nil {
				return nil, err
			}
			view.Decisions = append(view.Decisions, decision)
		}
		views = append(views, view)
	}
	return views, nil
}

func newReviewView(p review.Player, finished bool) reviewView {
	view := reviewView{
		Name:        words.Who(p.Name),
		Verdict:     report.Verdict(p, finished),
		Final:       p.Final,
		Expected:    p.Expected,
		Luck:        p.Luck,
		Errors:      p.Errors,
		Unseen:      p.Unseen,
		Rounded:     report.Rounded(p, 1),
		Decisions:   []decisionView{},
		UnseenTurns: []unseenView{},
	}
	for _, unseen := range p.UnseenTurns {
		view.UnseenTurns = append(view.UnseenTurns, unseenView(unseen))
	}
	return view
}

func (a *API) decision(ctx context.Context, d review.Decision) (view decisionView, err error) {
	view = decisionView{
		Turn:   d.Turn,
		Roll:   d.Position.Roll,
		Dice:   d.Position.Dice.Faces(),
		Played: newMoveView(d.Position, d.Move),
		Best:   newMoveView(d.Position, d.Best),
		Luck:   d.Luck,
		Loss:   d.Loss,
		ForWin: report.ForWin(d),
	}
	if d.Loss == 0 {
		return view, nil
	}
	view.Mistake, err = a.mistake(ctx, d)
	return view, err
}

func (a *API) mistake(ctx context.Context, d review.Decision) (*mistakeView, error) {
	p := d.Position
	solution, err := a.cache.Solve(ctx, p.Card, solver.Goal{})
	if err != nil {
		return nil, err
	}
	played, err := solution.Explain(ctx, p, d.Move, a.options)
	if err != nil {
		return nil, err
	}
	best, err := solution.Explain(ctx, p, d.Best, a.options)
	if err != nil {
		return nil, err
	}
	return &mistakeView{
		Card:   newSeatView(p.Card),
		Reason: report.Contrast(p, d.Move, best, played),
		Played: append([]string{}, report.Reasons(p, d.Move, played)...),
		Best:   append([]string{}, report.Reasons(p, d.Best, best)...),
	}, nil
}
