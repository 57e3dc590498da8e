package env

import (
	"math"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, rulesText, cardText string) *Env {
	t.Helper()
	rules, err := engine.ParseRules(rulesText)
	check(t, err)
	card, err := engine.ParseCard(rules, cardText)
	check(t, err)
	e, err := New(t.Context(), card, solver.Options{})
	check(t, err)
	return e
}

func TestGamesAreThoseOfASimulation(t *testing.T) {
	for rules, card := range map[string]string{
		"official": "empty", "yatzy": "1=3,2=6,pair=12", "kniffel,rolls=4": "yahtzee=50,6=24", "yacht,rolls=1": "empty",
	} {
		e := open(t, rules, card)
		optimal, err := solver.Optimal(t.Context(), e.card, solver.Goal{}, solver.Options{})
		check(t, err)
		strategies := []sims.Strategy{optimal, sims.Random(1)}
		run := sims.Config{Card: e.card, Games: 50, FirstGame: 1e17, Seed: 3}
		run.EachCompared = func(games []sims.Game) error {
			for i, want := range games {
				card, score, loss := drive(t, e, strategies[i], want.Number, run.Seed)
				if card != want.Card || score != want.Score || math.Abs(loss-want.Loss) > 1e-9 {
					t.Errorf("%s: got %s, %d, %v; want %s, %d, %v", rules, card, score, loss, want.Card, want.Score, want.Loss)
				}
			}
			return nil
		}
		_, err = sims.Compare(t.Context(), run, strategies...)
		check(t, err)
		if len(e.games) > 0 {
			t.Errorf("%s: %d finished games are kept", rules, len(e.games))
		}
	}
}

func drive(t *testing.T, e *Env, s sims.Strategy, game, seed uint64) (card engine.Card, score int, loss float64) {
	t.Helper()
	step, err := e.Start(game, seed)
	check(t, err)
	score = e.card.State().Total
	for !step.over() {
		m, err := s.Move(step.Position, game)
		check(t, err)
		step, err = e.Move(game, m)
		check(t, err)
		score += step.reward
		loss += step.loss
	}
	return step.Card, score, loss
}

func TestTheLimitCountsGamesUnderWay(t *testing.T) {
	e := open(t, "yacht", "empty")
	for game := range uint64(maxGames) {
		_, err := e.Start(game, 1)
		check(t, err)
	}
	if _, err := e.Start(maxGames, 1); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("one game more gives %v", err)
	}
	_, err := e.Start(7, 1)
	check(t, err)
	_, err = e.Quit(7)
	check(t, err)
	_, err = e.Start(maxGames, 1)
	check(t, err)
}
