package solver_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func position(card, dice string, roll int) engine.Position {
	return engine.Position{Card: cardOf("", card), Dice: must(engine.ParseDice(dice)), Roll: roll}
}

// The checksum covers the bits of every state's value, and of some for the other goals. It is the same for
// every kernel and processor, and changes only if the order of a sum does.
func TestSignature(t *testing.T) {
	sum := fnv.New64a()
	add := func(values ...float64) {
		for _, value := range values {
			sum.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(value)))
		}
	}
	for _, toCome := range must(solver.Solve(t.Context(), engine.Card{}, solver.Goal{}, solver.Options{Workers: 3})).States() {
		add(toCome)
	}
	late := cardOf("", "open=2+6+4k+ls,upper=41,lower=130,yahtzee=50")
	for _, goal := range []solver.Goal{solver.Target(260), solver.Win(late), solver.Win(late, late)} {
		add(must(solver.Solve(t.Context(), late, goal, solver.Options{Workers: 5})).Value())
	}
	d := optimalDistribution(t, late)
	add(append(d.PMF, d.Mean, d.SD, d.UpperBonus, d.Boxes[engine.Sixes].Mean)...)
	if got := sum.Sum64(); got != 0x0f89db9a24f9f98b {
		t.Errorf("the signature on the %s kernel is %#x", solver.Kernel(), got)
	}
}

func TestResultsIgnoreWorkers(t *testing.T) {
	card := cardOf("", "1=3,2=6,3k=20,ss=30,c=20,fh=25")
	var results []any
	for _, workers := range []int{1, 7} {
		o := solver.Options{Workers: workers}
		results = append(results, []any{
			must(solver.Solve(t.Context(), card, solver.Target(250), o)).Value(),
			must(solver.Distribute(t.Context(), card, solver.Greedy(), o)),
		})
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Error("one worker and seven give different bits")
	}
}

func TestTiedMovesHaveAFixedOrder(t *testing.T) {
	for want, c := range map[string]struct {
		engine.Position
		solver.Goal
	}{
		"score ones,score twos":            {position("open=1+2+y,upper=0", "33456", 3), solver.Goal{}},
		"hold 6,hold 5,hold 4":             {position("open=y", "23456", 2), solver.Goal{}},
		"score large-straight,hold 2345":   {position("open=ls,upper=0,lower=5,yahtzee=0", "12345", 1), solver.Target(0)},
		"hold 56,hold 456,hold 256,hold 6": {position("open=c,upper=0,lower=0,yahtzee=0", "12456", 1), solver.Target(1000)},
	} {
		choices := must(solver.Advise(t.Context(), c.Position, c.Goal, solver.Options{}))
		moves := strings.Split(want, ",")
		choices = slices.DeleteFunc(choices, func(c solver.Choice) bool { return !slices.Contains(moves, c.Move.String()) })
		for i, m := range moves {
			if choices[i].Move.String() != m {
				t.Errorf("%s: got %v, want %s", c.Position, choices, want)
			}
		}
	}
}

func TestChancesFallWithTheTargetAndBeatPlayForPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, rules := range allRules {
		card := randomCard(random, rules, 5)
		forPoints, last := optimalDistribution(t, card), 1.0
		for target := card.State().Total - 1; target < len(forPoints.PMF)+300; target += 1 + random.IntN(50) {
			chance := must(solver.Solve(t.Context(), card, solver.Target(target), solver.Options{})).Value()
			if chance > last || chance < forPoints.AtLeast(target)*(1-1e-12) {
				t.Errorf("%s: %v for %d, after %v; playing for points gives %v", card, chance, target, last, forPoints.AtLeast(target))
			}
			last = chance
		}
		near(t, "a target out of reach", must(solver.Solve(t.Context(), card, solver.Target(math.MaxInt), solver.Options{})).Value(), 0, 0)
	}
}

// playTurn plays one turn by a solution's advice.
func playTurn(random *rand.Rand, s *solver.Solution, card engine.Card) engine.Card {
	for p := (engine.Position{Card: card}); ; {
		p.Dice, p.Roll = randomRoll(random, p.Dice), p.Roll+1
		m := must(s.Advise(p))[0].Move
		if b, scores := m.Box(); scores {
			return must(card.Fill(p.Dice, b))
		}
		p.Dice, _ = m.Held()
	}
}

// share returns the first player's share of the win.
func share(cards ...engine.Card) float64 {
	level := 0.0
	for _, c := range cards {
		if c.State().Total > cards[0].State().Total {
			return 0
		} else if c.State().Total == cards[0].State().Total {
			level++
		}
	}
	return 1 / level
}

