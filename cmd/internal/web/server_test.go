package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/yahtzee/yahtzee/engine/typed"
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
	behindProxy := func(r *http.Request) {
		r.Header.Set("Origin", "https://dice.example")
		r.Header.Set("Sec-Fetch-Site", "same-origin")
	}
	for _, c := range []struct {
		body   string
		change func(*http.Request)
		status int
		text   string
	}{
		{`{}`, header("Origin", "http://127.0.0.1:8080"), 200, `"record"`},
		{`{}`, header("Origin", "https://127.0.0.1:8080"), 200, `"record"`},
		{`{}`, behindProxy, 200, `"record"`},
		{`{}`, header("Sec-Fetch-Site", "cross-site"), 403, "are refused"},
		{`{}`, header("Sec-Fetch-Site", "same-site"), 403, "are refused"},
		{`{}`, host("localhost:8080"), 200, `"record"`},
		{`{}`, host("[::1]:8080"), 200, `"record"`},
		{`{}`, host("rebound.example:8080"), 403, "does not answer to the name"},
		{`{}`, header("Origin", "http://other.example"), 403, "are refused"},
		{`{}`, header("Origin", "http://127.0.0.1:9"), 403, "are refused"},
		{`{}`, header("Origin", "null"), 403, "are refused"},
		{`{"record":"` + strings.Repeat("#", typed.MaxFile) + `"}`, nil, 413, "1 MiB"},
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

func TestExcessIsRefusedAndMovesGoOn(t *testing.T) {
	bulky := `{"record":"` + strings.Repeat(`#\n`, 349_000) + `"}`
	status := func(route, body string) int { return post(t.Context(), route, body, nil).Code }
	gates := []gate{shared.bulky, shared.gates[work{"chances", usual}]}
	for _, g := range gates {
		for range cap(g) {
			g <- struct{}{}
		}
	}
	got := []int{status("game", bulky), status("chances", `{}`), status("game", `{"action":"roll","coach":true}`)}
	for _, g := range gates {
		for range cap(g) {
			g.leave()
		}
	}
	got = append(got, status("game", bulky))
	if !slices.Equal(got, []int{503, 503, 200, 200}) {
		t.Errorf("a bulky record, a chart, a move, and the bulky record once there is room get %v", got)
	}
}

func TestSlowWorkLeavesRoomForMoves(t *testing.T) {
	const requests = 140
	for slow, move := range map[string]string{
		`{"action":"computer"}`: `{"action":"roll","coach":true}`, `{"coach":true}`: `{"action":"roll"}`, `{"new":{}}`: `{"action":"undo"}`,
	} {
		var settled, answered sync.WaitGroup // A request has settled once it is at work or refused.
		var refused atomic.Int64
		release := make(chan struct{})
		endpoint := shared.endpoint("game", func(_ context.Context, request io.Reader) (any, error) {
			if string(must(io.ReadAll(request))) == slow {
				settled.Done()
				<-release
			}
			return "done", nil
		})
		status := func(body string) int {
			response := httptest.NewRecorder()
			endpoint.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(body)))
			return response.Code
		}
		settled.Add(requests)
		for range requests {
			answered.Go(func() {
				if status(slow) == http.StatusServiceUnavailable {
					refused.Add(1)
					settled.Done()
				}
			})
		}
		settled.Wait()
		if got := status(move); got != http.StatusOK || refused.Load() != requests-mostOfAKind {
			t.Errorf("%d of %s are refused, and %s gets %d", refused.Load(), slow, move, got)
		}
		close(release)
		answered.Wait()
	}
}

func ask[Answer any](ctx context.Context, route string, request map[string]any) (answer Answer, err error) {
	response := post(ctx, route, string(must(json.Marshal(request))), nil)
	if response.Code != http.StatusOK {
		return answer, fmt.Errorf("status %d: %s", response.Code, response.Body)
	}
	err = json.Unmarshal(response.Body.Bytes(), &answer)
	return answer, err
}

// playGame follows the coach through a solo game, and returns its record.
func playGame(ctx context.Context, seed int) (string, error) {
	type game struct {
		Record, Outcome string
		Advice          *struct{ Options []struct{ Move, Box string } }
	}
	request := map[string]any{"record": fmt.Sprint("seed: ", seed), "action": "roll", "coach": true}
	for {
		view, err := ask[game](ctx, "game", request)
		if err != nil || view.Outcome != "" {
			return view.Record, err
		}
		request["record"] = view.Record
		request["action"] = "roll"
		if view.Advice != nil {
			best := view.Advice.Options[0]
			request["move"] = best.Move
			if best.Box != "" {
				request["action"] = "score"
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
			reviews, err := ask[[]struct {
				Errors    float64
				Decisions []any
			}](t.Context(), "review", map[string]any{"record": record})
			if err != nil || reviews[0].Errors != 0 || len(reviews[0].Decisions) < 13 {
				t.Errorf("the coach's own game has the review %v, %v", reviews, err)
			}
		})
	}
	players.Wait()
}

// The coach works out the win in a request of its own, so this must stay far below 50 ms.
func BenchmarkMoveAgainstOthersWithCoach(b *testing.B) {
	for _, boxes := range []string{"1 2 3", "1 2 3 4 5", "1 2 3 4 5 6 3k", "3k 4k fh ss ls c y"} {
		request := map[string]any{"record": twoPlayers(boxes), "action": "roll", "coach": true}
		b.Run(boxes, func(b *testing.B) {
			for b.Loop() {
				must(ask[any](b.Context(), "game", request))
			}
		})
	}
}

func BenchmarkGameWithCoach(b *testing.B) {
	must(playGame(b.Context(), 1))
	for b.Loop() {
		must(playGame(b.Context(), 1))
	}
}
