package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func TestOnlyWhatCanBeGuaranteedIsCertain(t *testing.T) {
	// With 11223 in every turn, the best that a player can do is 2 + 4 + 3 above, and 9 in Chance.
	card := cardOf("", "4=0,5=0,6=0,3k=0,4k=0")
	for target, certain := range map[int]bool{0: true, 10: true, 19: false, 30: false} {
		if value := must(solver.Solve(t.Context(), card, solver.Target(target), solver.Options{})).Value(); (value == 1) != certain || value < 0.999 {
			t.Errorf("the chance of %d is %v", target, value)
		}
	}
}

// extreme is the final total with the worst dice or the best, by plain recursion over every roll and hold.
type extreme struct {
	worst bool
	known map[engine.State]int
}

// A holdAfter is the dice that are held after some roll of a turn.
type holdAfter struct {
	held engine.Dice
	roll int
}

func (e extreme) start(s engine.State) int {
	if _, ok := e.known[s]; !ok && !s.Done() {
		e.known[s] = e.hold(s, engine.Dice{}, 0, map[holdAfter]int{})
	}
	return max(e.known[s], s.Total)
}

func (e extreme) hold(s engine.State, held engine.Dice, roll int, known map[holdAfter]int) int {
	if final, ok := known[holdAfter{held, roll}]; ok {
		return final
	}
	var finals []int
	for _, l := range landings(s.Rules.Cup(), held) {
		p, best := engine.Position{Card: s.Card(), Dice: l.dice, Roll: roll + 1}, 0
		for _, m := range p.Moves() {
			best = max(best, e.move(p, m, known))
		}
		finals = append(finals, best)
	}
	known[holdAfter{held, roll}] = slices.Max(finals)
	if e.worst {
		known[holdAfter{held, roll}] = slices.Min(finals)
	}
	return known[holdAfter{held, roll}]
}

func (e extreme) move(p engine.Position, m engine.Move, known map[holdAfter]int) int {
	s := p.Card.State()
	if b, scores := m.Box(); scores {
		return e.start(s.After(p.Score(b)))
	}
	held, _ := m.Held()
	return e.hold(s, held, p.Roll, known)
}

func TestChancesAreZeroOrOneJustWhenThatIsSo(t *testing.T) {
	random := rand.New(rand.NewPCG(41, 42))
	for range 5 {
		rules := pick(random, engine.Rules{}, randomRules(random))
		card := laterCard(random, engine.NewCard(rules), 2)
		worst, best := extreme{true, map[engine.State]int{}}, extreme{false, map[engine.State]int{}}
		p := engine.Position{Card: card, Dice: randomRoll(random, card.Rules().Cup(), engine.Dice{}), Roll: 1 + random.IntN(rules.Rolls())}
		worstHolds, bestHolds := map[holdAfter]int{}, map[holdAfter]int{}
		for _, m := range []engine.Move{p.Moves()[0], pick(random, p.Moves()...)} {
			sure, most := worst.move(p, m, worstHolds), best.move(p, m, bestHolds)
			for _, target := range []int{sure, sure + 1, most, most + 1} {
				choices := must(solver.Advise(t.Context(), p, solver.Target(target), solver.Options{}))
				value := choiceOf(choices, m).Value
				if (value == 1) != (target <= sure) || (value == 0) != (target > most) {
					t.Errorf("%s with %s under %s ends on %d to %d, and has a chance of %v for %d", m, p, rules, sure, most, value, target)
				}
			}
		}
	}
}

// The estimate leaves out very small chances, and so comes to 0 and 1 well before the game is decided.
func TestALeadIsCertainOnlyBeyondTheOpponentsReach(t *testing.T) {
	opponent := cardOf("", "open=1+2+fh+ss+ls,upper=0,lower=5,yahtzee=0") // which can end on 115 at most
	for lower, certain := range map[int]bool{115: false, 116: true} {
		own := cardOf("", fmt.Sprintf("open=1+2+fh+ss+ls,upper=0,lower=%d,yahtzee=50", lower)) // which can score nothing more
		ahead := must(solver.Solve(t.Context(), own, solver.Win(opponent), solver.Options{})).Value()
		if (ahead == 1) != certain || ahead < 0.9999 {
			t.Errorf("with %d points, the chance is %v", lower, ahead)
		}
	}
	own := cardOf("", "open=1+2+fh+ss+ls,upper=0,lower=115,yahtzee=50")
	if behind := must(solver.Solve(t.Context(), opponent, solver.Win(own), solver.Options{})).Value(); behind == 0 || behind > 0.0001 {
		t.Errorf("a tie is possible, and the chance is %v", behind)
	}
}
