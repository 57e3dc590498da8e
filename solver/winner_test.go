package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// laterCard fills some boxes with loaded dice.
func laterCard(random *rand.Rand, card engine.Card, open int) engine.Card {
	for card.State().Open().Len() > open {
		roll := loadedRoll(random, card.Rules().Cup(), 1+random.IntN(6))
		card = must(card.Fill(roll, pick(random, slices.Collect(card.State().Choices(roll).All())...)))
	}
	return card
}

func TestLuckHasMeanZero(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	lucky := 0
	for range 12 {
		start := laterCard(random, engine.NewCard(randomRules(random)), 4)
		winner := must(solver.NewWinner(t.Context(), start, solver.Options{}))
		var opponents []engine.Card
		for range 1 + random.IntN(3) {
			opponents = append(opponents, laterCard(random, start, 3+random.IntN(2)))
		}
		worths, parts, err := winner.Weigh(turn.New(start.Rules().Cup()), start, opponents)
		must(0, err)
		largest, stakes := 0.0, 0.0
		for roll := 1; roll <= start.State().Rolls(); roll++ {
			for held := range start.Rules().Cup().Sets() {
				mean := 0.0
				for _, l := range landings(start.Rules().Cup(), held) {
					mean += l.chance * worths.Luck(roll, held, l.dice)
					largest = max(largest, worths.Luck(roll, held, l.dice))
				}
				near(t, "the mean luck after holding "+held.String(), mean, 0, 1e-13)
			}
		}
		for i := range opponents {
			stakes += parts[i]
		}
		near(t, "the stakes", stakes, 1, 1e-12)
		if largest > 1.01 {
			t.Errorf("%s: the best luck is %v", start.Rules(), largest)
		}
		if largest > 0.01 {
			lucky++
		}
	}
	if lucky < 6 {
		t.Errorf("the dice matter in only %d of the turns", lucky)
	}
}

// Against finished cards, the estimate errs only in this: after the turn, it plays for a tie and for a win at once.
// So it lies between the exact chance and the mean of the best chances of those two totals.
func TestWinnerErrsOnlyInTiesAgainstFinishedCards(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 24))
	for n := range 20 {
		card := laterCard(random, engine.NewCard(randomRules(random)), 3)
		opponents := []engine.Card{laterCard(random, card, 0), laterCard(random, card, 0)}[:1+n%2]
		first, last := opponents[0].State().Total, opponents[len(opponents)-1].State().Total
		mark, share := max(first, last), 0.5
		if len(opponents) == 2 && first == last {
			share = 1.0 / 3
		}
		solve := func(goal solver.Goal) *solver.Solution {
			return must(solver.Solve(t.Context(), card, goal, solver.Options{}))
		}
		exact, tie, win := solve(solver.Win(opponents...)), solve(solver.Target(mark)), solve(solver.Target(mark+1))
		winner := must(solver.NewWinner(t.Context(), card, solver.Options{}))
		for range 20 {
			p := engine.Position{Card: card, Dice: randomRoll(random, card.Rules().Cup(), engine.Dice{}), Roll: 1 + random.IntN(card.Rules().Rolls())}
			choices := must(winner.Advise(p, opponents))
			exactly, forTie, forWin := must(exact.Advise(p)), must(tie.Advise(p)), must(win.Advise(p))
			for _, c := range choices {
				low := choiceOf(exactly, c.Move).Value
				high := share*choiceOf(forTie, c.Move).Value + (1-share)*choiceOf(forWin, c.Move).Value
				if c.Value < low-1e-5 || c.Value > high+1e-5 {
					t.Errorf("%s, %s: the estimate %v is not between %v and %v", p, c.Move, c.Value, low, high)
				}
			}
			played := must(winner.TableMove(p, opponents, 0))
			near(t, p.String(), choiceOf(choices, played).Loss, 0, 5e-4)
		}
	}
}

// winnersMove returns the move of a winner that is solved for the position, against finished cards.
func winnersMove(t *testing.T, p engine.Position, opponents []engine.Card) engine.Move {
	return must(must(solver.NewWinner(t.Context(), p.Card, solver.Options{})).TableMove(p, opponents, 0))
}

func choiceOf(choices []solver.Choice, m engine.Move) solver.Choice {
	return choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })]
}

func TestWinnerIsCloseToTheExactDuel(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 26))
	var toWin, forPoints float64
	for range 30 {
		start := randomCard(random, "official", 4)
		own, other := laterCard(random, start, 3), laterCard(random, start, 3)
		winner := must(solver.NewWinner(t.Context(), start, solver.Options{}))
		exact := must(solver.Solve(t.Context(), own, solver.Duel(other), solver.Options{}))
		points := must(solver.Solve(t.Context(), own, solver.Goal{}, solver.Options{}))
		for range 40 {
			p := engine.Position{Card: own, Dice: randomRoll(random, five, engine.Dice{}), Roll: 1 + random.IntN(3)}
			choices := must(exact.Advise(p))
			toWin += choiceOf(choices, must(winner.TableMove(p, []engine.Card{other}, 0))).Loss
			forPoints += choiceOf(choices, must(points.Advise(p))[0].Move).Loss
		}
	}
	if toWin > forPoints/10 {
		t.Errorf("play to win gives up %v, and play for points %v", toWin, forPoints)
	}
}

