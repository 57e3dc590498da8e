// Package api answers the page's questions, from JSON to JSON, and knows nothing of how they arrive.
// It keeps no games: each request carries its record, and the engine replays it, so the page holds no rules.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/forecast"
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
	ahead lookahead
	// done is the progress of the latest solve for advice or a review, as the bits of a float64.
	done atomic.Uint64

	chartOptions solver.Options
	charts       memo[forecast.Forecast]
	rankings     memo[[2]string]
	scales       memo[[]skill.Level]
}

// New returns an API that offers these rules first. Its tables stay within o.MaxMemory, which must be set.
func New(usual engine.Rules, o solver.Options) *API {
	a := &API{usual: usual, options: o, chartOptions: o, light: runtime.GOARCH == "wasm"}
	a.ahead = lookahead{next: make(chan func(context.Context), 1), stop: func() {}}
	a.chartOptions.MaxMemory = min(o.MaxMemory/3, chartMemory)
	a.options.MaxMemory -= a.chartOptions.MaxMemory
	a.options.Progress = func(done float64) { a.done.Store(math.Float64bits(done)) }
	a.cache = solver.NewCache(a.options)
	return a
}

// mostOpenWhenLight is the most open boxes with which the coach and the Expert play to win in the browser.
// The table for ten takes about an eighth of the time of that for thirteen.
const mostOpenWhenLight = 10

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
		"progress":  route(a.progress),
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
