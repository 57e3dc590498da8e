package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// An opponentView is a strength of the computer. A new game takes its level in place of a strategy.
type opponentView struct {
	Level string `json:"level"`
	Title string `json:"title"`

	strategy string // none for those that rankSimple decides
}

var opponents = []opponentView{
	{"easy", "Easy: plays like a beginner", ""},
	{"medium", "Medium: plays a little better", ""},
	{"hard", "Hard: plays best for points", strategy.Optimal},
	{"expert", "Expert: plays to win", strategy.Win},
}

// opponents says so where the Expert has less time to think.
func (a *API) opponents() []opponentView {
	views := slices.Clone(opponents)
	if a.light {
		views[len(views)-1].Title = "Expert: plays to win near the end"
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
		p.Strategy = opponents[level].strategy
	}
	if p.Strategy == "" {
		ranked, err := a.rankSimple(ctx, rules)
		if err != nil {
			return nil, err
		}
		p.Strategy = ranked[level]
	}
	spec, err := strategy.Parse(p.Strategy)
	if err != nil {
		return nil, err
	}
	spec.Label = name
	return play.Seat(players, spec), nil
}

// rankingGames tell two strategies apart if their means differ by two points or so.
const rankingGames = 2000

// rankSimple returns the two simple strategies, the weaker first. That depends on the rules, so they play some games.
func (a *API) rankSimple(ctx context.Context, rules engine.Rules) (*[2]string, error) {
	return a.rankings.get(ctx, rules.String(), func() (*[2]string, error) {
		config := sims.Config{Card: engine.NewCard(rules), Games: rankingGames, Workers: a.options.Workers}
		greedy, err := sims.Simulate(ctx, config, solver.Greedy())
		if err != nil {
			return nil, err
		}
		tips, err := sims.Simulate(ctx, config, sims.Tips())
		if err != nil {
			return nil, err
		}
		if greedy.Mean <= tips.Mean {
			return &[2]string{strategy.Greedy, strategy.Tips}, nil
		}
		return &[2]string{strategy.Tips, strategy.Greedy}, nil
	})
}
