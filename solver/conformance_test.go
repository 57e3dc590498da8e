package solver_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomRules sets each switch, and changes each lower box, about every other time.
func randomRules(random *rand.Rand) engine.Rules {
	items := []string{pick(random, engine.Games()...).String()}
	for _, s := range engine.Switches() {
		value := fmt.Sprint(pick(random, s.Min, s.Max, s.Min+random.IntN(s.Max-s.Min+1)))
		switch {
		case s.Name == "saved-rolls":
			value = pick(random, "1", "2", "3") // or else the plain solver would be too slow
		case s.Max == 0:
			value = pick(random, s.Choices...)
		}
		if random.IntN(2) == 0 {
			items = append(items, s.Name+"="+value)
		}
	}
	for b := engine.Pair; b < engine.NumBoxes; b++ {
		pattern := pick(random, "any", "aa", "aab", "aabb", "aaabb/aaaaa", "aaaa", "abcd", "1", "66/55", "123/456", "12345", "aaaaa")
		pay := pick(random, "sum", "match", "0", "200", "sum+170", fmt.Sprint(random.IntN(60)), fmt.Sprint("match+", random.IntN(30)))
		if b != engine.Yahtzee {
			pay = pattern + ":" + pay
		}
		if value := pick(random, "", "", "", pay, pay, "off"); value != "" {
			items = append(items, b.String()+"="+value)
		}
	}
	kept := items[0]
	for _, item := range items[1:] { // Some switches do not go together.
		if _, err := engine.ParseRules(kept + "," + item); err == nil {
			kept += "," + item
		}
	}
	return must(engine.ParseRules(kept))
}

// playRandomly plays a game of loaded dice and random moves until so many boxes are open.
func playRandomly(t *testing.T, random *rand.Rand, rules engine.Rules, open int) *record.Game {
	g := must(record.New(record.Setup{Card: engine.NewCard(rules)}))
	for g.Cards()[0].State().Open().Len() > open {
		p, _ := g.Position()
		dice := randomRoll(random, rules.Cup(), p.Dice)
		if p.Roll == 0 {
			dice = loadedRoll(random, rules.Cup(), 1+random.IntN(6))
		}
		must(0, g.Roll(dice))
		p, _ = g.Position()
		moves := p.Moves()
		if random.IntN(3) > 0 {
			moves = moves[:p.Card.State().Choices(p.Dice).Len()]
		}
		must(0, g.Play(pick(random, moves...)))
		checkCardRoundTrips(t, g.Cards()[0])
	}
	return g
}

func checkCardRoundTrips(t *testing.T, card engine.Card) {
	for _, c := range []engine.Card{card, card.State().Card()} {
		var again engine.Card
		if err := json.Unmarshal(must(json.Marshal(c)), &again); err != nil || again.State() != c.State() || again.String() != c.String() {
			t.Fatalf("%s reads back as %s, %v", c, again, err)
		}
	}
}

// One set of checks holds for any rules.
func TestConformance(t *testing.T) {
	cases := 60
	if testing.Short() {
		cases = 12
	}
	for n := range cases {
		random := rand.New(rand.NewPCG(uint64(n), 13))
		rules := randomRules(random)
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			t.Log(rules)
			if again := must(engine.ParseRules(rules.String())); again != rules {
				t.Fatalf("the rules read back as %s", again)
			}
			game := playRandomly(t, random, rules, 2)
			if again := must(record.Read(strings.NewReader(game.String()))); !slices.Equal(again.Cards(), game.Cards()) {
				t.Fatalf("this reads back differently:\n%s", game)
			}
			late := game.Cards()[0]
			checkAgainstPlain(t, random, late, n%2 == 1)
			checkPolicies(t, playRandomly(t, random, rules, 4).Cards()[0])
			checkDuelOfEquals(t, late)
		})
	}
}

