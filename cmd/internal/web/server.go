// Package web serves the game's page, and carries its questions to the api package over HTTP.
package web

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/yahtzee/yahtzee/cmd/internal/web/api"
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
	mostMemory  = 1 << 30         // a game that needs more gets its advice from a later turn
	otherMemory = 64 << 20        // for requests, garbage and the program itself
	codeMemory  = 24 << 20        // the part of that which the collector does not see
)

type server struct {
	Options
	api *api.API
	// gates limit each kind of work separately, so that slow work never takes a move's place.
	gates map[work]gate
	bulky gate
}

// Serve answers requests until the context ends. It has the garbage collector keep to the memory limit.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	s := newServer(o)
	debug.SetMemoryLimit(s.Solver.MaxMemory - min(s.Solver.MaxMemory/4, codeMemory))
	go func() {
		s.api.ExpectUsual(ctx)
		s.api.SolveAhead(ctx)
	}()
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
	// Slow work leaves a core free for moves.
	o.Solver.Workers = cmp.Or(o.Solver.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	o.Solver.MaxMemory = min(cmp.Or(o.Solver.MaxMemory, mostMemory), mostMemory)
	tables := o.Solver
	tables.MaxMemory -= min(tables.MaxMemory*2/5, otherMemory)
	s := &server{Options: o, api: api.New(o.Rules, tables), gates: map[work]gate{}, bulky: make(gate, mostBulky)}
	for name := range s.api.Routes() {
		for kind := range numKinds {
			s.gates[work{name, kind}] = make(gate, mostOfAKind)
		}
	}
	return s
}

func (s *server) handler() http.Handler {
	page, _ := fs.Sub(files, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	for name, route := range s.api.Routes() {
		mux.Handle("POST /api/"+name, s.endpoint(name, route))
	}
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

// checkCaller keeps other web sites out. The Host header gives away a site that has pointed its own name at
// this computer (DNS rebinding). The browser's own headers give away a request from another site's page.
func (s *server) checkCaller(r *http.Request) error {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	host = strings.ToLower(host)
	if net.ParseIP(host) == nil && !s.isOwnName(host) {
		return fmt.Errorf("this server does not answer to the name %q: use the address that it printed", host)
	}
	if err := new(http.CrossOriginProtection).Check(r); err != nil {
		return fmt.Errorf("requests from other sites are refused: %w", err)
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
