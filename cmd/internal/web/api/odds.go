package api

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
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
	if !rolled && p.Roll > 0 {
		return nil, errors.New("the odds need the dice that were rolled after the hold")
	}
	lower, err := guide.BoxOdds(p)
	if err != nil {
		return nil, err
	}
	rules := p.Card.Rules()
	views := []oddsView{}
	for _, odds := range lower {
		views = append(views, newOddsView(p, *odds.Box, rules.Title(*odds.Box), odds))
	}
	for b := range (p.Card.State().Open() & engine.UpperBoxes).All() {
		odds, err := oddsOfThree(p, b.Face())
		if err != nil {
			return nil, err
		}
		views = append(views, newOddsView(p, b, "Three "+rules.Title(b), odds))
	}
	return views, nil
}

// oddsOfThree stands for an upper box, which has no pattern: three of each face earn the usual bonus.
func oddsOfThree(p engine.Position, face int) (guide.Odds, error) {
	pattern, err := engine.ParsePattern(strings.Repeat(strconv.Itoa(face), 3))
	if err != nil {
		return guide.Odds{}, err
	}
	return guide.PatternOdds(pattern, p)
}

func newOddsView(p engine.Position, b engine.Box, title string, odds guide.Odds) oddsView {
	view := oddsView{Box: b.String(), Title: title, Chance: odds.Chance, Made: odds.Made}
	if odds.Move != nil {
		view.Move = new(newMoveView(p, *odds.Move))
	}
	return view
}
