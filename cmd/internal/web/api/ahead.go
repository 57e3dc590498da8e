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

// A lookahead is the solving that goes on between requests. A request's own solve would stop with the next move.
type lookahead struct {
	next chan func(context.Context) // holds one piece of work

	mu    sync.Mutex
	rules engine.Rules       // of the latest work
	stop  context.CancelFunc // ends the work under way
}

// offer replaces the work that waits to be done. If the work under way is for other rules, it is stopped.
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
	if g, err := a.open(ctx, request); err == nil { // the first request would report any error
		a.expect(g)
	}
}

// expect hands [API.SolveAhead] the tables that this round of a game lacks.
func (a *API) expect(g *play.Game) {
	if g.Over() || g.CheckAdvice() != nil {
		return
	}
	p, _ := g.Position()
	isUnsolved := func(card engine.Card) bool { return !card.State().Done() && !a.cache.Has(card, solver.Goal{}) }
	lacksPoints := g.Timetable().IsLarge() && slices.ContainsFunc(g.Cards(), isUnsolved)
	if !lacksPoints && a.cache.Has(p.Card, g.Goal()) {
		return
	}
	rules, solveRound := p.Card.Rules(), g.SolveAhead()
	// Whoever needs one of these will report any error.
	a.ahead.offer(rules, func(ctx context.Context) {
		_, _ = a.cache.Solve(ctx, p.Card, solver.Goal{})
		solveRound(ctx)
		_, _ = a.forPoints(ctx, engine.Position{Card: p.Card, Dice: rules.Cup().Yahtzee(1), Roll: 1}) // The reasons need a second table.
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
