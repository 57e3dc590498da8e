package api

import (
	"context"
	"errors"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/estimate"
	"github.com/yahtzee/yahtzee/sims/skill"
)

type skillRequest struct {
	Rules string
	// Errors are those of each whole game, the earliest first.
	Errors []float64
	// Scale asks for the scale too, which is slow the first time.
	Scale bool
}

type skillView struct {
	Errors *estimate.Estimate `json:"errors"`
	Trend  *estimate.Estimate `json:"trend"`
	// Telling is whether the margins rest on enough games to be drawn.
	Telling   bool        `json:"telling"`
	Scale     []levelView `json:"scale"`
	Sentences []string    `json:"sentences"`
}

type levelView struct {
	Strategy string  `json:"strategy"`
	Title    string  `json:"title"`
	Errors   float64 `json:"errors"`
}

func checkErrors(losses []float64) error {
	const mostErrors = 1e6 // more than any game can lose
	if slices.ContainsFunc(losses, func(lost float64) bool { return lost < 0 || lost > mostErrors }) {
		return errors.New("the errors of a game are the points that it lost, from 0 to a million")
	}
	return nil
}

func (a *API) skill(ctx context.Context, r skillRequest) (*skillView, error) {
	rules, err := engine.ParseRules(r.Rules)
	if err != nil {
		return nil, err
	}
	if err := checkErrors(r.Errors); err != nil {
		return nil, err
	}
	var scale []skill.Level
	var titles map[string]string
	if r.Scale {
		if scale, titles, err = a.scale(ctx, rules); err != nil {
			return nil, err
		}
	}
	shown := skill.New(r.Errors)
	return &skillView{
		Errors: shown.Errors, Trend: shown.Trend, Telling: shown.Telling(),
		Scale:     each(scale, func(l skill.Level) levelView { return levelView{l.Strategy, titles[l.Strategy], l.Errors.Value} }),
		Sentences: coach.Skill(shown, rules, scale, func(strategy string) string { return titles[strategy] }),
	}, nil
}

// scale also returns what the page calls each strategy, as an opponent.
func (a *API) scale(ctx context.Context, rules engine.Rules) ([]skill.Level, map[string]string, error) {
	scale, err := a.scales.get(ctx, rules.String(), func() (*[]skill.Level, error) {
		scale, err := skill.NewScale(ctx, a.cache, rules, a.chartOptions)
		return &scale, err
	})
	if err != nil {
		return nil, nil, err
	}
	titles := map[string]string{}
	for level, opponent := range opponents {
		strategy, err := a.strategyOf(ctx, rules, level)
		if err != nil {
			return nil, nil, err
		}
		titles[strategy] = words.Capital(opponent.Level)
	}
	return *scale, titles, nil
}
