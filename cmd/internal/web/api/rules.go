package api

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
)

type rulesView struct {
	Name         string    `json:"name"`
	Game         string    `json:"game"`
	Joker        string    `json:"joker"`
	UpperGoal    int       `json:"upperGoal"`
	UpperBonus   int       `json:"upperBonus"`
	YahtzeeBonus int       `json:"yahtzeeBonus"`
	Boxes        []boxView `json:"boxes"`
}

type boxView struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	Pays     string `json:"pays"`
	Face     int    `json:"face"` // 0 for a lower box
	Possible []int  `json:"possible"`
}

func newRulesView(r engine.Rules) rulesView {
	view := rulesView{r.String(), r.Game(), r.Joker().String(), engine.UpperGoal, r.UpperBonus(), r.YahtzeeBonus(), nil}
	for b := range r.Boxes().All() {
		view.Boxes = append(view.Boxes, boxView{b.String(), r.Title(b), r.Pays(b), b.Face(), r.Possible(b)})
	}
	return view
}

// A choiceView is what a new game can be set up with.
type choiceView struct {
	Usual      rulesView   `json:"usual"`
	Games      []rulesView `json:"games"`
	MaxPlayers int         `json:"maxPlayers"`
}

func (a *API) rules(context.Context, struct{}) (choiceView, error) {
	view := choiceView{Usual: newRulesView(a.usual), MaxPlayers: engine.MaxPlayers}
	for _, game := range engine.Games() {
		view.Games = append(view.Games, newRulesView(game))
	}
	return view, nil
}
