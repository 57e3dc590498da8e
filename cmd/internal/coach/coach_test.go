package coach

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/skill"
	"github.com/yahtzee/yahtzee/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func position(rules, card, dice string, roll int) engine.Position {
	return engine.Position{Card: must(engine.ParseCard(must(engine.ParseRules(rules)), card)), Dice: must(engine.ParseDice(dice)), Roll: roll}
}

func TestJokersAreExplainedByTheirRule(t *testing.T) {
	const extra = "Joker: this is an extra Yahtzee. "
	const bonus = extra + "It earns a bonus of 100. "
	for _, c := range []struct{ rules, card, want string }{
		{"official", "empty", ""},
		{"official,joker=none", "y=50", ""},
		{"kniffel", "y=0", ""},
		{"kniffel", "y=50", "Joker: this is an extra Kniffel. It earns a bonus of 50. Any open box will do, and pays the most that it can hold."},
		{"official", "y=0", extra + "It must go in Fours while that box is open."},
		{"official", "open=1+ls+c,upper=50,y=50", bonus + "Fours is filled, so it must go in a lower box. Large Straight pays in full."},
		{"official", "open=1+2,upper=50,y=50", bonus + "Fours and all lower boxes are filled, so it fills another upper box with 0."},
		{"official,joker=free", "open=4+fh+ls,upper=50,y=50", bonus + "Any open box will do. Full House and Large Straight pay in full only once Fours is filled."},
	} {
		if got := Joker(position(c.rules, c.card, "44444", 3)); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.rules, c.card, got, c.want)
		}
	}
}

func explained(t *testing.T, p engine.Position, move string) Explained {
	solution := must(solver.Solve(t.Context(), p.Card, solver.Goal{}, solver.Options{}))
	return must(explain(t.Context(), solution, p, must(engine.ParseMove(move)), solver.Options{}))
}

func TestResultsOfAHold(t *testing.T) {
	for _, c := range []struct {
		rules, card, dice string
		roll              int
		move              string
		detail            Detail
		want              []string
	}{
		// Two rolls of one die show a given face 11 times in 36.
		{"official", "open=ls,upper=50,y=0", "12346", 1, "hold 1234", Precise, []string{
			"Zero in Large Straight; 69.44%; 0 points", "Large Straight; 30.56%; 40 points", "The turn brings 12.22 points on average.",
		}},
		{"official", "open=ls,upper=50,y=50", "24444", 2, "hold 4444", Rough, []string{
			"Zero in Large Straight; 5 in 6; 0 points", "Large Straight, with a joker; 1 in 6; 40 points + 100 Yahtzee bonus",
			"The turn brings about 23 points on average, counting the chance of the Yahtzee bonus of 100.",
		}},
		{"official", "open=1,upper=70,y=50", "24444", 2, "hold 4444", Precise, []string{
			"Zero in Aces; 66.67%; 0 points", "Aces; 16.67%; 1 point", "Aces, with a joker; 16.67%; 0 points + 100 Yahtzee bonus",
			"The turn brings 16.83 points on average, counting the chance of the Yahtzee bonus of 100.",
		}},
		{"official,joker=none", "open=ls,upper=50,y=50", "24444", 2, "hold 4444", Rough, []string{
			"Zero in Large Straight; 5 in 6; 0 points", "Large Straight, with an extra Yahtzee; 1 in 6; 0 points + 100 Yahtzee bonus",
			"The turn brings about 17 points on average, counting the chance of the Yahtzee bonus of 100.",
		}},
		{"official", "open=c,upper=50,y=0", "12346", 2, "hold 346", Precise, []string{
			"Chance; 100%; 20.00 points on average", "The turn brings 20.00 points on average.",
		}},
	} {
		e := explained(t, position(c.rules, c.card, c.dice, c.roll), c.move)
		var got []string
		for _, r := range e.Results(c.detail) {
			got = append(got, r.Title+"; "+r.Odds+"; "+r.Pays)
		}
		if got = append(got, e.Reasons(c.detail)...); !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: got %q, want %q", c.rules, c.card, got, c.want)
		}
	}
}

func TestBeats(t *testing.T) {
	p := position("official", "y=50", "11666", 2)
	better := Explained{engine.Decision{Position: p}, solver.Explanation{Points: 12.004, YahtzeeBonus: 2, UpperBonus: 0.6, Later: 200.003}}
	worse := Explained{engine.Decision{Position: p, Move: engine.ScoreIn(engine.Chance)}, solver.Explanation{Points: 12, UpperBonus: 0.5, Later: 200}}
	want := "On average, rolling all five dice again is 3.51 points better than scoring Chance: its better chance of the upper bonus is worth 3.50, " +
		"and its better chance of a Yahtzee bonus in this turn is worth 2.00. Against that, this turn's box brings 1.99 less."
	if got := better.Beats(worse, Precise); got != want {
		t.Errorf("got %q", got)
	}
	if got := better.Beats(better, Precise); got != "" {
		t.Errorf("equal moves differ: %q", got)
	}
}