func checkPolicies(t *testing.T, card engine.Card) {
	best := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value()
	optimal := must(solver.Optimal(t.Context(), card, solver.Goal{}, solver.Options{}))
	grader := new(solver.Cache)
	for name, policy := range map[string]*solver.Policy{
		"optimal": optimal, "greedy": solver.Greedy(), "tips": sims.Tips(), "watchful": solver.TabulateWithUpper(watchful),
	} {
		config := sims.Config{Card: card, Games: 3000, Seed: 5, Cache: grader}
		fast := must(sims.Simulate(t.Context(), config, policy))
		graded := must(sims.Compare(t.Context(), config, policy))[0]
		config.EachCompared = func([]sims.Game) error { return nil } // which takes whole cards
		general := must(sims.Compare(t.Context(), config, policy))[0]
		if !reflect.DeepEqual(*fast, general.Result) || !reflect.DeepEqual(graded, general) {
			t.Errorf("%s from %s: the two simulators differ", name, card)
		}
		exact := must(solver.Distribute(t.Context(), card, policy, solver.Options{}))
		if policy == optimal {
			near(t, "the exact mean", exact.Mean, best, 1e-7)
		}
		near(t, name+": the simulated mean", fast.Mean, exact.Mean, 0.1*exact.SD+1e-9)
		near(t, name+": the loss", general.Loss, best-exact.Mean, 5*general.LossStdErr+0.05)
	}
}

// Tables hold only the totals that can occur. The highest come from a run of five alike.
func TestTablesHoldEveryRunOfYahtzees(t *testing.T) {
	dice := []string{"11111", "22222", "33333", "44444", "66666", "12346"}
	for _, rules := range []string{"official", "kniffel", "joker=free", "joker=none", "order=forced,upper-goal=30"} {
		for _, text := range []string{"open=1+3+4+y,upper=30,lower=40", "open=2+3+6+fh,upper=30,lower=90,y=50"} {
			start, err := engine.ParseCard(must(engine.ParseRules(rules)), text)
			if err != nil {
				start = cardOf(rules, "open=ss+ls+y+c,upper=30,lower=40") // which is in order
			}
			policy := must(solver.Optimal(t.Context(), start, solver.Target(400), solver.Options{}))
			seen := map[engine.State]bool{}
			var walk func(state engine.State)
			walk = func(state engine.State) {
				if seen[state] {
					return
				}
				seen[state] = true
				for _, faces := range dice {
					roll := must(engine.ParseDice(faces))
					for b := range state.Choices(roll).All() {
						if _, err := policy.Move(engine.Position{Card: state.Card(), Dice: roll, Roll: 3}, 0); err != nil {
							t.Fatalf("%s, from %s: %v", rules, start, err)
						}
						walk(state.After(state.Score(roll, b)))
					}
				}
			}
			walk(start.State())
		}
	}
}

// A single solve passes over the totals that no game can have, and a cache's does not.
func TestSkippedTotalsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	cards := []engine.Card{cardOf("", "open=2+6+3k+fh+y+c,upper=30,lower=70"), cardOf("joker=free", "open=1+5+4k+ss+ls,upper=40,lower=120,y=50")}
	for range 40 {
		cards = append(cards, playRandomly(t, random, randomRules(random), 5).Cards()[0])
	}
	for _, card := range cards {
		expected := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value()
		for _, more := range []int{0, 120, 330} {
			goal := solver.Target(int(expected) + more)
			p := engine.Position{Card: card, Dice: loadedRoll(random, card.Rules().Cup(), 1+random.IntN(6)), Roll: 1}
			got := must(solver.Advise(t.Context(), p, goal, solver.Options{}))
			want := must(must(solver.NewCache(solver.Options{}).Solve(t.Context(), card, goal)).Advise(p))
			if !slices.Equal(got, want) {
				t.Errorf("%s under %s, %d above the expected score: got %v, want %v", p, card.Rules(), more, got[0], want[0])
			}
		}
	}
}

// Whoever moves second sees more, and has a share of the win that the first has not.
func checkDuelOfEquals(t *testing.T, card engine.Card) {
	duel := must(solver.Solve(t.Context(), card, solver.Win(card), solver.Options{}))
	if !duel.Exact() || duel.Value() > 0.55 || duel.Value() < 0.3 {
		t.Errorf("%s wins %v against itself", card, duel.Value())
	}
}