func checkMatches(t *testing.T, matches int, want float64, play func() float64) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many matches")
	}
	wins := 0.0
	for range matches {
		wins += play()
	}
	near(t, "the share of wins", wins/float64(matches), want, 3.5*math.Sqrt(want*(1-want)/float64(matches)))
}

func TestDuelAgainstMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	start := [2]engine.Card{cardOf("", "open=6+fh+ls+c,upper=45,lower=70,yahtzee=0"), cardOf("", "open=3k+ss+y+c,upper=63,lower=65")}
	known := map[[2]engine.Card]*solver.Solution{}
	solve := func(cards [2]engine.Card) *solver.Solution {
		if known[cards] == nil {
			known[cards] = must(solver.Solve(t.Context(), cards[0], solver.Win(cards[1]), solver.Options{Workers: 1}))
		}
		return known[cards]
	}
	checkMatches(t, 1500, solve(start).Value(), func() float64 {
		cards := start
		for range 8 {
			cards = [2]engine.Card{cards[1], playTurn(random, solve(cards), cards[0])}
		}
		return share(cards[:]...)
	})
}

// With one turn left the best reply is one plan, so it can be played against opponents who play for points.
func TestReplyAgainstMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	own := cardOf("", "open=c,upper=48,lower=80,yahtzee=0")
	others := []engine.Card{own, cardOf("", "open=none,upper=50,lower=101"), cardOf("", "open=6,upper=36,lower=101,yahtzee=0")}
	reply := must(solver.Solve(t.Context(), own, solver.Win(others...), solver.Options{}))
	forPoints := must(cache.Solve(t.Context(), own, solver.Goal{}))
	checkMatches(t, 20_000, reply.Value(), func() float64 {
		return share(playTurn(random, reply, own), playTurn(random, forPoints, others[0]), others[1], playTurn(random, forPoints, others[2]))
	})
}

// Over several turns, the reply must be what the plain solver makes of the opponents' simulated totals.
func TestReplyAgainstSimulatedOpponents(t *testing.T) {
	const matches = 4000
	random := rand.New(rand.NewPCG(11, 12))
	own := cardOf("", "open=5+ls,upper=48,lower=100,yahtzee=0")
	others := []engine.Card{own, cardOf("", "open=ss,upper=60,lower=85,yahtzee=0"), cardOf("", "open=fh+c,upper=50,lower=95,yahtzee=0")}
	forPoints := must(cache.Solve(t.Context(), own, solver.Goal{}))
	var tables [matches][]engine.Card
	for i := range tables {
		for _, card := range others {
			for !card.State().Done() {
				card = playTurn(random, forPoints, card)
			}
			tables[i] = append(tables[i], card)
		}
	}
	shares := map[int]float64{}
	slow := plain{func(total int) float64 {
		if _, ok := shares[total]; !ok {
			for _, cards := range tables {
				shares[total] += share(append([]engine.Card{engine.State{Total: total}.Card()}, cards...)...) / matches
			}
		}
		return shares[total]
	}, engine.RulesOfThumb{}, map[engine.State]*plainTurn{}}
	reply := must(solver.Solve(t.Context(), own, solver.Win(others...), solver.Options{}))
	near(t, "the chance of winning", reply.Value(), slow.worth(own.State()), 0.012)
	if reply.Exact() {
		t.Error("a reply to players for points is called exact")
	}
}

// The opponents' distributions must be those of optimal play, which minds their upper subtotals.
func TestReplyAgainstExactDistributions(t *testing.T) {
	own := cardOf("", "open=fh+ls+c,upper=40,lower=20,yahtzee=0")
	other, hopeless := cardOf("", "open=3+5+6,upper=25,lower=60,yahtzee=0"), cardOf("", "open=1+2,upper=0,lower=5,yahtzee=0")
	d := optimalDistribution(t, other)
	slow := plain{func(total int) float64 { return 1 - (d.AtLeast(total)+d.AtLeast(total+1))/2 }, engine.RulesOfThumb{}, map[engine.State]*plainTurn{}}
	// The second opponent cannot win, and keeps this from being a duel.
	reply := must(solver.Solve(t.Context(), own, solver.Win(other, hopeless), solver.Options{}))
	near(t, "the chance of winning", reply.Value(), slow.worth(own.State()), 1e-9)
}

func TestSharedWins(t *testing.T) {
	level := cardOf("", "open=none,upper=0,lower=55")
	s := must(solver.Solve(t.Context(), cardOf("", "open=y,upper=0,lower=5"), solver.Win(level, level, level), solver.Options{}))
	near(t, "a Yahtzee for a tie of four", s.Value(), 2_783_176.0/60_466_176/4, 1e-15)
	if !s.Exact() {
		t.Error("an answer against finished cards is not called exact")
	}
}

