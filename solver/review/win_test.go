package review_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/review"
)

// lastTurn has Me fill Chance, level with an opponent who has finished with so many points there.
func lastTurn(opponent, turn string) string {
	const card = "1=3,2=6,3=9,4=12,5=15,6=18,3k=22,4k=20,fh=25,ss=30,ls=40,y=0"
	return "player: Opp\nplayer: Me\ncard: Opp: " + card + ",c=" + opponent + "\ncard: Me: " + card + "\nMe: " + turn
}

// beats works out by hand the best chance of passing a sum with these dice, where a tie counts half.
func beats(sum int, held []int, rollsLeft int) (chance float64) {
	if len(held) < 5 {
		for face := 1; face <= 6; face++ {
			chance += beats(sum, append(slices.Clone(held), face), rollsLeft) / 6
		}
		return chance
	}
	// For a high sum, the dice to keep are the highest.
	slices.Sort(held)
	for again := 1; again <= 5 && rollsLeft > 0; again++ {
		chance = max(chance, known(sum, held[again:], rollsLeft-1))
	}
	total := held[0] + held[1] + held[2] + held[3] + held[4]
	return max(chance, float64(min(max(total-sum+1, 0), 2))/2)
}

var chances = map[[4]int]float64{}

func known(sum int, held []int, rollsLeft int) float64 {
	key := [4]int{sum, rollsLeft, len(held)}
	for _, face := range held {
		key[3] = 10*key[3] + face
	}
	if _, ok := chances[key]; !ok {
		chances[key] = beats(sum, held, rollsLeft)
	}
	return chances[key]
}

func TestThrowingAwayACertainWin(t *testing.T) {
	for _, c := range []struct {
		record string
		win    float64
	}{
		{lastTurn("16", "33344 hold none 11223 hold none 12246 score chance"), beats(16, nil, 1)},
		{lastTurn("15", "14444 hold 444"), beats(15, []int{4, 4, 4}, 1)},
	} {
		me := reviewOf(t, c.record)[1]
		worst := me.Mistakes()[0]
		if worst.Position.Roll != 1 || math.Abs(worst.Win-c.win) > 1e-12 || math.Abs(worst.Cost.Chance-(1-c.win)) > 1e-12 || worst.Better == worst.Move {
			t.Errorf("%s: got %+v, want the chance %v", c.record, worst.Verdict, c.win)
		}
	}
	if start := reviewOf(t, lastTurn("16", "33344"))[1].Course[0]; math.Abs(start.Chance-beats(16, nil, 2)) > 1e-12 || start.Rounds != 12.5 {
		t.Errorf("the turn starts at %+v", start)
	}
}

func TestTheWinningMoveIsNoMistake(t *testing.T) {
	me := reviewOf(t, lastTurn("16", "33344 score chance"))[1]
	if math.Abs(me.Errors-4.25) > 1e-9 || me.Cost != 0 || me.WinErrors != 0 || len(me.Mistakes()) > 0 || me.Decisions[0].WinGain == 0 {
		t.Errorf("got %+v", me)
	}
}

func TestPointsDecideAGameThatIsWon(t *testing.T) {
	text := strings.Replace(lastTurn("5", "33344 score chance"), "3k=22", "3k=0", 1)
	d := reviewOf(t, text)[1].Decisions[0]
	if d.Win != 1 || d.Cost.Chance != 0 || math.Abs(d.Cost.Points-4.25) > 1e-9 || d.Better.String() != "hold none" {
		t.Errorf("got %+v", d.Verdict)
	}
}

const lateCard = "1=3,2=6,3=9,4=12,5=15,3k=22,4k=20"

// playOut has the first player follow the coach, and the others leave turns unseen or move at random.
func playOut(t *testing.T, players int, random *rand.Rand) *record.Game {
	var setup record.Setup
	for seat := range players {
		setup.Players = append(setup.Players, record.Player{Name: string(rune('A' + seat))})
		setup.Cards = append(setup.Cards, must(engine.ParseCard(engine.Rules{}, lateCard)))
	}
	g := must(record.New(setup))
	for !g.Over() {
		p, rolled := g.Position()
		switch {
		case g.Seat() > 0 && p.Roll == 0 && random.IntN(4) == 0:
			scores := p.Card.State().Scores()
			must(0, g.Fill(scores[random.IntN(len(scores))]))
		case !rolled:
			for p.Dice.Len() < 5 {
				p.Dice = p.Dice.With(1 + random.IntN(6))
			}
			must(0, g.Roll(p.Dice))
		case g.Seat() == 0:
			solution := must(cache.Solve(t.Context(), p.Card, solver.Win(g.Cards()[1:]...)))
			must(0, g.Play(must(solution.Advise(p))[0].Move))
		default:
			must(0, g.Play(p.Moves()[random.IntN(len(p.Moves()))]))
		}
	}
	return g
}

func TestWholeTables(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	forWin := 0.0
	for _, seats := range []int{2, 2, 3, engine.MaxPlayers} {
		g := playOut(t, seats, random)
		players := must(review.Game(t.Context(), cache, g))
		forWin += players[0].Errors
		if coached := players[0]; coached.Cost != 0 || coached.WinErrors != 0 || len(coached.Mistakes()) > 0 {
			t.Errorf("the coach makes mistakes in\n%s", g)
		}
		sums := make([]float64, 1+6*seats)
		for seat, p := range players {
			for moment := range sums {
				sums[moment] += p.Course[moment].Chance
			}
			won := p.Course[len(p.Course)-1].Chance > 0
			if won != slices.Contains(g.Winners(), seat) || p.Cost > p.Errors+1e-9 || math.Abs(p.Expected+p.Luck-p.Errors+p.Unseen-p.Final) > 1e-9 {
				t.Errorf("%s has %+v in\n%s", p.Name, p.Figures, g)
			}
		}
		if slices.Min(sums) < 1-1e-9 || slices.Max(sums) > 1+1e-9 {
			t.Errorf("the chances add up to %v", sums)
		}
	}
	if forWin == 0 {
		t.Error("the coach never gave up points")
	}
}

func TestPointsDecideWhileTheWinDoesNotFit(t *testing.T) {
	g := playOut(t, 2, rand.New(rand.NewPCG(7, 8)))
	_, err := review.Game(t.Context(), solver.NewCache(solver.Options{MaxMemory: 1}), g)
	refusal, refused := errors.AsType[*memory.Error](err)
	if !refused {
		t.Fatalf("got %v", err)
	}
	players, err := review.Game(t.Context(), solver.NewCache(solver.Options{MaxMemory: refusal.Need}), g)
	if err != nil {
		t.Fatalf("after %q: %v", refusal, err)
	}
	for _, p := range players {
		first, last := p.Course[0], p.Course[len(p.Course)-1]
		if d := p.Decisions[0]; first.HasChance || !last.HasChance || d.Opponents != nil || d.Cost.Points != d.Loss {
			t.Errorf("%s starts with %+v and %+v, and ends with %+v", p.Name, first, d, last)
		}
	}
}
