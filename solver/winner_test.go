package solver_test

import (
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
		roll := loadedRoll(random, 1+random.IntN(6))
		card = must(card.Fill(roll, pick(random, slices.Collect(card.State().Choices(roll).All())...)))
	}
	return card
}

func TestLuckHasMeanZero(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	workspace := turn.New(five)
	for range 12 {
		start := laterCard(random, engine.NewCard(randomRules(random)), 4)
		winner := must(solver.NewWinner(t.Context(), start, solver.Options{}))
		var opponents []engine.Card
		for range 1 + random.IntN(3) {
			opponents = append(opponents, laterCard(random, start, 3+random.IntN(2)))
		}
		worths, parts, err := winner.Weigh(workspace, start, opponents)
		must(0, err)
		largest, stakes := 0.0, 0.0
		for roll := 1; roll <= start.Rules().Rolls(); roll++ {
			for held, rolls := range landings() {
				mean := 0.0
				for dice, chance := range rolls {
					mean += chance * worths.Luck(roll, held, dice)
					largest = max(largest, worths.Luck(roll, held, dice))
				}
				near(t, "the mean luck after holding "+held.String(), mean, 0, 1e-13)
			}
		}
		for i := range opponents {
			stakes += parts[i]
		}
		near(t, "the stakes", stakes, 1, 1e-12)
		if largest <= 0 || largest > 1.01 {
			t.Errorf("%s: the best luck is %v", start.Rules(), largest)
		}
	}
}

// Against finished cards nothing is estimated, so each move must be one of the exact best.
func TestWinnerIsExactAgainstFinishedCards(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 24))
	for n := range 20 {
		card := laterCard(random, engine.NewCard(randomRules(random)), 3)
		opponents := []engine.Card{laterCard(random, card, 0), laterCard(random, card, 0)}[:1+n%2]
		exact := must(solver.Solve(t.Context(), card, solver.Win(opponents...), solver.Options{}))
		for range 20 {
			p := engine.Position{Card: card, Dice: randomRoll(random, engine.Dice{}), Roll: 1 + random.IntN(card.Rules().Rolls())}
			near(t, p.String(), lossOfMove(exact, p, winnersMove(t, p, opponents)), 0, 5e-4)
		}
	}
}

// winnersMove returns the move of a winner that is solved for the position, against finished cards.
func winnersMove(t *testing.T, p engine.Position, opponents []engine.Card) engine.Move {
	return must(must(solver.NewWinner(t.Context(), p.Card, solver.Options{})).TableMove(p, opponents, 0))
}

func lossOfMove(s *solver.Solution, p engine.Position, m engine.Move) float64 {
	choices := must(s.Advise(p))
	return choices[slices.IndexFunc(choices, func(c solver.Choice) bool { return c.Move == m })].Loss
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
			p := engine.Position{Card: own, Dice: randomRoll(random, engine.Dice{}), Roll: 1 + random.IntN(3)}
			toWin += lossOfMove(exact, p, must(winner.TableMove(p, []engine.Card{other}, 0)))
			forPoints += lossOfMove(exact, p, must(points.Advise(p))[0].Move)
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
		"not solved for open=on": errorOf(winner.TableMove(p, []engine.Card{{}}, 0)),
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
	for dice, chance := range landings()[engine.Dice{}] {
		mean += chance * must(duel.Advise(engine.Position{Card: own, Dice: dice, Roll: 1}))[0].Value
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
