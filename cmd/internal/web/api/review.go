package api

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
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

// A mistakeView has the card at the time, and where each of the two moves leads.
type mistakeView struct {
	Card   seatView `json:"card"`
	Played []string `json:"played"`
	Best   []string `json:"best"`
}

type unseenView struct {
	Turn   int     `json:"turn"`
	Change float64 `json:"change"`
}

func (a *API) review(ctx context.Context, r gameRequest) ([]reviewView, error) {
	t, err := a.open(r)
	if err != nil {
		return nil, err
	}
	players, err := review.Game(ctx, a.cache, t.Game)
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
		Name:        report.Who(p.Name),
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
	view.Mistake = &mistakeView{Card: newSeatView(d.Position.Card)}
	view.Mistake.Played, err = a.reasons(ctx, d.Position, d.Move)
	if err != nil {
		return view, err
	}
	view.Mistake.Best, err = a.reasons(ctx, d.Position, d.Best)
	return view, err
}

func (a *API) reasons(ctx context.Context, p engine.Position, m engine.Move) ([]string, error) {
	solution, err := a.cache.Solve(ctx, p.Card, solver.Goal{})
	if err != nil {
		return nil, err
	}
	explanation, err := solution.Explain(ctx, p, m, a.options)
	if err != nil {
		return nil, err
	}
	return report.Reasons(p, m, explanation), nil
}
