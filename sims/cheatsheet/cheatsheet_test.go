package cheatsheet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/guide"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(rules engine.Rules, text string) (*Sheet, error) {
	return Read(rules, strings.NewReader(text))
}

// manual returns the sheet that the manual shows, and the mean that it states.
func manual() (text, mean string) {
	page := string(must(os.ReadFile("../../docs/cheatsheets.md")))
	m := regexp.MustCompile(`(?s)\$ cat sheet.txt\n(.*?)\$ yahtzee cheatsheet sheet.txt\n# This sheet averages (\S+)`).FindStringSubmatch(page)
	return m[1], m[2]
}

func TestTheManualsSheetHasItsStatedMean(t *testing.T) {
	text, stated := manual()
	sheet := must(read(engine.Rules{}, text))
	mean := newForecast(t.Context(), sheet).toCome(engine.Marks{})[0]
	if fmt.Sprintf("%.2f", mean) != stated || mean < 247 || len(sheet.Lines) != 12 || sheet.String() != text {
		t.Errorf("the manual states %s, but this averages %v:\n%s", stated, mean, sheet)
	}
}

func TestTheSearchFindsTheManualsSheet(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole search is slow")
	}
	text, _ := manual()
	if found := must(find(t.Context(), engine.Rules{}, 12, solver.Options{})).sheet(); found.String() != text {
		t.Errorf("it finds this, which averages %v:\n%s", must(Rate(t.Context(), found, solver.Options{})).Mean, found)
	}
}

// Each move was worked out from the words of the manual's sheet.
func TestMovesFollowTheWords(t *testing.T) {
	text, _ := manual()
	policy := must(read(engine.Rules{}, text)).Policy()
	for _, c := range []struct {
		card, dice string
		roll       int
		want       string
	}{
		{"", "11666", 1, "hold 666"},
		{"", "22333", 1, "score full-house"},
		{"", "23456", 1, "score large-straight"},
		{"", "12344", 2, "hold 1234"},
		{"", "22556", 1, "hold 55"},
		{"fives=15", "22556", 1, "hold 22"},
		{"", "11356", 1, "hold 11"},
		{"small-straight=30", "12356", 1, "hold 2356"},
		{"open=full-house,upper=0,yahtzee=0", "12346", 2, "hold 6"},
		{"open=yahtzee,upper=0", "12346", 2, "hold none"},
		{"", "12666", 3, "score sixes"},                                      // 18 - 13, against 21 - 19
		{"", "12466", 3, "score ones"},                                       // 3 - 3*2 - 2, level with Chance
		{"open=sixes+chance,upper=63,yahtzee=0", "34566", 3, "score chance"}, // 24 - 24, against 12 - 13
		{"open=sixes+chance,upper=45,yahtzee=0", "16666", 3, "score sixes"},
		{"yahtzee=50", "22222", 1, "score twos"}, // a forced joker
		{"yahtzee=50,twos=6", "22222", 1, "score large-straight"},
	} {
		p := engine.Position{Card: must(engine.ParseCard(engine.Rules{}, c.card)), Dice: must(engine.ParseDice(c.dice)), Roll: c.roll}
		if got := must(policy.Move(p, 0)); got.String() != c.want {
			t.Errorf("%s: got %s, want %s", p, got, c.want)
		}
	}
}

// These games are small enough to follow move by move, and have every kind of rule between them.
var smallGames = []string{
	"official,three-kind=off,four-kind=off,small-straight=off,chance=off,full-house=off,upper-goal=30,rolls=2",
	"kniffel,order=forced",
	"generala,four-kind=off,full-house=off,rolls=4",
	"generala,four-kind=off,full-house=off,large-straight=off,saved-rolls=2",
	"generala,four-kind=off,full-house=off,large-straight=off,bonus-rolls=1,rolls=1",
	"maxi-yatzy,order=forced,upper-goal=84",
}

func randomSheet(random *rand.Rand, rules engine.Rules, lines int) *Sheet {
	c := &catalogue{rules: rules, steps: usefulSteps(rules), facts: usefulFacts(rules)}
	for i := range c.steps {
		c.addOptions(i)
	}
	s := &Sheet{Rules: rules, Pars: Pars{Weight: 1 + random.IntN(4)*min(rules.UpperBonus(), 1)}}
	for b := range rules.Boxes().All() {
		s.Par[b] = random.IntN(20) - 2
	}
	for range lines {
		o := c.options[random.IntN(len(c.options))]
		s.Lines = append(s.Lines, Line{c.steps[o.row/2], when(random.IntN(3)), o.card})
	}
	b := rules.Order()[rules.Boxes().Len()-1]
	s.Lines[lines/2] = Line{guide.Step{Box: b, AtLeast: 1}, afterAnyRoll, anyOpen(1 << b)}
	return s
}

