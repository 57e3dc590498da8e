package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/cmd/internal/web/api"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// The work in flight is bounded, since each request holds several copies of its record.
const (
	mostOfAKind = 128
	// A request is bulky from this size on. The record of a whole game of eight has about 10 KB.
	bulkySize = 24 << 10
	mostBulky = 1
)

var errBusy = errors.New("the server is too busy just now: try again in a moment")

// A gate admits as many requests at once as its capacity.
type gate chan struct{}

func (g gate) enter() bool {
	select {
	case g <- struct{}{}:
		return true
	default:
		return false
	}
}

func (g gate) leave() { <-g }

// A work is a route and a kind of request to it. Each has a gate of its own.
type work struct {
	route string
	kind  kind
}

// A kind tells apart the requests to the game's route, which carries quick moves and slow work alike.
type kind int

const (
	usual      kind = iota
	computers       // A computer's move may wait for a long solve.
	withSolver      // A new game, advice or a guessed hold may have to solve new rules first.
	numKinds
)

// workOf classifies a request by its first bytes. A longer or malformed request is of the usual kind.
func workOf(route string, start []byte) work {
	var r struct {
		Action, Move string
		Coach        bool
		New          *struct{}
	}
	if route == "game" {
		_ = json.NewDecoder(bytes.NewReader(start)).Decode(&r)
	}
	switch {
	case r.Action == "computer":
		return work{route, computers}
	case r.Coach || r.New != nil || r.Action == "dice" && r.Move == "":
		return work{route, withSolver}
	}
	return work{route, usual}
}

// endpoint makes a handler of a route. What the gates do not admit is refused at once.
func (s *server) endpoint(name string, route api.Route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := http.MaxBytesReader(w, r.Body, typed.MaxFile)
		start, err := io.ReadAll(io.LimitReader(body, bulkySize))
		if err != nil {
			refuse(w, http.StatusBadRequest, err)
			return
		}
		own := s.gates[workOf(name, start)]
		if !own.enter() {
			turnAway(w, body)
			return
		}
		defer own.leave()
		if len(start) == bulkySize {
			if !s.bulky.enter() {
				turnAway(w, body)
				return
			}
			defer s.bulky.leave()
		}
		answer(r.Context(), w, route, io.MultiReader(bytes.NewReader(start), body))
	})
}

func turnAway(w http.ResponseWriter, body io.Reader) {
	// A client that is still sending would see a broken connection, and not the answer.
	_, _ = io.Copy(io.Discard, body)
	w.Header().Set("Retry-After", "1")
	refuse(w, http.StatusServiceUnavailable, errBusy)
}

func answer(ctx context.Context, w http.ResponseWriter, route api.Route, request io.Reader) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	response, err := route(ctx, request)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, errors.New("the request is larger than the limit of 1 MiB"))
	case errors.Is(err, api.ErrMalformed):
		refuse(w, http.StatusBadRequest, err)
	case ctx.Err() != nil:
		refuse(w, http.StatusServiceUnavailable, errors.New("the server is too busy to work this out in time"))
	case err != nil:
		refuse(w, http.StatusUnprocessableEntity, err)
	default:
		respond(w, http.StatusOK, response)
	}
}

func refuse(w http.ResponseWriter, status int, err error) {
	respond(w, status, map[string]string{"error": err.Error()})
}

func respond(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = report.JSON(w, value) // it fails only if the page has moved on
}
