// Command solver is the api package as WebAssembly, for worker.js to run in place of a server. It answers
// for yahtzee.js too.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"
	"syscall/js"
	"time"

	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/cmd/internal/web/api"
	"github.com/yahtzee/yahtzee/cmd/internal/web/site/timeshare"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// WebAssembly never gives memory back, and a phone closes a tab that takes too much.
const (
	// Two thirds are for solutions, which is enough for the chances of winning under every built-in game
	// with five dice.
	tableMemory = 216 << 20
	// The heap is mostly tables without pointers, so it costs little to collect early.
	garbagePercent = 20
	// Collecting early from the start would slow the first advice.
	garbageDelay = 2 * time.Second
)

// forScripts is the route of yahtzee.js, whose users ask for large tables on purpose.
const (
	forScripts   = "batch"
	scriptMemory = 1 << 30
)

// slice is about the longest that a move waits for other work.
const slice = 5 * time.Millisecond

// The ranks of work, the most urgent first.
const (
	forMove = iota
	forAdvice
	forRest
)

func rankOf(route string) int {
	switch route {
	case "game", "rules", "practice", "progress":
		return forMove
	case "coach", "odds", "verdict":
		return forAdvice
	}
	return forRest
}

type worker struct {
	host   js.Value // has later, answer and refuse
	thread *timeshare.Thread
	api    *api.API
	routes map[string]api.Route
	stops  map[int]context.CancelFunc // by the number of the question
}

// aheadID is the number of the work that solves ahead. Questions are numbered from 1.
const aheadID = 0

func main() {
	w := &worker{host: js.Global().Get("yahtzeeHost"), stops: map[int]context.CancelFunc{}}
	w.api = api.New(engine.Rules{}, solver.Options{Workers: 1, MaxMemory: tableMemory})
	w.routes = w.api.Routes()
	w.routes[forScripts] = batchRoute()
	w.thread = timeshare.New(slice, func() { w.host.Call("later") })
	w.offer("resume", func([]js.Value) { w.thread.Resume() })
	w.offer("ask", func(args []js.Value) { w.ask(args[0].Int(), args[1].String(), args[2].String()) })
	w.offer("drop", func(args []js.Value) { w.drop(args[0].Int()) })
	w.api.SolveAhead(w.start(aheadID, forAdvice)) // which never returns
}

var collectEarly = sync.OnceFunc(func() {
	time.AfterFunc(garbageDelay, func() { debug.SetGCPercent(garbagePercent) })
})

// batchRoute answers a line as advise --batch does.
func batchRoute() api.Route {
	answerer := query.Answerer{Cache: solver.NewCache(solver.Options{Workers: 1, MaxMemory: scriptMemory})}
	return func(ctx context.Context, request io.Reader) (any, error) {
		line, err := io.ReadAll(request)
		if err != nil {
			return nil, err
		}
		return answerer.Answer(ctx, line)
	}
}

// offer gives the host a function to call.
func (w *worker) offer(name string, f func(args []js.Value)) {
	w.host.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	}))
}

// start returns the context of a piece of work, which lasts until that is dropped.
func (w *worker) start(id, rank int) context.Context {
	ctx, stop := context.WithCancel(context.Background())
	w.stops[id] = stop
	return parallel.WithPause(ctx, func() { w.thread.Pause(rank) })
}

func (w *worker) ask(id int, route, request string) {
	if route != forScripts { // The timer would keep node from ending.
		collectEarly()
	}
	ctx := w.start(id, rankOf(route))
	w.thread.Begin()
	go func() {
		defer w.drop(id)
		answer, err := w.answer(ctx, route, request)
		if err != nil {
			w.host.Call("refuse", id, err.Error())
			return
		}
		w.host.Call("answer", id, answer)
	}()
}

func (w *worker) drop(id int) {
	if stop, ok := w.stops[id]; ok {
		stop()
		delete(w.stops, id)
	}
}

func (w *worker) answer(ctx context.Context, name, request string) (string, error) {
	route, ok := w.routes[name]
	if !ok {
		return "", fmt.Errorf("no route is called %q", name)
	}
	response, err := route(ctx, strings.NewReader(request))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = json.NewEncoder(&text).Encode(response)
	return text.String(), err
}
