package api

import (
	"context"
	"errors"

	"github.com/yahtzee/yahtzee/solver/guide"
)

type oddsView struct {
	Box    string  `json:"box"`
	Title  string  `json:"title"`
	Chance float64 `json:"chance"`
	Made   bool    `json:"made"`
	// Move gives that chance. It is nil where there is none to make.
	Move *moveView `json:"move"`
}

// odds gives the chance of each open box in this turn, the lower ones first.
func (a *API) odds(ctx context.Context, r gameRequest) ([]oddsView, error) {
	game, err := a.read(ctx, r)
	if err != nil {
		return nil, err
	}
	p, rolled := game.Position()
	switch {
	case game.Over():
		return []oddsView{}, nil
	case !rolled && p.Roll > 0:
		return nil, errors.New("the odds need the dice that were rolled after the hold")
	}
	lower, err := guide.CardOdds(p)
	if err != nil {
		return nil, err
	}
	upper, err := guide.UpperOdds(p)
	return each(append(lower, upper...), func(odds guide.Odds) oddsView {
		view := oddsView{Box: "extra-yahtzee", Title: odds.Title, Chance: odds.Chance, Made: odds.Made}
		if odds.Box != nil {
			view.Box = odds.Box.String()
		}
		if odds.Move != nil {
			view.Move = new(newMoveView(p, *odds.Move))
		}
		return view
	}), err
}
