package sims_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cardOf(rules, text string) engine.Card {
	return must(engine.ParseCard(must(engine.ParseRules(rules)), text))
}

func optimal(t testing.TB, card engine.Card, goal solver.Goal) *solver.Policy {
	return must(solver.Optimal(t.Context(), card, goal, solver.Options{}))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.10g, want %.10g within %.3g", what, got, want, tolerance)
	}
}

// midgames covers each game and joker rule, with few enough boxes open to be quick.
var midgames = []engine.Card{
	cardOf("official", "ones=3,twos=6,threes=9,4k=20,ss=30,c=22"),
	cardOf("official", "ones=3,twos=6,sixes=24,3k=20,y=50"),
	cardOf("official,joker=free,yahtzee-bonus=200", "fours=16,fives=20,sixes=30,3k=20,4k=0,y=50"),
	cardOf("official,joker=none", "open=1+2+ls+fh+c,upper=66,yahtzee=50"),
	cardOf("yatzy", "ones=3,twos=6,threes=9,fours=12,pair=10,4k=0,c=20"),
	cardOf("yacht", "ones=3,twos=6,fours=12,ss=15"),
}

// checkFit is a chi-square test of counts against chances. Rare cells are pooled.
func checkFit(t *testing.T, what string, counts []uint64, chances []float64) {
	t.Helper()
	if len(counts) > len(chances) {
		t.Fatalf("%s: a count at %d, where the chance is 0", what, len(counts)-1)
	}
	total := 0.0
	for _, n := range counts {
		total += float64(n)
	}
	observed, expected := []float64{0}, []float64{0}
	for i, chance := range chances {
		if expected[len(expected)-1] >= 20 {
			observed, expected = append(observed, 0), append(expected, 0)
		}
		expected[len(expected)-1] += chance * total
		if i < len(counts) {
			observed[len(observed)-1] += float64(counts[i])
		}
	}
	if last := len(expected) - 1; expected[last] < 20 {
		observed[last-1], expected[last-1] = observed[last-1]+observed[last], expected[last-1]+expected[last]
		observed, expected = observed[:last], expected[:last]
	}
	if p := (distuv.ChiSquared{K: float64(len(expected) - 1)}).Survival(stat.ChiSquare(observed, expected)); !(p > 1e-4) {
		t.Errorf("%s: the chi-square test gives p = %.3g over %d cells", what, p, len(expected))
	}
}

func TestSimulationsMatchExactDistributions(t *testing.T) {
	cards := midgames
	if !testing.Short() {
		cards = append(slices.Clone(cards), engine.Card{})
	}
	for _, card := range cards {
		for name, policy := range map[string]*solver.Policy{"optimal": optimal(t, card, solver.Goal{}), "greedy": solver.Greedy(), "tips": sims.Tips()} {
			what := name + " from " + card.String()
			exact := must(solver.Distribute(t.Context(), card, policy, solver.Options{}))
			near(t, what+": the sum", exact.AtLeast(1)+exact.PMF[0], 1, 1e-12)
			got := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: 200_000, Seed: 7}, policy))
			checkFit(t, what, got.Counts, exact.PMF)
			near(t, what+": the mean", got.Mean, exact.Mean, 4*got.StdErr)
			near(t, what+": the upper bonus", got.UpperBonus, exact.UpperBonus, 0.005)
			if len(got.Boxes) != len(exact.Boxes) {
				t.Errorf("%s: %d boxes, want %d", what, len(got.Boxes), len(exact.Boxes))
			}
			for b, box := range exact.Boxes {
				near(t, what+": "+b.String(), got.Boxes[b].Mean, box.Mean, 0.25)
				near(t, what+": zeros in "+b.String(), got.Boxes[b].Zero, box.Zero, 0.005)
			}
		}
	}
}

func TestCountsIgnoreWorkersAndSplits(t *testing.T) {
	card := midgames[0]
	for _, s := range []sims.Strategy{optimal(t, card, solver.Goal{}), sims.Random(3)} {
		whole := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: 70_000, Seed: 3, Workers: 1}, s))
		sum := make([]uint64, len(whole.Counts))
		for _, part := range []sims.Config{{Games: 1, Workers: 2}, {FirstGame: 1, Games: 66_000, Workers: 7}, {FirstGame: 66_001, Games: 3_999, Workers: 3}} {
			part.Card, part.Seed = card, 3
			for score, n := range must(sims.Simulate(t.Context(), part, s)).Counts {
				sum[score] += n
			}
		}
		if !slices.Equal(sum, whole.Counts) {
			t.Errorf("%T: three runs do not add up to the single run", s)
		}
	}
}

