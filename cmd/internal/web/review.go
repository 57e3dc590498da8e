package web

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/solver/review"
)

type reviewView struct {
	Name      string         `json:"name"`
	Verdict   string         `json:"verdict"`
	Final     float64        `json:"final"`
	Expected  float64        `json:"expected"`
	Luck      float64        `json:"luck"`
	Errors    float64        `json:"errors"`
	Decisions []decisionView `json:"decisions"`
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
}

func (s *server) review(ctx context.Context, r gameRequest) ([]reviewView, error) {
	t, err := s.open(r)
	if err != nil {
		return nil, err
	}
	players, err := review.Game(ctx, s.cache, t.Game)
	if err != nil {
		return nil, err
	}
	var views []reviewView
	for _, p := range players {
		view := reviewView{report.Who(p.Name), report.Verdict(p, t.Over()), p.Final, p.Expected, p.Luck, p.Errors, []decisionView{}}
		for _, d := range p.Decisions {
			view.Decisions = append(view.Decisions, decisionView{
				d.Turn, d.Position.Roll, d.Position.Dice.Faces(), newMoveView(d.Position, d.Move), newMoveView(d.Position, d.Best),
				d.Luck, d.Loss, report.ForWin(d),
			})
		}
		views = append(views, view)
	}
	return views, nil
}
