package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shared spares each test its own solves.
var shared = newServer(Options{})

func post(ctx context.Context, route, body string, change func(*http.Request)) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1:8080/api/"+route, strings.NewReader(body))
	if change != nil {
		change(request)
	}
	response := httptest.NewRecorder()
	shared.handler().ServeHTTP(response, request)
	return response
}

func TestGuards(t *testing.T) {
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	for _, c := range []struct {
		body   string
		change func(*http.Request)
		status int
		text   string
	}{
		{`{}`, header("Origin", "http://127.0.0.1:8080"), 200, `"record"`},
		{`{}`, host("localhost:8080"), 200, `"record"`},
		{`{}`, host("[::1]:8080"), 200, `"record"`},
		{`{}`, host("rebound.example:8080"), 403, "does not answer to the name"},
		{`{}`, header("Origin", "http://other.example"), 403, "are refused"},
		{`{}`, header("Origin", "http://127.0.0.1:9"), 403, "are refused"},
		{`{}`, header("Origin", "null"), 403, "are refused"},
		{`{"record":"` + strings.Repeat("#", engine.MaxText) + `"}`, nil, 413, "1 MiB"},
		{`[`, nil, 400, "not the JSON"},
		{`{"record":"11346 hold 55"}`, nil, 422, "line 1"},
		{`{"record":"player: B=bot:touch x"}`, nil, 422, "never starts"},
		{`{"record":"player: B=bot","action":"computer"}`, nil, 422, "never starts"},
		{`{"record":"66666 score y\n44444","action":"score","move":"score chance"}`, nil, 422, "must go in Fours"},
		{`{"new":{"players":[{"name":"a:b"}]}}`, nil, 422, "would break"},
		{`{"action":"undo"}`, nil, 422, "no move to undo"},
	} {
		response := post(t.Context(), "game", c.body, c.change)
		if response.Code != c.status || !strings.Contains(response.Body.String(), c.text) {
			t.Errorf("%.60s: got %d %.200s, want %d with %q", c.body, response.Code, response.Body, c.status, c.text)
		}
		if !strings.Contains(response.Header().Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%.60s: no content security policy", c.body)
		}
	}
}

func TestSlowWorkStopsWhenThePageMovesOn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const card = "ones=1"
	if response := post(ctx, "chances", `{"card":"`+card+`"}`, nil); response.Code != http.StatusServiceUnavailable {
		t.Errorf("got status %d", response.Code)
	}
	if shared.charts.find(must(engine.ParseCard(engine.Rules{}, card))) != nil {
		t.Error("the chart was worked out after all")
	}
}

// playGame follows the coach through a solo game, and returns its record.
func playGame(ctx context.Context, seed int) (string, error) {
	request := gameRequest{Record: fmt.Sprint("seed: ", seed), Action: "roll", Coach: true}
	for {
		response := post(ctx, "game", string(must(json.Marshal(request))), nil)
		var view gameView
		if err := json.Unmarshal(response.Body.Bytes(), &view); err != nil || response.Code != http.StatusOK {
			return "", fmt.Errorf("status %d: %s", response.Code, response.Body)
		}
		if view.Outcome != "" {
			return view.Record, nil
		}
		request.Record, request.Action = view.Record, "roll"
		if view.Advice != nil {
			if request.Move = view.Advice.Options[0].Move; view.Advice.Options[0].Box != "" {
				request.Action = "score"
			}
		}
	}
}

func TestFiftyPlayersAtOnce(t *testing.T) {
	var players sync.WaitGroup
	for seed := range 50 {
		players.Go(func() {
			record, err := playGame(t.Context(), seed)
			if err != nil {
				t.Error(err)
				return
			}
			reviews, err := shared.review(t.Context(), gameRequest{Record: record})
			if err != nil || reviews[0].Errors != 0 || len(reviews[0].Decisions) < 13 {
				t.Errorf("the coach's own game has the review %v, %v", reviews, err)
			}
		})
	}
	players.Wait()
}

func BenchmarkGameWithCoach(b *testing.B) {
	shared.warmUp(b.Context())
	for b.Loop() {
		must(playGame(b.Context(), 1))
	}
}