// The sums pin the dice and every plan. Each kernel must give them.
func TestPinnedRun(t *testing.T) {
	card := cardOf("", "ones=3,twos=6,3k=20")
	got := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: 50_000, Seed: 1}, optimal(t, card, solver.Goal{})))
	var sum, squares uint64
	for score, n := range got.Counts {
		sum, squares = sum+uint64(score)*n, squares+uint64(score*score)*n
	}
	if sum != 11515845 || squares != 2773663483 {
		t.Errorf("the scores sum to %d and their squares to %d", sum, squares)
	}
}

// Packed games have their own arithmetic, so its counts must equal those of games replayed by the engine.
func TestPackedGamesFollowTheRules(t *testing.T) {
	for _, card := range midgames {
		policy, stream := optimal(t, card, solver.Goal{}), sims.NewStream(engine.Rules{}, 5)
		solution := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{}))
		config := sims.Config{Card: card, Games: 5000, FirstGame: 1 << 40, Seed: 5}
		fast := must(sims.Simulate(t.Context(), config, policy))
		replayed := make([]uint64, len(fast.Counts))
		config.Each = func(g sims.Game) error {
			state, held := card.State(), engine.Dice{}
			for _, d := range g.Decisions() {
				p := d.Position
				if p.Dice != stream.Roll(g.Number, state.Filled.Len(), p.Roll, held) || p.CheckMove(d.Move) != nil {
					t.Fatalf("game %d: %s with %s breaks the rules", g.Number, d.Move, p)
				}
				if g.Number%50 == 0 {
					choices := must(solution.Advise(p))
					at := slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == d.Move })
					near(t, "the loss of a plan's move", choices[at].Loss, 0, 0)
				}
				held, _ = d.Move.Held()
				if b, scores := d.Move.Box(); scores {
					state = state.After(state.Score(p.Dice, b))
				}
			}
			replayed[state.Total]++
			return nil
		}
		slow := must(sims.Simulate(t.Context(), config, policy))
		if !slices.Equal(fast.Counts, replayed) || !reflect.DeepEqual(fast, slow) {
			t.Errorf("%s: the packed and the replayed games differ", card)
		}
	}
}

func TestMeanPlusLossIsOptimal(t *testing.T) {
	cards := midgames
	if testing.Short() {
		cards = cards[:1]
	}
	for _, card := range cards {
		best := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value()
		config := sims.Config{Card: card, Games: 10_000, Seed: 11}
		strategies := []sims.Strategy{optimal(t, card, solver.Goal{}), solver.Greedy(), sims.Tips(), sims.Random(11)}
		standings := must(sims.Compare(t.Context(), config, strategies...))
		near(t, "the loss of optimal play", standings[0].Loss, 0, 1e-9)
		for i, s := range standings {
			near(t, "mean plus loss", s.Mean+s.Loss, best, 4*(s.StdErr+s.LossStdErr))
			near(t, "the paired difference", s.Diff, s.Mean-standings[0].Mean, 1e-9)
			var byRoll, byTurn, byBox float64
			for _, loss := range s.LossAfterRoll {
				byRoll += loss
			}
			for _, loss := range s.LossByTurn {
				byTurn += loss
			}
			for _, loss := range s.LossByBox {
				byBox += loss
			}
			near(t, "the parts of the loss", byRoll+byTurn+byBox, 3*s.Loss, 1e-8)
			if alone := must(sims.Simulate(t.Context(), config, strategies[i])); !slices.Equal(alone.Counts, s.Counts) {
				t.Errorf("strategy %d scores differently alone", i)
			}
		}
		for _, m := range standings[3].Costliest {
			choices := must(solver.Advise(t.Context(), m.Position, solver.Goal{}, solver.Options{}))
			at := slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m.Move })
			near(t, "a costly move's loss", m.Loss, choices[at].Loss, 1e-9)
		}
		config.Workers = 5
		if again := must(sims.Compare(t.Context(), config, strategies...)); !reflect.DeepEqual(again, standings) {
			t.Errorf("%s: the comparison depends on the workers", card)
		}
	}
}