func TestExplain(t *testing.T) {
	p := position("1=2,2=6,3=9,3k=20,ss=30,y=0", "14466", 2)
	s := must(solver.Solve(t.Context(), p.Card, solver.Goal{}, solver.Options{}))
	// Holding four dice, the six faces of the last die can be followed by hand.
	var points, bonus float64
	ends := map[engine.Box]float64{}
	for face := 1; face <= 6; face++ {
		last := engine.Position{Card: p.Card, Dice: must(engine.NewDice(4, 4, 6, 6, face)), Roll: 3}
		b, _ := must(s.Advise(last))[0].Move.Box()
		ends[b] += 1.0 / 6
		points += float64(p.Card.State().Score(last.Dice, b).Points) / 6
		bonus += optimalDistribution(t, must(p.Card.Fill(last.Dice, b))).UpperBonus / 6
	}
	e := must(s.Explain(t.Context(), p, must(engine.ParseMove("hold 4466")), solver.Options{}))
	near(t, "the points", e.Points, points, 1e-12)
	near(t, "the upper bonus", e.UpperBonus, bonus, 1e-5)
	hold := must(s.Advise(p))[slices.IndexFunc(must(s.Advise(p)), func(c solver.Choice) bool { return c.Move.String() == "hold 4466" })]
	near(t, "the parts of the value", float64(p.Card.State().Total)+e.Points+35*e.UpperBonus+e.Later, hold.Value, 1e-9)
	for _, ending := range e.Endings {
		near(t, ending.Box.String(), ending.Chance, ends[ending.Box], 1e-12)
	}
	if len(e.Endings) != len(ends) {
		t.Errorf("got the endings %v, want %v", e.Endings, ends)
	}
}

func TestRefusals(t *testing.T) {
	late, noTotal := cardOf("", "open=c+ls,upper=0,lower=0,yahtzee=0"), cardOf("", "open=c+ls,yahtzee=0")
	for cause, c := range map[string]struct {
		card engine.Card
		goal solver.Goal
		solver.Options
	}{
		"final score of 70":     {card: cardOf("", "open=none,upper=10,lower=60")},
		"negative":              {card: late, goal: solver.Target(-1)},
		"needs upper and lower": {card: noTotal, goal: solver.Target(1)},
		"yahtzee=0: a short":    {card: late, goal: solver.Win(noTotal)},
		"0 opponents":           {card: late, goal: solver.Win()},
		"8 opponents":           {card: late, goal: solver.Win(slices.Repeat([]engine.Card{late}, 8)...)},
		"by the rules yacht":    {goal: solver.Win(cardOf("yacht", ""))},
		"limit of 1 MiB":        {Options: solver.Options{MaxMemory: 1 << 20}},
		"limit of 50 MiB":       {goal: solver.Target(300), Options: solver.Options{MaxMemory: 50 << 20}},
		"limit of 300 MiB":      {goal: solver.Win(engine.Card{}), Options: solver.Options{MaxMemory: 300 << 20}},
		"1025 workers":          {Options: solver.Options{Workers: 1025}},
	} {
		if _, err := solver.Solve(t.Context(), c.card, c.goal, c.Options); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	if _, err := must(solver.Solve(t.Context(), late, solver.Goal{}, solver.Options{})).Advise(position("", "12345", 1)); err == nil {
		t.Error("a solution for a late card gave advice on an empty one")
	}
}

func TestCache(t *testing.T) {
	c := solver.NewCache(solver.Options{MaxMemory: 8 << 20})
	card := cardOf("", "open=1+6+c+ls,upper=45,lower=50,yahtzee=0")
	solve := func(card engine.Card, target int) *solver.Solution {
		return must(c.Solve(t.Context(), card, solver.Target(target)))
	}
	first := solve(card, 180)
	later := engine.Position{Card: must(card.Fill(must(engine.ParseDice("66612")), engine.Sixes)), Dice: must(engine.ParseDice("12346")), Roll: 1}
	if solve(later.Card, 180) != first || solve(card, 181) == first {
		t.Error("a solution must serve later cards for its own target, and no other")
	}
	if fresh := must(solver.Advise(t.Context(), later, solver.Target(180), solver.Options{})); !reflect.DeepEqual(must(first.Advise(later)), fresh) {
		t.Error("a kept solution and a new one give different advice")
	}
	var askers sync.WaitGroup
	for target := range 40 {
		askers.Go(func() { near(t, fmt.Sprint("a target of ", target), solve(card, target).Value(), 1, 0) })
	}
	if askers.Wait(); solve(card, 180) == first {
		t.Error("the oldest solution was kept past the memory limit")
	}
}
