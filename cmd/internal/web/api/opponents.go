package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

// An opponentView is a strength of the computer. A new game takes its level in place of a strategy.
type opponentView struct {
	Level string `json:"level"`
	Title string `json:"title"`

	strategy string // none for the simple ones, whose order depends on the rules
}

var opponents = []opponentView{
	{"easy", "Easy: plays like a beginner", ""},
	{"medium", "Medium: plays a little better", ""},
	{"hard", "Hard: plays best for points", strategy.Optimal},
	{"expert", "Expert: plays to win", strategy.Win},
}

// opponents lists the levels. In the browser, the title of the Expert says that it plays for points at first.
func (a *API) opponents() []opponentView {
	views := slices.Clone(opponents)
	if a.light {
		views[len(views)-1].Title = "Expert: plays to win after the first turns"
	}
	return views
}

// seat adds a player to a new game.
func (a *API) seat(ctx context.Context, rules engine.Rules, players []record.Player, p record.Player) ([]record.Player, error) {
	if p.Strategy == "" {
		return append(players, p), nil
	}
	name := strings.TrimSpace(p.Name)
	level := slices.IndexFunc(opponents, func(o opponentView) bool { return o.Level == p.Strategy })
	if level >= 0 {
		name = cmp.Or(name, play.FreeName(players, words.Capital(p.Strategy)))
		var err error
		if p.Strategy, err = a.strategyOf(ctx, rules, level); err != nil {
			return nil, err
		}
	}
	spec, err := strategy.Parse(p.Strategy)
	if err != nil {
		return nil, err
	}
	spec.Label = name
	return play.Seat(players, spec), nil
}

// strategyOf returns the strategy of one of the opponents.
func (a *API) strategyOf(ctx context.Context, rules engine.Rules, level int) (string, error) {
	if strategy := opponents[level].strategy; strategy != "" {
		return strategy, nil
	}
	ranked, err := a.rankings.get(ctx, rules.String(), func() (*[2]string, error) { return skill.RankSimple(ctx, rules, a.options.Workers) })
	if err != nil {
		return "", err
	}
	return ranked[level], nil
}
