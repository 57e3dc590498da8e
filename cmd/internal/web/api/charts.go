package api

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// A chartRequest gives a card, or else a game for whose turn and dice the chart is.
type chartRequest struct {
	cardRequest
	Record string
}

// A chartView is the chances of final scores, with the best play for points.
type chartView struct {
	Low    int       `json:"low"`
	Step   int       `json:"step"`
	Shares []float64 `json:"shares"`
	// Games is how many were simulated, or 0 if the chances are exact.
	Games uint64 `json:"games"`
	// Middle is the scores between which four games in five end.
	Middle [2]int `json:"middle"`
}

// An effort says up to how many open boxes a chart is exact. In the first turns that would take seconds
// and half a gigabyte, so it simulates enough games that the bars look the same.
type effort struct {
	exactBoxes int
	games      uint64
}

var (
	cardEffort = effort{9, 100_000}
	// Dice lead to many cards, and change with every roll.
	diceEffort = effort{7, 20_000}
)

func (e effort) lighter() effort { return effort{e.exactBoxes - 2, e.games / 4} }

func (a *API) chances(ctx context.Context, r chartRequest) (*chartView, error) {
	p, err := a.chartPosition(ctx, r)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprint(p.Card.Rules(), " ", p)
	return a.charts.get(ctx, key, func() (*chartView, error) { return a.chart(ctx, p) })
}

// chartPosition has no dice unless five wait for a move.
func (a *API) chartPosition(ctx context.Context, r chartRequest) (engine.Position, error) {
	if r.Record == "" {
		card, err := r.card()
		return engine.Position{Card: card}, err
	}
	t, err := a.open(ctx, gameRequest{Record: r.Record})
	if err != nil {
		return engine.Position{}, err
	}
	p, rolled := t.Position()
	if !rolled {
		p = engine.Position{Card: p.Card}
	}
	return p, nil
}

func (a *API) chart(ctx context.Context, p engine.Position) (*chartView, error) {
	policy, err := a.cache.Optimal(ctx, p.Card)
	if err != nil {
		return nil, err
	}
	work := cardEffort
	starts := map[engine.State]float64{p.Card.State(): 1}
	if p.Roll > 0 {
		work = diceEffort
		starts, err = turnEnds(policy, p)
		if err != nil {
			return nil, err
		}
	}
	if a.light {
		work = work.lighter()
	}
	if p.Card.State().Open().Len() <= work.exactBoxes {
		d, err := mix(starts, func(card engine.Card, _ float64) (*solver.Distribution, error) {
			return solver.Distribute(ctx, card, policy, a.chartOptions)
		})
		if err == nil {
			return newChartView(d, 0), nil
		}
		// It does not fit in memory, and a simulation needs little.
	}
	d, err := mix(starts, func(card engine.Card, chance float64) (*solver.Distribution, error) {
		games := uint64(math.Ceil(chance * float64(work.games)))
		config := sims.Config{Card: card, Games: games, Workers: a.chartOptions.Workers, MaxMemory: a.chartOptions.MaxMemory}
		result, err := sims.Simulate(ctx, config, policy)
		if err != nil {
			return nil, err
		}
		return &result.Distribution, nil
	})
	if err != nil {
		return nil, err
	}
	return newChartView(d, work.games), nil
}

// turnEnds returns the chance of each state in which a policy can end the turn.
func turnEnds(policy *solver.Policy, p engine.Position) (map[engine.State]float64, error) {
	state := p.Card.State()
	ends := map[engine.State]float64{}
	var chances [462]float64 // of the dice on the table, by their index
	chances[engine.Cup(5).Index(p.Dice)] = 1
	for roll := p.Roll; roll <= state.Rules.Rolls(); roll++ {
		var next [462]float64
		for dice := range engine.Cup(5).Rolls() {
			chance := chances[engine.Cup(5).Index(dice)]
			if chance == 0 {
				continue
			}
			m, err := policy.Move(engine.Position{Card: p.Card, Dice: dice, Roll: roll}, 0)
			if err != nil {
				return nil, err
			}
			if b, scores := m.Box(); scores {
				ends[state.After(state.Score(dice, b))] += chance
			} else {
				held, _ := m.Held()
				next[engine.Cup(5).Index(held)] += chance
			}
		}
		rollTheRest(&next)
		chances = next
	}
	return ends, nil
}

// rollTheRest turns the chances of held dice into those of whole rolls, by adding one die at a time.
func rollTheRest(chances *[462]float64) {
	for _, dice := range slices.Backward(slices.Collect(engine.Cup(5).Sets())) {
		for face := 1; face <= 6 && dice.Len() < 5; face++ {
			chances[engine.Cup(5).Index(dice.With(face))] += chances[engine.Cup(5).Index(dice)] / 6
		}
	}
}

// mix returns the final scores of games that start in each state with its chance.
// States that differ only in their total play alike, so from is asked once for all of them.
func mix(starts map[engine.State]float64, from func(card engine.Card, chance float64) (*solver.Distribution, error)) (*solver.Distribution, error) {
	alike := map[string][]engine.State{}
	for state := range starts {
		key := fmt.Sprint(state.Marks, state.Upper)
		alike[key] = append(alike[key], state)
	}
	var pmf []float64
	// The sums are made in a fixed order, so that a chart is the same every time.
	for _, key := range slices.Sorted(maps.Keys(alike)) {
		states := alike[key]
		slices.SortFunc(states, func(a, b engine.State) int { return a.Total - b.Total })
		chance := 0.0
		for _, state := range states {
			chance += starts[state]
		}
		lowest := states[0]
		d := &solver.Distribution{PMF: append(make([]float64, lowest.Total), 1)}
		if !lowest.Done() {
			var err error
			d, err = from(lowest.Card(), chance)
			if err != nil {
				return nil, err
			}
		}
		for _, state := range states {
			pmf = addShifted(pmf, d.PMF, state.Total-lowest.Total, starts[state])
		}
	}
	return &solver.Distribution{PMF: pmf}, nil
}

func addShifted(sum, pmf []float64, shift int, weight float64) []float64 {
	missing := max(0, shift+len(pmf)-len(sum))
	sum = append(sum, make([]float64, missing)...)
	for score, chance := range pmf {
		sum[score+shift] += weight * chance
	}
	return sum
}

func newChartView(d *solver.Distribution, games uint64) *chartView {
	scores := report.Scores{Distribution: d}
	bins := report.NewBins([]report.Scores{scores}, 48, 0.005)
	view := &chartView{Low: bins.Low, Step: bins.Step, Games: games, Middle: [2]int{d.Quantile(0.1), d.Quantile(0.9)}}
	for bin := range bins.Count {
		view.Shares = append(view.Shares, scores.Between(bins.Start(bin), bins.Start(bin+1)))
	}
	return view
}