func TestWinnerPlaysForPointsWhenNothingElseMatters(t *testing.T) {
	p := position("open=c,upper=0,lower=0,yahtzee=0", "15566", 1)
	for opponent, want := range map[string]string{
		"open=none,upper=50,lower=100": "hold 5566", "open=none,upper=0,lower=5": "hold 5566", "open=none,upper=0,lower=28": "hold 566",
	} {
		if got := winnersMove(t, p, []engine.Card{cardOf("", opponent)}); got.String() != want {
			t.Errorf("against %s: got %s, want %s", opponent, got, want)
		}
	}
}

func TestWinnerRefusals(t *testing.T) {
	p := position("open=c+ls,upper=0,lower=0,yahtzee=0", "12345", 1)
	winner := must(solver.NewWinner(t.Context(), p.Card, solver.Options{}))
	for cause, err := range map[string]error{
		"needs an opponent":      errorOf(winner.Move(p, 0)),
		"0 opponents":            errorOf(winner.TableMove(p, nil, 0)),
		"8 opponents":            errorOf(winner.TableMove(p, slices.Repeat([]engine.Card{p.Card}, 8), 0)),
		"not solved for empty":   errorOf(winner.TableMove(p, []engine.Card{{}}, 0)),
		"not solved for open=la": errorOf(new(solver.Winner).TableMove(p, []engine.Card{p.Card}, 0)),
		"needs upper and lower":  errorOf(winner.TableMove(p, []engine.Card{cardOf("", "open=c,upper=0,y=0")}, 0)),
		"limit of 30 MiB":        errorOf(solver.NewWinner(t.Context(), engine.Card{}, solver.Options{MaxMemory: 30 << 20})),
		"limit of 4096 MiB":      errorOf(solver.Solve(t.Context(), engine.Card{}, solver.Duel(engine.Card{}), solver.Options{})),
		"the order of turns":     errorOf(solver.Solve(t.Context(), p.Card, solver.Duel(engine.Card{}), solver.Options{})),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

// A deep duel's value must be the mean, over the first roll, of its best moves; and after each box, what is
// left of the opponent's chance in a duel that is small enough for Win.
func TestDeepDuel(t *testing.T) {
	own, other := cardOf("", "open=4+fh+ss+ls+c,upper=55,lower=40,yahtzee=0"), cardOf("", "open=2+3k+ls+y,upper=59,lower=70")
	duel := must(solver.Solve(t.Context(), own, solver.Duel(other), solver.Options{}))
	mean := 0.0
	for _, l := range landings(five, engine.Dice{}) {
		mean += l.chance * must(duel.Advise(engine.Position{Card: own, Dice: l.dice, Roll: 1}))[0].Value
	}
	near(t, "the value", duel.Value(), mean, 1e-12)
	p := engine.Position{Card: own, Dice: must(engine.ParseDice("34445")), Roll: 3}
	for _, c := range must(duel.Advise(p)) {
		b, _ := c.Move.Box()
		reply := must(solver.Solve(t.Context(), other, solver.Win(must(own.Fill(p.Dice, b))), solver.Options{}))
		near(t, c.Move.String(), c.Value, 1-reply.Value(), 1e-12)
	}
	if !duel.Exact() || must(solver.Solve(t.Context(), own, solver.Win(other), solver.Options{})).Exact() {
		t.Error("with five boxes open, only a duel is exact")
	}
}

// In the last turn, the estimate takes each opponent's best chance of every total for how their game ends.
func TestEstimateAgainstThePlainSolver(t *testing.T) {
	own := cardOf("", "open=c,upper=48,lower=80,yahtzee=0")
	others := []engine.Card{cardOf("", "open=none,upper=50,lower=101"), cardOf("", "open=6+3k,upper=36,lower=81,yahtzee=0")}
	reaches := func(total int) float64 {
		return must(cache.Solve(t.Context(), others[1], solver.Target(total))).Value()
	}
	slow := plain{func(total int) float64 {
		below, level := 1-reaches(total), reaches(total)-reaches(total+1)
		switch {
		case total < 151:
			return 0
		case total == 151:
			return below/2 + level/3
		}
		return below + level/2
	}, engine.RulesOfThumb{}, map[engine.State]*plainTurn{}}
	estimate := must(solver.Solve(t.Context(), own, solver.Win(others...), solver.Options{}))
	near(t, "the chance of winning", estimate.Value(), slow.worth(own.State()), 1e-6)
	if estimate.Exact() {
		t.Error("an estimate is called exact")
	}
}

func TestEstimateIsCloseToTheExactDuel(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 28))
	const games = 8
	var miss, givenUp float64
	for range games {
		start := cardOf("", "1=2,2=6,3=9,fh=25,ss=30,y=0,3k=20")
		own, other := laterCard(random, start, 5), laterCard(random, start, 5)
		exact := must(solver.Solve(t.Context(), own, solver.Duel(other), solver.Options{}))
		estimate := must(cache.Solve(t.Context(), own, solver.Win(other)))
		miss += math.Abs(estimate.Value()-exact.Value()) / games
		for _, l := range landings(five, engine.Dice{}) {
			p := engine.Position{Card: own, Dice: l.dice, Roll: 2}
			givenUp += l.chance * choiceOf(must(exact.Advise(p)), must(estimate.Advise(p))[0].Move).Loss / games
		}
	}
	if miss > 0.01 || givenUp > 0.0002 {
		t.Errorf("the estimate misses by %v, and its moves give up %v", miss, givenUp)
	}
}