// plainMove follows a sheet as a person does, with no tables. The order is that of the boxes on the card.
func plainMove(s *Sheet, order []engine.Box, p engine.Position) engine.Move {
	state := p.Card.State()
	v, choices := viewOf(state), state.Choices(p.Dice)
	best, most := engine.Box(0), math.MinInt
	for _, b := range order {
		if !choices.Has(b) {
			continue
		}
		if margin := s.margin(s.Rules, b, p.Score(b).Points, v.bonusInReach); margin > most {
			best, most = b, margin
		}
	}
	if p.Roll == state.Rolls() || p.Roll >= s.Rules.Rolls() && most >= 0 {
		return engine.ScoreIn(best)
	}
	for i := range s.Lines {
		line := &s.Lines[i]
		if !line.when.includes(whenOf(p.Roll)) {
			continue
		}
		if m, fits := moveAmong(line.card.allows(v), &line.Step, s.Rules, p.Roll, p.Dice); fits && p.CheckMove(m) != nil {
			return engine.ScoreIn(best)
		} else if fits {
			return m
		}
	}
	return engine.Hold(engine.Dice{})
}

func TestRatingsAgreeWithTheDistributionOfPlainPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range smallGames {
		rules := must(engine.ParseRules(text))
		sheet := randomSheet(random, rules, 6)
		shorter := &Sheet{rules, sheet.Lines[1:], sheet.Pars}
		order := rules.Order()
		plain := solver.TabulateWithUpper(func(p engine.Position) engine.Move { return plainMove(sheet, order, p) })
		mean := func(p *solver.Policy) float64 {
			return must(solver.Distribute(t.Context(), engine.NewCard(rules), p, solver.Options{})).Mean
		}
		r := must(Rate(t.Context(), sheet, solver.Options{}))
		for name, miss := range map[string]float64{
			"plain play": r.Mean - mean(plain), "its policy": r.Mean - mean(sheet.Policy()), "a worth": r.Mean - r.Worths[0] - mean(shorter.Policy()),
		} {
			if math.Abs(miss) > 1e-9 {
				t.Errorf("%s is off by %v:\n%s", name, miss, sheet)
			}
		}
	}
}

func TestSearchIsTheSameWithAnyWorkersAndBeatsGreedyPlay(t *testing.T) {
	rules := must(engine.ParseRules("generala,four-kind=off,full-house=off,rolls=2,saved-rolls=1"))
	if testing.Short() { // For the race detector: smaller samples, which three workers still share.
		full := slices.Clone(rounds)
		t.Cleanup(func() { rounds = full })
		for i := range rounds {
			rounds[i].games = max(rounds[i].games/10, 300)
		}
	}
	var done []float64
	one := must(Search(t.Context(), rules, 5, solver.Options{Workers: 1, Progress: func(share float64) { done = append(done, share) }}))
	many := must(Search(t.Context(), rules, 5, solver.Options{Workers: 3}))
	if one.String() != many.String() || one.Mean != many.Mean || len(one.Lines) > 5 {
		t.Errorf("got\n%s\nand\n%s", one, many)
	}
	greedy := must(solver.Distribute(t.Context(), engine.NewCard(rules), solver.Greedy(), solver.Options{}))
	if one.Mean <= greedy.Mean || one.Mean > one.Optimal {
		t.Errorf("the sheet averages %v, greedy play %v and the best %v", one.Mean, greedy.Mean, one.Optimal)
	}
	if !slices.IsSortedFunc(done, func(a, b float64) int { return int(1e6 * (a - b)) }) || done[len(done)-1] < 0.999 {
		t.Errorf("the progress was %v", done)
	}
}

func TestSweepAgreesWithTryingEachPar(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	rules := must(engine.ParseRules("yatzy,saved-rolls=on")) // whose printed order differs from that of the constants
	scorings := make([]scoring, 300)
	for i := range scorings {
		scorings[i].bonusInReach = i%2 == 0
		for _, b := range append(rules.Order(), spend) {
			if random.IntN(4) == 0 || b == spend && scorings[i].choices == nil {
				scorings[i].choices = append(scorings[i].choices, choice{b, int16(random.IntN(20)), random.Int32N(1000)})
			}
		}
	}
	tuner, pars := newTuner(rules, scorings), randomSheet(random, rules, 1).Pars
	for b := range rules.Boxes().All() {
		for i, got := range tuner.sweep(&pars, b) {
			changed := pars
			changed.Par[b] += parChanges[i]
			if want := tuner.value(tuner.closeCalls(&changed), 0); got != want {
				t.Errorf("%s %+d: got %d, want %d", b, parChanges[i], got, want)
			}
		}
	}
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Search(ctx, must(engine.ParseRules("generala")), 5, solver.Options{Progress: func(done float64) {
		if done > 0.1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheGuidesOpeningListIsASheetsLines(t *testing.T) {
	rules := must(engine.ParseRules("generala"))
	g := must(guide.New(t.Context(), rules, solver.Options{}))
	text := (&Sheet{Rules: rules}).String()
	for _, step := range g.OpeningList {
		text += step.Text(rules) + "\n"
	}
	policy := must(read(rules, text)).Policy()
	for _, o := range g.Openings {
		if got := must(policy.Move(engine.Position{Card: engine.NewCard(rules), Dice: o.Dice, Roll: 1}, 0)); got != o.Move {
			t.Errorf("%s: got %s, want %s", o.Dice, got, o.Move)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(must(Search(b.Context(), engine.Rules{}, 20, solver.Options{})).Mean, "points")
	}
}
