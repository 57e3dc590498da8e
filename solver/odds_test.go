package solver_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

func TestReferenceOdds(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/odds.jsonl")))) {
		var want struct {
			Pattern engine.Pattern
			Dice    engine.Dice
			Roll    int
			Value   float64
		}
		must(0, json.Unmarshal([]byte(line), &want))
		near(t, line, must(solver.OddsOf(want.Pattern.Fits(5), engine.Position{Dice: want.Dice, Roll: want.Roll})).Chance, want.Value, 1e-12)
	}
}

func TestOddsUnderAnyNumberOfRolls(t *testing.T) {
	for rolls, rules := range []string{"official,rolls=1", "official,rolls=2", "official", "official,rolls=4"} {
		oneSix := 1 - math.Pow(5.0/6, float64(rolls+1))
		near(t, rules, must(solver.OddsOf(engine.Pattern("66666").Fits(5), engine.Position{Card: cardOf(rules, "")})).Chance, math.Pow(oneSix, 5), 1e-14)
	}
}

// The hold must be the best move of a game with one box, which pays 1 for the pattern.
func TestOddsAgreeWithAdvice(t *testing.T) {
	for _, pattern := range []engine.Pattern{"aaabb", "12345/23456", "aabb", "16/25"} {
		card := cardOf("yacht,rolls=4,chance="+string(pattern)+":1", "open=chance,upper=0")
		s := must(solver.Solve(t.Context(), card, solver.Goal{}, solver.Options{}))
		for dice := range five.Rolls() {
			p := engine.Position{Card: card, Dice: dice, Roll: 1 + five.Index(dice)%4}
			odds, best := must(solver.OddsOf(pattern.Fits(5), p)), must(s.Advise(p))[0]
			near(t, p.String(), odds.Chance, best.Value, 1e-12)
			if held, holds := best.Move.Held(); holds && held != odds.Hold || odds.Made != (card.State().Score(dice, engine.Chance).Points > 0) {
				t.Errorf("%s: %+v, but the advice is %s", p, odds, best.Move)
			}
		}
	}
}

func TestOddsRefuseBadInput(t *testing.T) {
	dice := must(engine.ParseDice("12345"))
	for pattern, p := range map[engine.Pattern]engine.Position{"aa": {Dice: dice}, "aaa": {Roll: 1}, "aaaa": {Dice: dice, Roll: 4}} {
		if _, err := solver.OddsOf(pattern.Fits(5), p); err == nil {
			t.Errorf("%q in %s has odds", pattern, p)
		}
	}
}