// watchful goes by every point of the upper subtotal, even where that makes no sense.
func watchful(p engine.Position) engine.Move {
	state := p.Card.State()
	if p.Roll < state.Rolls() && p.Dice.Sum() < 15+state.Upper%7 {
		return engine.Hold(engine.Dice{})
	}
	boxes := slices.Collect(state.Choices(p.Dice).All())
	return engine.ScoreIn(boxes[(state.Upper+p.Dice.Sum())%len(boxes)])
}

// The mean must be what the plain recursion makes of the same moves.
func TestDistributionOfAStrategyThatWatchesTheSubtotal(t *testing.T) {
	card := cardOf("", "open=1+5+6+c,upper=41,lower=100,yahtzee=50")
	known := map[engine.State]float64{}
	var mean func(s engine.State) float64
	var rolled func(s engine.State, roll int) float64
	rolled = func(s engine.State, roll int) (worth float64) {
		seen := engine.State{Marks: s.Marks, Upper: min(s.Upper, 63)}
		again := 0.0
		for _, l := range landings(five, engine.Dice{}) {
			if b, scores := watchful(engine.Position{Card: seen.Card(), Dice: l.dice, Roll: roll}).Box(); scores {
				worth += l.chance * mean(s.After(s.Score(l.dice, b)))
			} else {
				again += l.chance
			}
		}
		if again > 0 {
			worth += again * rolled(s, roll+1)
		}
		return worth
	}
	mean = func(s engine.State) float64 {
		if s.Done() {
			return float64(s.Total)
		}
		if _, ok := known[s]; !ok {
			known[s] = rolled(s, 1)
		}
		return known[s]
	}
	d := must(solver.Distribute(t.Context(), card, solver.TabulateWithUpper(watchful), solver.Options{}))
	near(t, "the mean", d.Mean, mean(card.State()), 1e-9)
}

// With patterns that tell nearly all rolls apart, the menus are as long as they can be.
func TestLongestMenus(t *testing.T) {
	const rules = "yatzy,1p=1:sum,2p=2:sum+1,3k=3:sum+2,4k=4:sum,fh=5:sum,ss=6:sum,ls=aa:match,c=abc:match"
	card := cardOf(rules, "open=1p+2p+3k+4k+fh+ss+ls+y+c,upper=0,lower=0")
	near(t, "the exact mean", optimalDistribution(t, card).Mean, must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value(), 1e-7)
}

// Play for a target ends on it or above just as often as the solver says, and as the simulator has it in all else.
func TestDistributionOfPlayForATarget(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 10 {
		card := playRandomly(t, random, pick(random, engine.Rules{}, randomRules(random)), 3).Cards()[0]
		target := int(must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value()) + random.IntN(20)
		policy := must(solver.Optimal(t.Context(), card, solver.Target(target), solver.Options{}))
		exact := must(solver.Distribute(t.Context(), card, policy, solver.Options{Workers: 3}))
		near(t, card.String(), exact.AtLeast(target), must(solver.Solve(t.Context(), card, solver.Target(target), solver.Options{})).Value(), 1e-8)
		if alone := must(solver.Distribute(t.Context(), card, policy, solver.Options{Workers: 1})); !reflect.DeepEqual(alone, exact) {
			t.Errorf("%s: the workers change the result", card)
		}
		played := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: 20_000}, policy))
		near(t, "the mean", played.Mean, exact.Mean, 5*played.StdErr+1e-9)
		near(t, "the upper bonus", played.UpperBonus, exact.UpperBonus, 0.02)
		for b, stats := range exact.Boxes {
			near(t, "zeros in "+b.String(), played.Boxes[b].Zero, stats.Zero, 0.02)
		}
	}
}

// A target that is reached already leaves only the points to play for.
func TestDistributionOfADecidedTarget(t *testing.T) {
	card := cardOf("", "open=2+6+y+c,upper=45,lower=100")
	got := must(solver.Distribute(t.Context(), card, must(solver.Optimal(t.Context(), card, solver.Target(0), solver.Options{})), solver.Options{}))
	want := optimalDistribution(t, card)
	near(t, "the mean", got.Mean, want.Mean, 1e-3)
	for n := range want.Yahtzees {
		near(t, fmt.Sprint(n, " Yahtzees"), got.Yahtzees[n], want.Yahtzees[n], 1e-3)
	}
}
