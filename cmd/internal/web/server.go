// Package web serves the game's page. The server keeps no games: each request carries its record, and
// the engine replays it, so the page holds no rules.
package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

//go:embed page
var files embed.FS

// Options set up the server.
type Options struct {
	// Host is the name that the server was told to listen on, if any.
	Host string
	// Rules are the first choice for a new game.
	Rules  engine.Rules
	Solver solver.Options
}

const (
	requestTime = 2 * time.Minute // the longest that a request may take, queueing included
	cacheMemory = 1 << 30
)

type server struct {
	Options
	cache  *solver.Cache
	charts *charts
}

// Serve answers requests until the context ends.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	s := newServer(o)
	go s.warmUp(ctx)
	srv := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      requestTime + 10*time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    1 << 16,
	}
	defer context.AfterFunc(ctx, func() { _ = srv.Close() })()
	if err := srv.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func newServer(o Options) *server {
	// Slow work leaves a core free for moves, and no game on the page needs much memory.
	o.Solver.Workers = cmp.Or(o.Solver.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	o.Solver.MaxMemory = min(cmp.Or(o.Solver.MaxMemory, cacheMemory), cacheMemory)
	return &server{o, solver.NewCache(o.Solver), newCharts(o.Solver)}
}

// warmUp solves the usual rules, so that the first move is as quick as the others.
func (s *server) warmUp(ctx context.Context) {
	_, _ = s.cache.Solve(ctx, engine.NewCard(s.Rules), solver.Goal{}) // the first request would report any error
}

func (s *server) handler() http.Handler {
	page, _ := fs.Sub(files, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("POST /api/rules", endpoint(s.rules))
	mux.Handle("POST /api/game", endpoint(s.game))
	mux.Handle("POST /api/coach", endpoint(s.coach))
	mux.Handle("POST /api/companion", endpoint(s.companion))
	mux.Handle("POST /api/chances", endpoint(s.chances))
	mux.Handle("POST /api/review", endpoint(s.review))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-cache")
		if err := s.checkCaller(r); err != nil {
			refuse(w, http.StatusForbidden, err)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// checkCaller keeps other sites out. One that points its own name at this computer sends that name as
// the Host, and one that posts from its own page sends its Origin.
func (s *server) checkCaller(r *http.Request) error {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	if host = strings.ToLower(host); net.ParseIP(host) == nil && !s.isOwnName(host) {
		return fmt.Errorf("this server does not answer to the name %q: use the address that it printed", host)
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return fmt.Errorf("requests from %q are refused", origin)
	}
	return nil
}

func (s *server) isOwnName(host string) bool {
	own, _ := os.Hostname()
	for _, name := range []string{"localhost", s.Host, own, own + ".local"} {
		if host != "" && strings.EqualFold(host, name) {
			return true
		}
	}
	return false
}

// endpoint makes a handler of a function from one JSON value to another.
func endpoint[Request, Response any](answer func(context.Context, Request) (Response, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, engine.MaxText)).Decode(&request); err != nil {
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				refuse(w, http.StatusRequestEntityTooLarge, errors.New("the request is larger than the limit of 1 MiB"))
			} else {
				refuse(w, http.StatusBadRequest, fmt.Errorf("the request is not the JSON that the page sends: %w", err))
			}
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTime)
		defer cancel()
		switch response, err := answer(ctx, request); {
		case ctx.Err() != nil:
			refuse(w, http.StatusServiceUnavailable, errors.New("the server is too busy to work this out in time"))
		case err != nil:
			refuse(w, http.StatusUnprocessableEntity, err)
		default:
			respond(w, http.StatusOK, response)
		}
	})
}

func refuse(w http.ResponseWriter, status int, err error) {
	respond(w, status, map[string]string{"error": err.Error()})
}

func respond(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = report.JSON(w, value) // it fails only if the page has moved on
}
