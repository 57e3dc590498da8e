package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/histogram"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/forecast"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/skill"
)

// A chartRequest gives a card, or else a game for whose turn and dice the chart is.
type chartRequest struct {
	cardRequest
	Record string
	// Score asks how rare a final score is. The chart is then for the start of the record's game.
	Score *int
}

// A chartView is the chances of final scores, with the best play for points.
type chartView struct {
	Low    int       `json:"low"`
	Step   int       `json:"step"`
	Shares []float64 `json:"shares"`
	// Games is how many were simulated, or 0 if the chances are exact.
	Games uint64 `json:"games"`
	// Middle is the scores between which four games in five end.
	Middle [2]int `json:"middle"`
	// These are set if a score was asked about.
	AtLeast *float64 `json:"atLeast,omitempty"`
	AtMost  *float64 `json:"atMost,omitempty"`
	Rarity  string   `json:"rarity,omitempty"`
}

func (a *API) chances(ctx context.Context, r chartRequest) (*chartView, error) {
	if r.Score != nil && (*r.Score < 0 || *r.Score > engine.MaxTotal) {
		return nil, fmt.Errorf("a score is 0 to %d, not %d", engine.MaxTotal, *r.Score)
	}
	p, err := a.chartPosition(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Score != nil && !p.Card.HasTotal() {
		return nil, errors.New("a short card needs upper and lower here, since the total so far decides the final score")
	}
	f, err := a.charts.get(ctx, fmt.Sprint(p.Card.Rules(), " ", p), func() (*forecast.Forecast, error) { return a.forecast(ctx, p) })
	if err != nil {
		return nil, err
	}
	bins := histogram.NewBins(48, 0.005, &f.Distribution)
	view := &chartView{Low: bins.Low, Step: bins.Step, Shares: bins.Shares(&f.Distribution), Games: f.Games, Middle: [2]int{f.Quantile(0.1), f.Quantile(0.9)}}
	if r.Score != nil {
		rarity := skill.RarityOf(*r.Score, &f.Distribution)
		view.AtLeast, view.AtMost = &rarity.AtLeast, &rarity.AtMost
		view.Rarity = coach.Rarity(*r.Score, f)
	}
	return view, nil
}

// chartPosition has no dice unless a roll waits for a move.
func (a *API) chartPosition(ctx context.Context, r chartRequest) (engine.Position, error) {
	if r.Record == "" {
		card, err := r.card()
		return engine.Position{Card: card}, err
	}
	game, err := a.read(ctx, gameRequest{Record: r.Record})
	if err != nil {
		return engine.Position{}, err
	}
	p, rolled := game.Position()
	switch {
	case r.Score != nil:
		return engine.Position{Card: game.Setup().Card}, nil
	case !rolled:
		return engine.Position{Card: p.Card}, nil
	}
	return p, nil
}

// forecast is exact if few boxes are open. Otherwise it simulates enough games that the bars look the same.
func (a *API) forecast(ctx context.Context, p engine.Position) (*forecast.Forecast, error) {
	timetable := a.cache.Timetable(p.Card.Rules(), 1)
	if p.Card.State().Filled.Len()+1 < timetable.Points {
		return nil, &play.Delay{Turn: timetable.Points}
	}
	policy, err := a.cache.Optimal(ctx, p.Card)
	if err != nil {
		return nil, err
	}
	effort := forecast.Effort{ExactBoxes: 9, Games: 100_000}
	if p.Roll > 0 { // Dice lead to many cards, and change with every roll.
		effort = forecast.Effort{ExactBoxes: 7, Games: 20_000}
	}
	if a.light {
		effort.ExactBoxes -= 2
		effort.Games /= 4
	}
	o := a.chartOptions
	if timetable.IsLarge() {
		effort = forecast.Effort{ExactBoxes: 3, Games: effort.Games / 10}
		o.MaxMemory += a.options.MaxMemory // The limit must also cover the policy's table, which the cache already holds.
	}
	return forecast.New(ctx, policy, p, effort, o)
}
