// Package guide works out material for learning the game: the odds of a turn, and a strategy guide for any rules.
package guide

import (
	"cmp"
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/internal/forward"
	"github.com/yahtzee/yahtzee/solver/internal/points"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Guide is a strategy guide for some rules.
type Guide struct {
	Rules engine.Rules
	// Expected is the expected final score with the best play.
	Expected float64
	// Tips has the cheapest first.
	Tips []Tip
	Par  []Par
	// Openings has the best move for each first roll of the game. OpeningList condenses them into a few lines.
	Openings    []Opening
	OpeningList []Step
	// Odds are those from the start of a turn.
	Odds       []Odds
	NearMisses []NearMiss
}

// New solves every figure of a guide.
func New(ctx context.Context, rules engine.Rules, o solver.Options) (*Guide, error) {
	const solved, priced = 0.05, 0.4 // shares of the time
	card := engine.NewCard(rules)
	search := forward.NewConflictSearch(card.State())
	job, err := o.Job(ctx, 2*solver.OptimalMemory(card, solver.Goal{}), search.Bytes())
	if err != nil {
		return nil, err
	}
	best, err := solver.Solve(ctx, card, solver.Goal{}, o.Part(0, solved))
	if err != nil {
		return nil, err
	}
	g := &Guide{Rules: rules, Expected: best.Value()}
	if g.Tips, err = beginnersTips(rules); err != nil {
		return nil, err
	}
	if err := g.priceTips(job.Part(solved, priced), best); err != nil {
		return nil, err
	}
	if err := g.findExceptions(job.Part(priced, 1), search, best); err != nil {
		return nil, err
	}
	g.Tips = withoutRepeats(g.Tips)
	if g.Par, err = parOfBoxes(best, rules); err != nil {
		return nil, err
	}
	if g.Openings, err = openings(best, card); err != nil {
		return nil, err
	}
	g.OpeningList = condense(rules, g.Openings)
	if g.Odds, err = BoxOdds(engine.Position{Card: card}); err != nil {
		return nil, err
	}
	g.NearMisses, err = nearMisses(card)
	return g, err
}

func (g *Guide) priceTips(job parallel.Job, best *solver.Solution) error {
	space, count := states.New(engine.State{Rules: g.Rules}, states.ByProspects), float64(len(g.Tips))
	for i, tip := range g.Tips {
		obedient := points.New(space, tip.Obey, false)
		obedient.Free = best.Points().Worth
		if err := obedient.Solve(job.Part(float64(i)/count, float64(i+1)/count)); err != nil {
			return err
		}
		g.Tips[i].Price = turn.Loss(best.Value(), obedient.Value(space.Start))
	}
	slices.SortStableFunc(g.Tips, func(a, b Tip) int { return cmp.Compare(a.Price, b.Price) })
	return nil
}

func (g *Guide) findExceptions(job parallel.Job, search *forward.ConflictSearch, best *solver.Solution) error {
	// Leave out the rules of a tip that costs nothing. It has no exception, and searching for one would take long.
	rules := make([]engine.RulesOfThumb, len(g.Tips))
	for i, tip := range g.Tips {
		if tip.Price > 0 {
			rules[i] = tip.Obey
		}
	}
	conflicts, err := search.Run(job, best.Points(), rules)
	if err != nil {
		return err
	}
	for i, conflict := range conflicts {
		if conflict.Loss == 0 {
			continue
		}
		if g.Tips[i].Worst, err = newException(conflict); err != nil {
			return err
		}
	}
	return nil
}
