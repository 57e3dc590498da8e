package solver_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

func obey(rules ...string) solver.Goal { return solver.Obey(must(engine.ParseRulesOfThumb(rules...))) }

var knownRulesOfThumb = []struct {
	rules string
	value float64
}{
	{"take full-house", 253.1332510118},
	{"take full-house+small-straight+large-straight", 249.5389194058},
	{"take four-kind+yahtzee", 245.7564103769},
	{"no chance before 7", 252.5106420584},
	{"no four-kind+large-straight+yahtzee under 1 before 10", 253.7968650024},
	{"no 1s under 3 before 7; no 2s under 6 before 7; no 3s under 9 before 7; no 4s under 12 before 7; no 5s under 15 before 7; no 6s under 18 before 7", 251.1832854051},
	{"no 3s+4s+5s+6s+3k+4k+fh+ss+ls+y under 1 while ones+twos", 253.9548826084},
}

func TestKnownRulesOfThumb(t *testing.T) {
	for _, want := range knownRulesOfThumb {
		near(t, want.rules, must(cache.Solve(t.Context(), engine.Card{}, obey(want.rules))).Value(), want.value, 1e-8)
	}
	near(t, "the cache's plain value", must(cache.Solve(t.Context(), engine.Card{}, solver.Goal{})).Value(), 254.5877287345, 1e-8)
}

func BenchmarkObey(b *testing.B) {
	for i, known := range knownRulesOfThumb {
		b.Run(fmt.Sprint(i), func(b *testing.B) {
			for b.Loop() {
				must(solver.Solve(b.Context(), engine.Card{}, obey(known.rules), solver.Options{}))
			}
		})
	}
}

// randomRulesOfThumb are about the boxes and turns that are left on a card.
func randomRulesOfThumb(random *rand.Rand, state engine.State) (rules []string) {
	open := slices.Collect(state.Open().All())
	boxes := func() string { return fmt.Sprint(pick(random, open...), "+", pick(random, open...)) }
	for range 1 + random.IntN(3) {
		rules = append(rules, strings.Join([]string{
			pick(random, "take", "no"), boxes(),
			pick(random, "", "under 1", fmt.Sprint("under ", random.IntN(35))),
			pick(random, "", "", fmt.Sprint("before ", state.Filled.Len()+2+random.IntN(2))),
			pick(random, "", "", "while "+boxes()),
		}, " "))
	}
	return rules
}

func TestRandomRulesOfThumb(t *testing.T) {
	cases := 48
	if testing.Short() {
		cases = 12
	}
	for n := range cases {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(n), 21))
			rules := pick(random, randomRules(random), randomRules(random), engine.Rules{})
			late := playRandomly(t, random, rules, 2).Cards()[0]
			goal := obey(randomRulesOfThumb(random, late.State())...)
			t.Log(rules, goal.RulesOfThumb())
			checkGoalAgainstPlain(t, random, late, goal, func(total int) float64 { return float64(total) })
			earlier := playRandomly(t, random, rules, 5).Cards()[0]
			checkObedientPolicy(t, earlier, obey(randomRulesOfThumb(random, earlier.State())...))
		})
	}
}

// obedient fails a game in which its policy breaks a rule.
type obedient struct {
	policy *solver.Policy
	rules  engine.RulesOfThumb
}

func (o obedient) Move(p engine.Position, game uint64) (engine.Move, error) {
	m, err := o.policy.Move(p, game)
	if err == nil && !slices.Contains(o.rules.Moves(p), m) {
		err = fmt.Errorf("%s with %s breaks %s", m, p, o.rules)
	}
	return m, err
}

func checkObedientPolicy(t *testing.T, card engine.Card, goal solver.Goal) {
	best := must(solver.Solve(t.Context(), card, goal, solver.Options{})).Value()
	policy := must(solver.Optimal(t.Context(), card, goal, solver.Options{}))
	near(t, "the exact mean", must(solver.Distribute(t.Context(), card, policy, solver.Options{})).Mean, best, 1e-7)
	config := sims.Config{Card: card, Games: 200, Seed: 5}
	fast := must(sims.Simulate(t.Context(), config, policy))
	watched := must(sims.Simulate(t.Context(), config, obedient{policy, goal.RulesOfThumb()}))
	if !reflect.DeepEqual(fast, watched) {
		t.Errorf("%s from %s: the two simulators differ", goal.RulesOfThumb(), card)
	}
}

// With every box struck out and every roll taken, each roll has steps of its own in all fifteen boxes.
func TestLongestNarrowedMenus(t *testing.T) {
	const rules = "yatzy,1p=1:sum,2p=2:sum+1,3k=3:sum+2,4k=4:sum,fh=5:sum,ss=6:sum,ls=aa:match,c=abc:match"
	card := cardOf(rules, "open=1+1p+2p+3k+4k+fh+ss+ls+y+c,upper=0")
	all := card.State().Open().String()
	free := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{})).Value()
	near(t, "striking out all", must(solver.Solve(t.Context(), card, obey("no "+all), solver.Options{})).Value(), free, 1e-9)
	checkObedientPolicy(t, card, obey("take "+all))
}

func TestExplanationObeys(t *testing.T) {
	card := cardOf("", "open=4k+y,upper=0")
	s := must(solver.Solve(t.Context(), card, obey("take four-kind"), solver.Options{}))
	p := engine.Position{Card: card, Dice: must(engine.ParseDice("12666")), Roll: 1}
	e := must(s.Explain(t.Context(), p, must(engine.ParseMove("hold 666")), solver.Options{}))
	if e.Endings[0].Box != engine.FourKind || e.Endings[len(e.Endings)-1].Made > 0 && len(e.Endings) > 1 {
		t.Errorf("five alike must go in Four of a Kind, but the turn ends in %+v", e.Endings)
	}
	if _, err := s.Losses(nil); err == nil {
		t.Error("losses were measured against play that obeys")
	}
}
