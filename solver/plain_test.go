package solver_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

// plain is a slow solver that shares only the engine with the fast one. It recurses over whole states,
// and rolls all free dice at once.
type plain struct {
	payoff func(total int) float64
	obey   engine.RulesOfThumb
	known  map[engine.State]*plainTurn
}

type plainTurn struct {
	// holds[n] has the worth of each hold after n rolls, by its index. The turn starts from the empty hold in holds[0].
	holds [][]float64
}

// A landing is a roll that a hold can lead to, and the chance of that.
type landing struct {
	dice   engine.Dice
	chance float64
}

// landings lists the rolls that a hold can lead to.
func landings(cup engine.Cup, held engine.Dice) []landing { return allLandings()[cup][cup.Index(held)] }

var allLandings = sync.OnceValue(func() (all [engine.MaxDice + 1][][]landing) {
	for _, cup := range []engine.Cup{5, 6} {
		all[cup] = make([][]landing, cup.NumSets())
		for held := range cup.Sets() {
			chances := make([]float64, cup.NumRolls())
			var roll func(d engine.Dice, chance float64)
			roll = func(d engine.Dice, chance float64) {
				for face := 1; face <= 6 && d.Len() < cup.Len(); face++ {
					roll(d.With(face), chance/6)
				}
				if d.Len() == cup.Len() {
					chances[cup.Index(d)] += chance
				}
			}
			roll(held, 1)
			list := &all[cup][cup.Index(held)]
			for dice := range cup.Rolls() {
				if chance := chances[cup.Index(dice)]; chance > 0 {
					*list = append(*list, landing{dice, chance})
				}
			}
		}
	}
	return all
})

func (p *plain) worth(s engine.State) float64 {
	if s.Done() {
		return p.payoff(s.Total)
	}
	return p.turn(s).holds[0][s.Rules.Cup().Index(engine.Dice{})]
}

func (p *plain) turn(s engine.State) *plainTurn {
	if t, ok := p.known[s]; ok {
		return t
	}
	t, card, cup := &plainTurn{holds: make([][]float64, s.Rolls())}, s.Card(), s.Rules.Cup()
	p.known[s] = t
	for roll := s.Rolls(); roll >= 1; roll-- {
		best := make([]float64, cup.NumRolls())
		for dice := range cup.Rolls() {
			position := engine.Position{Card: card, Dice: dice, Roll: roll}
			for _, m := range p.obey.Moves(position) {
				best[cup.Index(dice)] = max(best[cup.Index(dice)], p.move(t, &position, m))
			}
		}
		holds := make([]float64, cup.NumSets())
		for held := range cup.Sets() {
			for _, l := range landings(cup, held) {
				holds[cup.Index(held)] += l.chance * best[cup.Index(l.dice)]
			}
		}
		t.holds[roll-1] = holds
	}
	return t
}

// move returns the worth of a move in a position of the turn t.
func (p *plain) move(t *plainTurn, position *engine.Position, m engine.Move) float64 {
	if b, scores := m.Box(); scores {
		return p.worth(position.Card.State().After(position.Score(b)))
	}
	held, _ := m.Held()
	return t.holds[position.Roll][position.Card.Rules().Cup().Index(held)]
}

func randomRoll(random *rand.Rand, cup engine.Cup, held engine.Dice) engine.Dice {
	for held.Len() < cup.Len() {
		held = held.With(1 + random.IntN(6))
	}
	return held
}

// loadedRoll favours one face, so that cards come near the upper bonus and jokers are common.
func loadedRoll(random *rand.Rand, cup engine.Cup, face int) (held engine.Dice) {
	for range 2 + random.IntN(cup.Len()-1) {
		held = held.With(face)
	}
	return randomRoll(random, cup, held)
}

func randomCard(random *rand.Rand, rules string, open int) engine.Card {
	card := cardOf(rules, "")
	for card.State().Open().Len() > open {
		boxes := slices.Collect(card.State().Open().All())
		b := boxes[random.IntN(len(boxes))]
		p := engine.Position{Card: card, Dice: loadedRoll(random, card.Rules().Cup(), 1+int(b)%6), Roll: card.Rules().Rolls()}
		if card.Rules().HasSpare() {
			p.Roll = 1 + random.IntN(card.State().Rolls())
		}
		card, _ = p.Fill(b) // which a joker may refuse
	}
	return card
}

var allRules = []string{"official", "official,joker=free", "official,joker=none,yahtzee-bonus=30", "official,yahtzee-bonus=0,upper-bonus=200", "yatzy", "yacht"}

// Here the worth of ending a turn depends on the roll. With saved rolls, one sweep serves every number of them.
func TestSpareRollsAgainstPlainSolver(t *testing.T) {
	for n, rules := range []string{
		"saved-rolls=on", "generala,saved-rolls=on,rolls=2", "kniffel,bonus-rolls=9,first-roll-bonus=30", "generala,rolls=1,bonus-rolls=7",
	} {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(n), 4))
			card := randomCard(random, rules, 2)
			checkAgainstPlain(t, random, card, false)
			checkAgainstPlain(t, random, card, true)
			checkPolicies(t, randomCard(random, rules, 4))
		})
	}
}

func TestAgainstPlainSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cases := 36
	if testing.Short() {
		cases = 6
	}
	for n := range cases {
		card := randomCard(random, allRules[n%len(allRules)], 2+n%5/4)
		checkAgainstPlain(t, random, card, n/len(allRules)%2 == 1)
	}
}

// checkAgainstPlain holds a card's value, and some advice on it, against the plain solver's.
func checkAgainstPlain(t *testing.T, random *rand.Rand, card engine.Card, forTarget bool) {
	goal, payoff := solver.Goal{}, func(total int) float64 { return float64(total) }
	if forTarget {
		expected := must(solver.Solve(t.Context(), card, goal, solver.Options{})).Value()
		target := max(int(expected)-15+random.IntN(45), 0)
		goal, payoff = solver.Target(target), func(total int) float64 { return float64(min(max(total-target+1, 0), 1)) }
	}
	checkGoalAgainstPlain(t, random, card, goal, payoff)
}

func checkGoalAgainstPlain(t *testing.T, random *rand.Rand, card engine.Card, goal solver.Goal, payoff func(int) float64) {
	slow := plain{payoff, goal.RulesOfThumb(), map[engine.State]*plainTurn{}}
	fast := must(solver.Solve(t.Context(), card, goal, solver.Options{}))
	near(t, card.String(), fast.Value(), slow.worth(card.State()), 1e-9)
	for range 30 {
		p := engine.Position{Card: card, Dice: loadedRoll(random, card.Rules().Cup(), 1+random.IntN(6)), Roll: 1 + random.IntN(card.State().Rolls())}
		for _, c := range must(fast.Advise(p)) {
			near(t, p.String()+": "+c.Move.String(), c.Value, slow.move(slow.turn(card.State()), &p, c.Move), 1e-9)
		}
	}
}

const five engine.Cup = 5
