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
	// An emulator takes a minute for a whole game, so -short starts with five boxes filled.
	start, want := engine.Card{}, uint64(0x5a603d2cda430b02)
	if testing.Short() {
		start, want = cardOf("", "twos=6,threes=9,fives=15,4k=20,ss=30"), 0xef71d12226e6f9ec
	}
	for _, toCome := range must(solver.Solve(t.Context(), start, solver.Goal{}, solver.Options{Workers: 3})).States() {
		add(toCome)
	}
	late := cardOf("", "open=2+6+4k+ls,upper=41,lower=130,yahtzee=50")
	for _, goal := range []solver.Goal{solver.Target(260), solver.Win(late)} {
		add(must(solver.Solve(t.Context(), late, goal, solver.Options{Workers: 5})).Value())
	}
	d := optimalDistribution(t, late)
	add(append(d.PMF, d.Mean, d.SD, d.UpperBonus, d.Boxes[engine.Sixes].Mean)...)
	if got := sum.Sum64(); got != want {
		t.Errorf("the signature on the %s kernel is %#x", solver.Kernel(), got)
	}
}

// Six open boxes reach every fineness of the table.
func TestSignatureOfTheEstimate(t *testing.T) {
	card, other := cardOf("", "open=6+fh+4k+ss+ls+c,upper=45,lower=70,yahtzee=50"), cardOf("", "open=5+3k+fh+ls+y,upper=50,lower=75")
	tables := solver.NewCache(solver.Options{Workers: 3})
	var chances []float64
	for _, cards := range [][]engine.Card{{card, other}, {card, other, other}} {
		chances = append(chances, must(tables.Chances(t.Context(), cards, 0))...)
	}
	if got := fmt.Sprint(chances); got != "[0.7957317657228877 0.20426823427711227 0.6900636281006252 0.15496818594968742 0.15496818594968742]" {
		t.Errorf("the chances on the %s kernel are %s", solver.Kernel(), got)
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
		p.Dice, p.Roll = randomRoll(random, card.Rules().Cup(), p.Dice), p.Roll+1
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
	tables, known := solver.NewCache(solver.Options{Workers: 1}), map[[2]engine.Card]*solver.Solution{}
	solve := func(cards [2]engine.Card) *solver.Solution {
		if known[cards] == nil {
			known[cards] = must(tables.Solve(t.Context(), cards[0], solver.Win(cards[1])))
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
		"limit of 30 MiB":       {goal: solver.Win(engine.Card{}), Options: solver.Options{MaxMemory: 30 << 20}},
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
