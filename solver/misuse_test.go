package solver_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/turn"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMisuseGetsAnError(t *testing.T) {
	ctx, o := t.Context(), solver.Options{}
	p := position("open=c+y,upper=0,lower=0", "11346", 1)
	solved := must(solver.Solve(ctx, p.Card, solver.Goal{}, o))
	losses := func(p engine.Position, move string) error {
		return errorOf(solved.Losses([]engine.Decision{{Position: p, Move: must(engine.ParseMove(move))}}))
	}
	high, rich := engine.State{Upper: 200}.Card(), engine.State{Total: 9000}.Card()
	oneGame := sims.Config{Games: 1}
	var unsolved solver.Solution
	for i, c := range []struct {
		cause string
		err   error
	}{
		{"not 200", errorOf(solver.Solve(ctx, high, solver.Goal{}, o))},
		{"not 200", errorOf(solver.Solve(ctx, engine.Card{}, solver.Win(high), o))},
		{"not 200", errorOf(solver.Distribute(ctx, high, solver.Greedy(), o))},
		{"not 200", errorOf(cache.Solve(ctx, high, solver.Goal{}))},
		{"not 200", errorOf(solver.Greedy().Plans(turn.New(five), []engine.State{high.State()}))},
		{"not 9000", errorOf(sims.Simulate(ctx, sims.Config{Card: rich, Games: 1}, solver.Greedy()))},
		{"not 9000", errorOf(sims.Compare(ctx, sims.Config{Card: rich, Games: 1}, sims.Random(1)))},
		{"no strategy", errorOf(sims.Simulate(ctx, oneGame, nil))},
		{"no way to play", errorOf(sims.Compare(ctx, oneGame, solver.Greedy(), (*solver.Policy)(nil)))},
		{"no way to play", errorOf(sims.Simulate(ctx, oneGame, new(solver.Policy)))},
		{"no way to play", errorOf(sims.Simulate(ctx, oneGame, solver.TabulateWithUpper(nil)))},
		{"no way to play", errorOf(solver.Tabulate(nil).Move(p, 0))},
		{"no way to play", errorOf(solver.Distribute(ctx, p.Card, new(solver.Policy), o))},
		{"no way to play", errorOf(solver.Distribute(ctx, p.Card, nil, o))},
		{"never started", errorOf(new(bot.Bot).Move(p, 0))},
		{"is empty", errorOf(unsolved.Advise(p))},
		{"is empty", errorOf(unsolved.Expected(p.Card))},
		{"is empty", errorOf(unsolved.Losses(nil))},
		{"is empty", errorOf(unsolved.Explain(ctx, p, engine.Move{}, o))},
		{"do not contain 55", losses(p, "hold 55")},
		{"all five", losses(p, "hold 11346")},
		{"already filled", losses(p, "score ones")},
		{"must be scored", losses(engine.Position{Card: p.Card, Dice: p.Dice, Roll: 3}, "hold 1")},
		{"roll 0", losses(engine.Position{Card: p.Card, Dice: p.Dice}, "hold 1")},
		{"five dice", losses(engine.Position{Card: p.Card, Roll: 1}, "hold none")},
		{"finished", losses(engine.Position{Card: cardOf("", "open=none"), Dice: p.Dice, Roll: 1}, "hold 1")},
		{"only in a run", errorOf(sims.Best(solver.Goal{}).Move(p, 0))},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("case %d: got %v, want an error with %q", i, c.err, c.cause)
		}
	}
}

func TestZeroValuesThatWork(t *testing.T) {
	var fresh solver.Cache
	card := cardOf("yacht", "open=c,upper=0,lower=10")
	near(t, "a card's own value", must(fresh.Solve(t.Context(), card, solver.Goal{})).Value(), 10+70.0/3, 1e-12)
	var d solver.Distribution
	if got := fmt.Sprint(d.Quantile(0.5), d.Quantile(math.NaN()), d.AtLeast(1), d.Beats(&d)); got != "0 0 0 0" {
		t.Errorf("a distribution of no games gives %s", got)
	}
	for range new(solver.Solution).States() {
		t.Error("an empty solution has a state")
	}
}

// A state made by hand need not add up, and the highest one still has room for all that can come.
func TestOddStatesWork(t *testing.T) {
	rules := must(engine.ParseRules("upper-goal=105"))
	card := engine.State{Rules: rules, Marks: engine.Marks{Filled: rules.Boxes() &^ (3 << engine.Fives)}, Upper: 104, Total: engine.MaxTotal}.Card()
	optimal := must(solver.Optimal(t.Context(), card, solver.Goal{}, solver.Options{}))
	exact := must(solver.Distribute(t.Context(), card, optimal, solver.Options{}))
	played := must(sims.Simulate(t.Context(), sims.Config{Card: card, Games: 10_000}, optimal))
	near(t, "the mean", played.Mean, exact.Mean, 4*played.StdErr)
}
