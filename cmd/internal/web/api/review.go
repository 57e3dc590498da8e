package api

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/review"
)

type reviewView struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict"`
	review.Figures
	// Rounded has the five figures to one decimal, so that they add up.
	Rounded     review.Figures      `json:"rounded"`
	Decisions   []decisionView      `json:"decisions"`
	UnseenTurns []review.UnseenTurn `json:"unseenTurns"`
	Course      []review.Prospect   `json:"course"`
	WinErrors   float64             `json:"winErrors"`
	// Caveats say which turns are left out or judged by points, since they are too large to solve.
	Caveats []string `json:"caveats"`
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
	// Better is the move to make, and Cost what a mistake gave up against it.
	Better  moveView     `json:"better"`
	Cost    review.Cost  `json:"cost"`
	Win     float64      `json:"win"`
	WinLoss float64      `json:"winLoss"`
	Mistake *mistakeView `json:"mistake"`
}

func (a *API) review(ctx context.Context, r gameRequest) ([]reviewView, error) {
	g, err := a.open(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := g.CheckAdvice(); err != nil && !g.Over() {
		return nil, err
	}
	players, err := review.Game(ctx, a.cache, g.Game)
	if err != nil {
		return nil, err
	}
	var views []reviewView
	for _, p := range players {
		view := reviewView{
			Name: words.Who(p.Name), Verdict: coach.Summary(g.Game, p), Figures: p.Figures, Rounded: p.Rounded(1), Decisions: []decisionView{},
			UnseenTurns: append([]review.UnseenTurn{}, p.UnseenTurns...), Course: p.Course, WinErrors: p.WinErrors,
			Caveats: append([]string{}, coach.Caveats(players)...),
		}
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

func (a *API) decision(ctx context.Context, d review.Decision) (view decisionView, err error) {
	view = decisionView{
		Turn:    d.Turn,
		Roll:    d.Position.Roll,
		Dice:    d.Position.Dice.Faces(),
		Played:  newMoveView(d.Position, d.Move),
		Best:    newMoveView(d.Position, d.Best),
		Luck:    d.Luck,
		Loss:    d.Loss,
		ForWin:  coach.ForWin(d),
		Better:  newMoveView(d.Position, d.Better),
		Cost:    d.Cost,
		Win:     d.Win,
		WinLoss: d.WinLoss,
	}
	if !d.IsMistake() {
		return view, nil
	}
	var goal solver.Goal
	if len(d.Opponents) > 0 {
		goal = solver.Win(d.Opponents...)
	}
	advice, err := coach.Advise(ctx, a.cache, d.Position, goal)
	if err != nil {
		return view, err
	}
	c, err := coach.Compare(ctx, a.cache, advice, d.Move, a.options)
	if err != nil {
		return view, err
	}
	view.Mistake = newMistakeView(d.Position.Card, c)
	return view, nil
}