func TestOnlyWhatIsCertainIsCalledSo(t *testing.T) {
	card := position("official", "open=c,upper=0,lower=0,y=0", "12346", 1).Card
	for _, c := range []struct {
		aim   Aim
		value float64
		want  string
	}{
		{Aim{solver.Target(9), true}, math.Nextafter(1, 0), "is >99.99%"},
		{Aim{solver.Target(9), true}, 1e-300, "is <0.01%"},
		{Aim{solver.Target(5), true}, 1, "already certain"},
		{Aim{solver.Win(card), true}, 1, "already won"},
		{Aim{solver.Win(card, card), false}, 1, "By this estimate"},
		{Aim{solver.Win(card), true}, 0, "the play that is assumed"},
		{Aim{solver.Win(card.With(engine.Score{Box: engine.Chance, Points: 30})), true}, 0, "already lost"},
	} {
		if got := c.aim.Worth(card, c.value); !strings.Contains(got, c.want) {
			t.Errorf("%v gives %q, want %q", c.value, got, c.want)
		}
	}
}

func TestFewGamesGiveNoInterval(t *testing.T) {
	for want, errors := range map[string][]float64{
		"52.50 points a game on average, over 2 whole games. It takes more": {1, 104},
		"5.00 points a game on average, over 3 whole games. It takes more":  {5, 5, 5},
		"20.00 points a game on average, over 5 whole games. It takes more": {0, 0, 0, 0, 100},
		"10.00 ± 1.96 points a game":                                        {8, 12, 10, 11, 9},
	} {
		if got := Skill(skill.New(errors), engine.Rules{}, nil, nil)[0]; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomPosition is late in a game of random rules, whose dice are often all alike.
func randomPosition(random *rand.Rand) engine.Position {
	rules := must(engine.ParseRules(fmt.Sprintf("%s,joker=%s,yahtzee-bonus=%d,upper-bonus=%d,upper-goal=%d,rolls=%d,order=%s,full-house=%s,%s",
		pick(random, engine.Games()...).Game(), pick(random, "forced", "free", "none", "best"), pick(random, 0, 37, 100), pick(random, 0, 35, 200),
		pick(random, 5, 30, 63), 2+random.IntN(3), pick(random, "free", "free", "forced"), pick(random, "0", "25", "aab:sum+7", "off"),
		pick(random, "", "", "saved-rolls=on", "bonus-rolls=2", "first-roll-bonus=9", "dice=6,saved-rolls=1"))))
	rolls := slices.Collect(rules.Cup().Rolls())
	roll := func() engine.Dice { return pick(random, pick(random, rolls...), rules.Cup().Yahtzee(1+random.IntN(6))) }
	card := engine.NewCard(rules)
	for open := 1 + random.IntN(3); card.State().Open().Len() > open; {
		dice := roll()
		card = must(card.Fill(dice, pick(random, slices.Collect(card.State().Choices(dice).All())...)))
	}
	return engine.Position{Card: card, Dice: roll(), Roll: 1 + random.IntN(card.State().Rolls())}
}

var (
	turnPattern = regexp.MustCompile(`brings (?:about )?([\d.]+) points? on average`)
	leadPattern = regexp.MustCompile(`is (?:about )?([\d.]+) points? better than [^:]*: (.*)`)
	partPattern = regexp.MustCompile(`(costs )?(\d+(?:\.\d+)?)( less)?`)
)

func number(text string) float64 { return must(strconv.ParseFloat(text, 64)) }

func TestExplanationsAddUpUnderRandomRules(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 5))
	var bonuses, contrasts int
	for range 150 {
		p := randomPosition(random)
		near := func(what string, got, want, tolerance float64) {
			if !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%s, %s: %s is %v, want %v", p.Card.Rules(), p, what, got, want)
			}
		}
		advice := must(AdviseFrom(must(solver.Solve(t.Context(), p.Card, solver.Goal{}, solver.Options{Workers: 1})), p))
		must(0, advice.Explain(t.Context(), solver.Options{Workers: 1}))
		banked := float64(p.Card.State().Total - p.Card.State().UpperBonus())
		for i, e := range advice.Explained {
			near("the value", banked+e.Points+float64(p.Card.Rules().UpperBonus())*e.UpperBonus+e.Later, advice.Choices[i].Value, 1e-8)
			for detail, unit := range map[Detail]float64{Precise: 0.01, Rough: 1} {
				var chances, shares, points float64
				for _, r := range e.Results(detail) {
					chances += r.Chance
					shares += r.Share
					points += r.Chance * (r.Points + float64(r.Bonus))
					near("a share", r.Share, r.Chance*(r.Points+float64(r.Bonus)), unit)
					if r.Bonus > 0 {
						bonuses++
						if strings.Contains(r.Title, "Zero") || !strings.Contains(r.Pays, "Yahtzee bonus") {
							t.Errorf("%s: a bonus is shown as %q for %q", p, r.Title, r.Pays)
						}
					}
				}
				if _, holds := e.Move.Held(); holds {
					shown := number(turnPattern.FindStringSubmatch(e.Reasons(detail)[0])[1])
					near("the sum of the chances", chances, 1, 1e-12)
					near("the sum of the shares", shares, shown, 1e-9)
					near("the turn", shown, points, unit/2+1e-9)
				}
				if found := leadPattern.FindStringSubmatch(advice.Explained[0].Beats(e, detail)); found != nil {
					contrasts++
					near("the lead", number(found[1]), advice.Choices[i].Loss, unit/2+1e-8)
					near("the sum of its parts", sumOfParts(found[2]), number(found[1]), 1e-9)
				}
			}
		}
	}
	if bonuses < 50 || contrasts < 200 {
		t.Errorf("only %d bonuses and %d contrasts were checked", bonuses, contrasts)
	}
}

func sumOfParts(text string) (sum float64) {
	for _, part := range partPattern.FindAllStringSubmatch(text, -1) {
		if part[1]+part[3] == "" {
			sum += number(part[2])
		} else {
			sum -= number(part[2])
		}
	}
	return sum
}
