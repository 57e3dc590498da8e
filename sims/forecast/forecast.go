// Package forecast gives the chances of final scores from any moment of a game, quickly enough to show
// after every roll.
package forecast

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// Forecast is the chance of each final score. Of the embedded Distribution, only PMF is filled in.
type Forecast struct {
	solver.Distribution
	// Games is how many were simulated, or 0 if the chances are exact.
	Games uint64
}

// Effort limits the work of a forecast. With at most ExactBoxes open boxes the forecast is exact, and otherwise it simulates
// about Games games. An exact forecast in the first turns would take seconds and half a gigabyte.
type Effort struct {
	ExactBoxes int
	Games      uint64
}

// New returns the forecast for a player who follows a policy that plays for points. For the start of a turn, pass a position
// with roll 0 and no dice.
func New(ctx context.Context, policy *solver.Policy, p engine.Position, effort Effort, o solver.Options) (*Forecast, error) {
	starts, err := nextTurns(policy, p)
	if err != nil {
		return nil, err
	}
	if p.Card.State().Open().Len() <= effort.ExactBoxes {
		pmf, err := mix(starts, func(card engine.Card, _ float64) (*solver.Distribution, error) {
			return solver.Distribute(ctx, card, policy, o)
		})
		if err == nil {
			return &Forecast{Distribution: solver.Distribution{PMF: pmf}}, nil
		}
		// The exact distribution does not fit in memory, so fall back on a simulation, which needs little.
	}
	pmf, err := mix(starts, func(card engine.Card, chance float64) (*solver.Distribution, error) {
		games := uint64(math.Ceil(chance * float64(effort.Games)))
		result, err := sims.Simulate(ctx, sims.Config{Card: card, Games: games, Workers: o.Workers, MaxMemory: o.MaxMemory}, policy)
		if err != nil {
			return nil, err
		}
		return &result.Distribution, nil
	})
	return &Forecast{solver.Distribution{PMF: pmf}, effort.Games}, err
}

// nextTurns returns the chance of each state in which the next whole turn can begin.
func nextTurns(policy *solver.Policy, p engine.Position) (map[engine.State]float64, error) {
	state := p.Card.State()
	if p.Roll == 0 {
		return map[engine.State]float64{state: 1}, nil
	}
	starts := map[engine.State]float64{}
	err := policy.Follow(p, func(_ engine.Dice, score engine.Score, chance float64) {
		starts[state.After(score)] += chance
	})
	return starts, err
}

// mix returns the chance of each final score, given the chance of each starting state. from returns the distribution from
// one state. States that differ only in their total are played alike, so from is called once for each such group, and its
// result is shifted.
func mix(starts map[engine.State]float64, from func(card engine.Card, chance float64) (*solver.Distribution, error)) (pmf []float64, err error) {
	// The sums are made in a fixed order, so that a forecast is the same every time.
	states := slices.SortedFunc(maps.Keys(starts), func(a, b engine.State) int { return cmp.Or(compareProspects(a, b), a.Total-b.Total) })
	for len(states) > 0 {
		lowest := states[0]
		alike, chance := 0, 0.0
		for ; alike < len(states) && compareProspects(lowest, states[alike]) == 0; alike++ {
			chance += starts[states[alike]]
		}
		d := &solver.Distribution{PMF: append(make([]float64, lowest.Total), 1)}
		if !lowest.Done() {
			if d, err = from(lowest.Card(), chance); err != nil {
				return nil, err
			}
		}
		for _, state := range states[:alike] {
			pmf = addShifted(pmf, d.PMF, state.Total-lowest.Total, starts[state])
		}
		states = states[alike:]
	}
	return pmf, nil
}

// compareProspects orders states by every field except Total.
func compareProspects(a, b engine.State) int {
	switch {
	case a.Fifty == b.Fifty:
		return cmp.Or(cmp.Compare(a.Filled, b.Filled), a.Upper-b.Upper, a.Spare()-b.Spare())
	case a.Fifty:
		return 1
	}
	return -1
}

func addShifted(sum, pmf []float64, shift int, weight float64) []float64 {
	missing := max(0, shift+len(pmf)-len(sum))
	sum = append(sum, make([]float64, missing)...)
	for score, chance := range pmf {
		sum[score+shift] += float64(weight * chance)
	}
	return sum
}
