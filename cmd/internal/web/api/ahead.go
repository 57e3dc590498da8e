package api

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/solver"
)

// A lookahead has the solving that goes on between requests. Unlike a request's own, it outlives a quick move.
type lookahead struct {
	next chan func(context.Context) // holds one piece of work

	mu    sync.Mutex
	rules engine.Rules       // of the latest work
	stop  context.CancelFunc // ends the work under way
}

// offer has some work done next. Work under other rules gives way at once.
func (l *lookahead) offer(rules engine.Rules, work func(context.Context)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if rules != l.rules {
		l.rules = rules
		l.stop()
	}
	select {
	case <-l.next:
	default:
	}
	l.next <- work
}

// SolveAhead solves what the games that are played will need, until the context ends.
func (a *API) SolveAhead(ctx context.Context) {
	for {
		running, stop := context.WithCancel(ctx)
		select {
		case work := <-a.ahead.next:
			a.ahead.mu.Lock()
			a.ahead.stop = stop
			a.ahead.mu.Unlock()
			work(running)
			stop()
		case <-ctx.Done():
			stop()
			return
		}
	}
}

// ExpectUsual has [API.SolveAhead] prepare for a game of two under the usual rules.
func (a *API) ExpectUsual(ctx context.Context) {
	request := gameRequest{Record: "rules: " + a.usual.String() + "\nplayer: Red\nplayer: Blue"}
	if t, err := a.open(ctx, request); err == nil { // the first request would report any error
		a.expect(t)
	}
}

// expect hands [API.SolveAhead] the tables that this round of a game lacks.
func (a *API) expect(t *play.Game) {
	if t.Over() || t.CheckAdvice() != nil {
		return
	}
	p, _ := t.Position()
	isUnsolved := func(card engine.Card) bool { return !card.State().Done() && !a.cache.Has(card, solver.Goal{}) }
	lacksPoints := t.Timetable().IsLarge() && slices.ContainsFunc(t.Cards(), isUnsolved)
	if !lacksPoints && a.cache.Has(p.Card, t.Goal()) {
		return
	}
	rules, solveRound := p.Card.Rules(), t.SolveAhead()
	// Whoever needs one of these will report any error.
	a.ahead.offer(rules, func(ctx context.Context) {
		_, _ = a.cache.Solve(ctx, p.Card, solver.Goal{})
		solveRound(ctx)
		_, _ = a.forPoints(ctx, engine.Position{Card: p.Card, Dice: rules.Cup().Yahtzee(1), Roll: 1}) // whose reasons take a second solve
		_, _ = a.strategyOf(ctx, rules, 0)
	})
}

type progressView struct {
	// Done is the share of the latest solve that is done. It stands still while nothing is being solved.
	Done float64 `json:"done"`
}

func (a *API) progress(context.Context, struct{}) (progressView, error) {
	return progressView{math.Float64frombits(a.done.Load())}, nil
}
