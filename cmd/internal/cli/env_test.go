package cli

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/env"
	"github.com/yahtzee/yahtzee/solver"
)

// Any line gets an answer in JSON or an error, and one with an error leaves the game as it was.
func FuzzEnv(f *testing.F) {
	for _, line := range []string{`{"game":7,"move":"hold 22"}`, `{"game":"7","seed":1e3}`, `{"game":7,"quit":true}`, `{"game":7,"mvoe":1}`, `null`, ``} {
		f.Add([]byte(line))
	}
	card, err := engine.ParseCard(engine.Rules{}, strings.TrimPrefix(lateCard, "--card "))
	check(f, err)
	games, err := env.New(f.Context(), card, solver.Options{})
	check(f, err)
	send := func(line string) []byte {
		step, _ := followOrder(games, engine.Rules{}, 1, []byte(line))
		return step.AppendJSON(nil)
	}
	const start, move = `{"game":7}`, `{"game":7,"move":"hold none"}`
	send(start)
	send(move)
	want := send(move)
	f.Fuzz(func(t *testing.T, line []byte) {
		send(start)
		send(move)
		step, err := followOrder(games, engine.Rules{}, 1, line)
		if err == nil && !json.Valid(step.AppendJSON(nil)) {
			t.Errorf("%q is answered with %s", line, step.AppendJSON(nil))
		}
		if got := send(move); err != nil && !bytes.Equal(got, want) {
			t.Errorf("%q was refused, but then the game is %s", line, got)
		}
	})
}
