package sims

import (
	"context"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
)

// Standing is how one strategy did in a comparison. Losses are in expected points per game.
type Standing struct {
	Result
	// Diff is the mean of its score minus that of the first strategy on the same dice.
	Diff, DiffStdErr float64
	// BeatsFirst is its chance of beating the first strategy when each has its own dice. A tie counts half.
	BeatsFirst float64
	// Loss is what its moves gave up against the best ones. It estimates how far the strategy is below optimal play,
	// with far less noise than comparing mean scores.
	Loss, LossStdErr float64
	// LossDiff is the mean of its loss minus that of the first strategy on the same dice.
	LossDiff, LossDiffStdErr float64
	// PairedStdErr[j] is the standard error of its loss minus the loss of strategy j.
	PairedStdErr []float64
	// LossAfterRoll, LossByTurn and LossByBox each add up to Loss. LossAfterRoll has an entry for each roll of a turn:
	// see [LossRolls]. LossByTurn starts with the first turn of an empty card. LossByBox charges all of a turn's losses
	// to the box that the turn ended in.
	LossAfterRoll []float64
	LossByTurn    []float64
	LossByBox     map[engine.Box]float64
	// Costliest has its worst decisions, the worst first, no two with the same dice and move.
	Costliest []Mistake
}

// LossRolls returns the length of [Standing.LossAfterRoll]: the usual rolls of a turn, and one entry for all spare rolls.
func LossRolls(rules engine.Rules) int {
	if rules.HasSpare() {
		return rules.Rolls() + 1
	}
	return rules.Rolls()
}

// Mistake is a decision that gave up expected points.
type Mistake struct {
	engine.Decision
	Game uint64
	Best engine.Move
	Loss float64
}

// Compare plays each strategy on the same dice, and has the solver grade every move.
func Compare(ctx context.Context, c Config, strategies ...Strategy) ([]Standing, error) {
	r, err := newRun(ctx, c, strategies...)
	if err != nil {
		return nil, err
	}
	r.enter(Best(solver.Goal{})) // its table grades the moves
	const bytesInATurn = 10
	if err := r.prepare(bytesInATurn); err != nil {
		return nil, err
	}
	solution, err := r.Cache.Solve(ctx, c.Card, solver.Goal{})
	if err != nil {
		return nil, err
	}
	comparison := &comparison{run: r, cards: r.newCardRun(c.EachCompared != nil), packed: &policyRun{run: r}}
	comparison.totals = newComparisonTotals(len(strategies))
	for _, p := range r.players {
		comparison.all = append(comparison.all, &contestant{player: p, grades: grades{solution: solution}})
	}
	size := cardBatch
	gameBytes := cardGameBytes + policyGameBytes + (4+8)*int64(len(strategies))
	if comparison.cards.logged {
		size = loggedBatch
		gameBytes = gameBytes + r.logBytes() + memory.Of[Game](len(strategies))
	}
	if err := r.batches(size, gameBytes, comparison.playBatch); err != nil {
		return nil, err
	}
	return comparison.standings()
}

// A comparison plays each batch once for each strategy, in the fastest way that can play it.
type comparison struct {
	*run
	cards  *cardRun
	packed *policyRun
	all    []*contestant
	totals comparisonTotals
}

// comparisonTotals has the paired statistics of a comparison.
type comparisonTotals struct {
	losses pairedSamples
	diffs  []sample // each strategy's score minus that of the first
}

func newComparisonTotals(strategies int) comparisonTotals {
	return comparisonTotals{newPairedSamples(strategies), make([]sample, strategies)}
}

// fill sets the paired statistics of standings whose Result is already set.
func (t *comparisonTotals) fill(standings []Standing) {
	for i := range standings {
		s := &standings[i]
		s.Diff, s.DiffStdErr = t.diffs[i].mean(), t.diffs[i].stdErr()
		s.Loss, s.LossStdErr, s.PairedStdErr = t.losses.figures(i)
		s.LossDiff, s.LossDiffStdErr = s.Loss-standings[0].Loss, s.PairedStdErr[0]
		s.BeatsFirst = s.Beats(&standings[0].Distribution)
	}
	standings[0].BeatsFirst = 0.5 // exactly
}

// gameResults has, for each game of a batch, the points scored and the expected points given up.
type gameResults struct {
	gains  []int32
	losses []float64
}

// A contestant is one strategy of a comparison, and its results so far.
type contestant struct {
	*player
	tally  tally
	grades grades

	// In this batch:
	gameResults
	games []Game // if they are logged
}

func (c *comparison) isPacked(one *contestant) bool { return c.canPack(one.player) && !c.cards.logged }

// play plays one contestant's games of a batch.
func (c *comparison) play(one *contestant, firstGame uint64, games int) error {
	one.gains = resized(one.gains, games)
	one.losses = resized(one.losses, games)
	if c.isPacked(one) {
		clear(one.losses)
		return c.packed.play(one.player, firstGame, games, &one.tally, &one.grades, &one.gameResults)
	}
	if err := c.cards.play(one.player, firstGame, games, &one.tally, &one.grades); err != nil {
		return err
	}
	one.games = one.games[:0]
	for game := range c.cards.slots {
		one.gains[game] = c.cards.slots[game].gain
		one.losses[game] = c.cards.slots[game].loss
		if c.cards.logged {
			one.games = append(one.games, c.cards.finished(firstGame, game))
		}
	}
	return nil
}

func (c *comparison) playBatch(firstGame uint64, games int) error {
	for _, one := range c.all {
		if err := c.play(one, firstGame, games); err != nil {
			return err
		}
	}
	losses := make([]float64, len(c.all))
	for game := range games {
		for i, one := range c.all {
			losses[i] = one.losses[game]
			c.totals.diffs[i].add(float64(one.gains[game] - c.all[0].gains[game]))
		}
		c.totals.losses.add(losses)
	}
	if !c.cards.logged {
		return nil
	}
	return c.inOrder(games, func(game int) error {
		played := make([]Game, len(c.all))
		for i := range played {
			played[i] = c.all[i].games[game]
		}
		return c.EachCompared(played)
	})
}

func (c *comparison) standings() ([]Standing, error) {
	standings := make([]Standing, len(c.all))
	for i, one := range c.all {
		s := &standings[i]
		s.Result = *one.tally.result(c.Config)
		for m := 0; m < len(one.grades.costliest) && c.isPacked(one); m++ {
			if err := c.restoreCard(one.Strategy, &one.grades.costliest[m]); err != nil {
				return nil, err
			}
		}
		if err := s.addGrades(&one.grades, c.Config); err != nil {
			return nil, err
		}
	}
	c.totals.fill(standings)
	return standings, nil
}

func (s *Standing) addGrades(g *grades, c Config) error {
	perGame := func(sum exactSum) float64 { return sum.value() / float64(c.Games) }
	rules := c.Card.Rules()
	for _, loss := range g.byRoll[:LossRolls(rules)] {
		s.LossAfterRoll = append(s.LossAfterRoll, perGame(loss))
	}
	for _, loss := range g.byTurn[:rules.Boxes().Len()] {
		s.LossByTurn = append(s.LossByTurn, perGame(loss))
	}
	s.LossByBox = map[engine.Box]float64{}
	for b := range c.Card.State().Open().All() {
		s.LossByBox[b] = perGame(g.byBox[b])
	}
	s.Costliest = g.costliest
	for i, m := range s.Costliest {
		choices, err := g.solution.Advise(m.Position)
		if err != nil {
			return err
		}
		s.Costliest[i].Best = choices[0].Move
	}
	return nil
}
