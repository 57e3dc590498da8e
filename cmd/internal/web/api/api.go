// Package api answers the page's questions, from JSON to JSON, and knows nothing of how they arrive.
// It keeps no games: each request carries its record, and the engine replays it, so the page holds no rules.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/forecast"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
)

// chartMemory is enough for any chart that is exact.
const chartMemory = 192 << 20

// API has the solutions and charts that requests share. It is safe for concurrent use.
type API struct {
	usual   engine.Rules
	options solver.Options // of the cache
	cache   *solver.Cache
	// light is whether this runs in the browser, perhaps on a phone. Heavy work then gives way to lighter answers.
	light bool
	// ahead has the solve that the latest game against others is about to need.
	ahead chan func(context.Context)

	chartOptions solver.Options
	charts       memo[forecast.Forecast]
	rankings     memo[[2]string]
	scales       memo[[]skill.Level]
}

// New returns an API that offers these rules first. Its tables stay within o.MaxMemory, which must be set.
// o.Progress is told of the solves for advice and reviews.
func New(usual engine.Rules, o solver.Options) *API {
	chartOptions := o
	chartOptions.Progress = nil
	chartOptions.MaxMemory = min(o.MaxMemory/3, chartMemory)
	o.MaxMemory -= chartOptions.MaxMemory
	cache := solver.NewCache(o)
	o.Progress = nil
	return &API{usual: usual, options: o, cache: cache, light: runtime.GOARCH == "wasm", ahead: make(chan func(context.Context), 1), chartOptions: chartOptions}
}

// mostOpenWhenLight is the most open boxes with which the coach and the Expert play to win in the browser.
// The table for ten takes about an eighth of the time of that for thirteen.
const mostOpenWhenLight = 10

// winFrom returns the first turn in which the coach and the Expert play to win.
func (a *API) winFrom(rules engine.Rules) int {
	if a.light {
		return max(1, rules.Boxes().Len()-mostOpenWhenLight+1)
	}
	return 1
}

// SolveAhead works out chances of winning before they are asked for, until the context ends: those of the usual
// rules, and then those of the games that are played. Unlike a request's solve, this one outlives a quick move.
func (a *API) SolveAhead(ctx context.Context) {
	if a.winFrom(a.usual) == 1 {
		empty := engine.NewCard(a.usual)
		_, _ = a.cache.Solve(ctx, empty, solver.Win(empty)) // the first request would report any error
	}
	for {
		select {
		case solve := <-a.ahead:
			solve(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// expect hands a game's turn to [API.SolveAhead], unless another is waiting there.
func (a *API) expect(t *play.Game) {
	if p, _ := t.Position(); t.Over() || t.Goal() == (solver.Goal{}) || a.cache.Has(p.Card, t.Goal()) {
		return
	}
	select {
	case a.ahead <- t.SolveAhead():
	default:
	}
}

// WarmUp solves some rules, so that their first move is as quick as the others.
func (a *API) WarmUp(ctx context.Context, rules engine.Rules) {
	opening := engine.Position{Card: engine.NewCard(rules), Dice: rules.Cup().Yahtzee(1), Roll: 1}
	_, _ = a.forPoints(ctx, opening) // the first request would report any error
	_, _ = a.strategyOf(ctx, rules, 0)
}

// A Route reads a request in JSON, and returns the value to answer with.
type Route func(ctx context.Context, request io.Reader) (any, error)

// ErrMalformed is in the error for a request that cannot be read at all.
var ErrMalformed = errors.New("the request is not the JSON that the page sends")

// Routes returns the routes by name.
func (a *API) Routes() map[string]Route {
	return map[string]Route{
		"rules":     route(a.rules),
		"game":      route(a.game),
		"coach":     route(a.coach),
		"companion": route(a.companion),
		"chances":   route(a.chances),
		"review":    route(a.review),
		"odds":      route(a.odds),
		"verdict":   route(a.verdict),
		"grade":     route(a.grade),
		"learners":  route(a.learners),
		"skill":     route(a.skill),
		"practice":  route(a.practice),
	}
}

func route[Request, Response any](answer func(context.Context, Request) (Response, error)) Route {
	return func(ctx context.Context, text io.Reader) (any, error) {
		var request Request
		if err := json.NewDecoder(text).Decode(&request); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
		}
		return answer(ctx, request)
	}
}

// each converts the items of a list. Its result is never nil, so that no items are [] in JSON.
func each[From, To any](items []From, convert func(From) To) []To {
	list := make([]To, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}
