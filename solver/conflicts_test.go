package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/internal/forward"
	"github.com/yahtzee/yahtzee/solver/parallel"
)

// plainConflict goes through every position that the advice can lead to, and returns the highest chance times loss.
func plainConflict(s *solver.Solution, start engine.State, rules engine.RulesOfThumb) (worst float64) {
	for states := map[engine.State]float64{start: 1}; len(states) > 0; {
		next := map[engine.State]float64{}
		for state, chance := range states {
			card, holds := state.Card(), map[engine.Dice]float64{{}: chance}
			for roll := 1; len(holds) > 0 && !state.Done(); roll++ {
				rolls := map[engine.Dice]float64{}
				for held, chance := range holds {
					for _, l := range landings(state.Rules.Cup(), held) {
						rolls[l.dice] += chance * l.chance
					}
				}
				clear(holds)
				for dice, chance := range rolls {
					p := engine.Position{Card: card, Dice: dice, Roll: roll}
					choices, obedient := must(s.Advise(p)), rules.Moves(p)
					first := slices.IndexFunc(choices, func(c solver.Choice) bool { return slices.Contains(obedient, c.Move) })
					worst = max(worst, chance*choices[first].Loss)
					if held, ok := choices[0].Move.Held(); ok {
						holds[held] += chance
						continue
					}
					b, _ := choices[0].Move.Box()
					after := state.After(p.Score(b))
					after.Upper, after.Total = min(after.Upper, state.Rules.UpperGoal()), 0
					next[after] += chance
				}
			}
		}
		states = next
	}
	return worst
}

func TestConflictsAgainstAPlainSearch(t *testing.T) {
	found := 0
	for n := range 12 {
		random := rand.New(rand.NewPCG(uint64(n), 34))
		card := playRandomly(t, random, pick(random, randomRules(random), engine.Rules{}), 3).Cards()[0]
		rules := obey(randomRulesOfThumb(random, card.State())...).RulesOfThumb()
		s := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{}))
		got := must(forward.NewConflictSearch(card.State()).Run(parallel.Job{Context: t.Context()}, s.Points(), []engine.RulesOfThumb{rules}))[0]
		near(t, fmt.Sprint(rules, " from ", card), got.Chance*got.Loss, plainConflict(s, card.State(), rules), 1e-10)
		if got.Loss > 0 {
			found++
		}
	}
	if found < 4 {
		t.Errorf("only %d cases have a conflict", found)
	}
}
