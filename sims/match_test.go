package sims_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// trueShare sums over the final scores of two or three players who ignore each other.
func trueShare(own *solver.Distribution, others ...*solver.Distribution) (share float64) {
	for score, chance := range own.PMF {
		below, level := [2]float64{1, 1}, [2]float64{}
		for i, d := range others {
			below[i] = 1 - d.AtLeast(score)
			level[i] = d.AtLeast(score) - d.AtLeast(score+1)
		}
		share += chance * (below[0]*below[1] + (level[0]*below[1]+below[0]*level[1])/2 + level[0]*level[1]/3)
	}
	return share
}

func TestAdjustedAgreesWithExactShares(t *testing.T) {
	// With two boxes to go, ties are common.
	for _, card := range []engine.Card{cardOf("", "open=1+ss,upper=61,lower=100,y=0"), cardOf("rolls=4", "open=3+6+fh+y+c,upper=36,lower=90")} {
		policies := []*solver.Policy{optimal(t, card, solver.Goal{}), solver.Greedy(), sims.Tips()}
		for players := 2; players <= 3; players++ {
			var strategies []sims.Strategy
			var exact []*solver.Distribution
			for _, policy := range policies[:players] {
				strategies = append(strategies, policy)
				exact = append(exact, must(solver.Distribute(t.Context(), card, policy, solver.Options{})))
			}
			sum := 0.0
			for i, s := range must(sims.Match(t.Context(), sims.Config{Card: card, Games: 6000, Seed: 4}, strategies...)) {
				want := trueShare(exact[i], slices.Delete(slices.Clone(exact), i, i+1)...)
				near(t, "the adjusted share", s.Adjusted, want, 4*s.AdjustedStdErr)
				near(t, "the share of wins", s.Wins, want, 4*s.WinsStdErr)
				near(t, "the mean", s.Mean, exact[i].Mean, 4*s.StdErr)
				for _, seat := range s.Seats {
					near(t, "a seat's share", seat.Adjusted, want, 4*seat.AdjustedStdErr)
				}
				if s.AdjustedStdErr > s.WinsStdErr/2 {
					t.Errorf("%d players: taking the luck out leaves %v of an error of %v", players, s.AdjustedStdErr, s.WinsStdErr)
				}
				sum += s.Adjusted
			}
			near(t, "the sum of the shares", sum, 1, 1e-9)
		}
	}
}

func TestWinBeatsPlayForPoints(t *testing.T) {
	card := cardOf("", "open=3+6+fh+ls+y+c,upper=36,lower=50")
	winner := must(solver.NewWinner(t.Context(), card, solver.Options{}))
	config := sims.Config{Card: card, Games: 3000, Seed: 1, Workers: 1}
	standings := must(sims.Match(t.Context(), config, winner, optimal(t, card, solver.Goal{})))
	if s := standings[0]; s.Adjusted < 0.51 || s.AdjustedStdErr > 0.001 || s.Seats[1].Adjusted < s.Seats[0].Adjusted || s.Mean >= standings[1].Mean+3 {
		t.Errorf("got %v ± %v, by seat %v", s.Adjusted, s.AdjustedStdErr, s.Seats)
	}
	// Asked move by move, the winner must play the same.
	config.Workers = 3
	again := must(sims.Match(t.Context(), config, struct{ sims.TableStrategy }{winner}, optimal(t, card, solver.Goal{})))
	if !reflect.DeepEqual(again, standings) {
		t.Error("the match depends on the workers, or on how the winner is asked")
	}
}

// onlooker counts the turns in which its opponents' cards are not as the seats say.
type onlooker struct {
	hasty
	player     uint64
	seen, odds *atomic.Int64
}

func (o onlooker) TableMove(p engine.Position, opponents []engine.Card, game uint64) (engine.Move, error) {
	seat := int((o.player + game) % 3)
	o.seen.Add(1)
	for i, card := range opponents {
		played := p.Card.State().Filled.Len() + (seat+1+i)/3
		if card.State().Filled.Len() != played || len(opponents) != 2 {
			o.odds.Add(1)
		}
	}
	return o.Move(p, game)
}

func TestSeatsRotateAndPlayersSeeEachOther(t *testing.T) {
	var seen, odds atomic.Int64
	config := sims.Config{Card: cardOf("", "open=6+ls+c,upper=40,lower=50,y=0"), Games: 100, FirstGame: 7}
	standings := must(sims.Match(t.Context(), config, hasty{}, onlooker{player: 1, seen: &seen, odds: &odds}, hasty{}))
	if seen.Load() != 300 || odds.Load() != 0 || standings[0].Seats[1].Games != 34 || standings[0].Seats[0].Games != 33 {
		t.Errorf("of %d turns, %d had the wrong opponents; the seats are %v", seen.Load(), odds.Load(), standings[0].Seats)
	}
	if slices.Equal(standings[0].Counts, standings[2].Counts) {
		t.Error("two seats had the same dice")
	}
}

func TestMatchesSplit(t *testing.T) {
	card := cardOf("yatzy", "open=6+1p+c,upper=45,lower=50")
	play := func(first, games uint64) sims.MatchStanding {
		return must(sims.Match(t.Context(), sims.Config{Card: card, Games: games, FirstGame: first, Seed: 2}, solver.Greedy(), sims.Random(2)))[0]
	}
	near(t, "the parts", 301*play(0, 301).Adjusted+699*play(301, 699).Adjusted, 1000*play(0, 1000).Adjusted, 1e-9)
}

func TestBadMatchesAreRefused(t *testing.T) {
	late := sims.Config{Card: cardOf("", "open=c+ls,upper=0,lower=0,y=0"), Games: 10}
	for want, c := range map[string]struct {
		sims.Config
		strategies []sims.Strategy
	}{
		"not 1":                    {late, []sims.Strategy{hasty{}}},
		"not 9":                    {late, slices.Repeat([]sims.Strategy{hasty{}}, 9)},
		"Chance is already filled": {late, []sims.Strategy{hasty{}, cheat{}}},
		"needs upper and lower":    {sims.Config{Card: cardOf("", "open=c,y=0"), Games: 1}, []sims.Strategy{hasty{}, hasty{}}},
	} {
		if _, err := sims.Match(t.Context(), c.Config, c.strategies...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	late.Games = sims.MaxGames
	late.Progress = func(done float64) {
		if done > 1e-9 || math.IsNaN(done) {
			cancel()
		}
	}
	if _, err := sims.Match(ctx, late, hasty{}, hasty{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