func TestTargetIsReachedAsOftenAsSolved(t *testing.T) {
	const games, target = 100_000, 250
	card := midgames[0]
	want := must(solver.Solve(t.Context(), card, solver.Target(target), solver.Options{})).Value()
	got := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: games, Seed: 2}, optimal(t, card, solver.Target(target))))
	near(t, "the share that reach the target", got.AtLeast(target), want, 4*math.Sqrt(want*(1-want)/games))

	for _, settled := range []int{0, 5000} {
		config := sims.Config{Card: card, Games: 2000, Seed: 2}
		standing := must(sims.Compare(t.Context(), config, optimal(t, card, solver.Target(settled))))[0]
		near(t, "the points lost with a settled target", standing.Loss, 0, 0.01)
	}
}

type cheat struct{}

func (cheat) Move(engine.Position, uint64) (engine.Move, error) {
	return engine.ScoreIn(engine.Chance), nil
}

func TestBadRunsAreRefused(t *testing.T) {
	for want, c := range map[string]sims.Config{
		"0 games":                  {},
		"1000000000001 games":      {Games: sims.MaxGames + 1},
		"numbered below":           {Games: 2, FirstGame: math.MaxUint64},
		"1025 workers":             {Games: 1, Workers: 1025},
		"finished":                 {Games: 1, Card: cardOf("", "open=none")},
		"Chance is already filled": {Games: 1},
	} {
		if _, err := sims.Simulate(t.Context(), c, cheat{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := sims.Simulate(t.Context(), sims.Config{Games: 1}, optimal(t, midgames[0], solver.Goal{})); err == nil {
		t.Error("a policy played from a card that it was not solved for")
	}
}

// These runs would take years, so a test that ends shows that they stop.
func TestCancelling(t *testing.T) {
	card := cardOf("", "open=2+6+fh,upper=40,lower=70,y=0")
	for _, s := range []sims.Strategy{solver.Greedy(), sims.Random(1)} {
		for name, run := range map[string]func(context.Context, sims.Config) (any, error){
			"simulate": func(ctx context.Context, c sims.Config) (any, error) { return sims.Simulate(ctx, c, s) },
			"compare":  func(ctx context.Context, c sims.Config) (any, error) { return sims.Compare(ctx, c, s, s) },
			"match":    func(ctx context.Context, c sims.Config) (any, error) { return sims.Match(ctx, c, s, s) },
		} {
			ctx, cancel := context.WithCancel(t.Context())
			reports := 0
			_, err := run(ctx, sims.Config{Card: card, Games: sims.MaxGames, Workers: 1, MaxMemory: 4 << 20, Progress: func(float64) {
				reports++
				if reports == 50 { // when any solving is over
					cancel()
				}
			}})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s, %T: got %v, want the cancellation", name, s, err)
			}
		}
	}
}

func TestMemoryLimitChangesNoResult(t *testing.T) {
	card := cardOf("rolls=4", "open=2+6+fh+ls+y,upper=40,lower=70")
	config := sims.Config{Card: card, Games: 30_000, Seed: 9}
	strategies := []sims.Strategy{solver.Greedy(), sims.Tips(), sims.Random(9)}
	roomy := must(sims.Compare(t.Context(), config, strategies...))
	config.MaxMemory = 3 << 20
	if !reflect.DeepEqual(must(sims.Compare(t.Context(), config, strategies...)), roomy) {
		t.Error("small batches give another result")
	}
	if tips := roomy[1]; len(tips.LossAfterRoll) != 4 || tips.LossAfterRoll[3] == 0 {
		t.Errorf("the losses by roll are %v", tips.LossAfterRoll)
	}
	config.Card = engine.Card{}
	if _, err := sims.Simulate(t.Context(), config, sims.Tips()); err == nil || !strings.Contains(err.Error(), "limit of 3 MiB") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestPairedLosses(t *testing.T) {
	var differences []float64
	config := sims.Config{Card: midgames[5], Games: 500, FirstGame: 3, Seed: 9}
	config.EachCompared = func(games []sims.Game) error {
		if games[0].Number != uint64(3+len(differences)) || games[2].Score != games[2].Card.State().Total {
			t.Fatalf("game %d is out of order, or has the wrong score", games[0].Number)
		}
		differences = append(differences, games[2].Loss-games[0].Loss)
		return nil
	}
	standings := must(sims.Compare(t.Context(), config, solver.Greedy(), solver.Greedy(), sims.Tips()))
	mean, sd := stat.MeanStdDev(differences, nil)
	near(t, "the difference", standings[2].LossDiff, mean, 1e-9)
	near(t, "its error", standings[2].LossDiffStdErr, sd/math.Sqrt(500), 1e-9)
	near(t, "the same error, from the twin's side", standings[1].PairedStdErr[2], sd/math.Sqrt(500), 1e-9)
	near(t, "the error between twins", standings[1].LossDiffStdErr, 0, 0)
}
