package web

import (
	"context"
	"sync"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

// A chartView is the chances of final scores from a card, with the best play for points.
type chartView struct {
	Low    int       `json:"low"`
	Step   int       `json:"step"`
	Shares []float64 `json:"shares"`
	// Games is how many were simulated, or 0 if the chances are exact.
	Games uint64 `json:"games"`
	// Middle is the scores between which four games in five end.
	Middle [2]int `json:"middle"`
}

// charts works out one chart at a time, and keeps the small results.
type charts struct {
	options solver.Options
	queue   chan struct{}

	mu    sync.Mutex
	known map[engine.State]*chartView
}

const mostCharts = 4096

func newCharts(o solver.Options) *charts {
	return &charts{options: o, queue: make(chan struct{}, 1), known: map[engine.State]*chartView{}}
}

func (s *server) chances(ctx context.Context, r cardRequest) (*chartView, error) {
	card, err := r.card()
	if err != nil {
		return nil, err
	}
	return s.charts.of(ctx, card)
}

func (c *charts) find(card engine.Card) *chartView {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.known[card.State()]
}

func (c *charts) of(ctx context.Context, card engine.Card) (*chartView, error) {
	if view := c.find(card); view != nil {
		return view, nil
	}
	select {
	case c.queue <- struct{}{}:
		defer func() { <-c.queue }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if view := c.find(card); view != nil {
		return view, nil
	}
	d, games, err := c.finalScores(ctx, card)
	if err != nil {
		return nil, err
	}
	scores := report.Scores{Distribution: d}
	bins := report.NewBins([]report.Scores{scores}, 48, 0.005)
	view := &chartView{Low: bins.Low, Step: bins.Step, Games: games, Middle: [2]int{d.Quantile(0.1), d.Quantile(0.9)}}
	for bin := range bins.Count {
		view.Shares = append(view.Shares, scores.Between(bins.Start(bin), bins.Start(bin+1)))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.known) >= mostCharts {
		clear(c.known)
	}
	c.known[card.State()] = view
	return view, nil
}

// finalScores is exact once that is quick. In the first turns it would take seconds and half a gigabyte,
// so it simulates enough games that the bars look the same.
func (c *charts) finalScores(ctx context.Context, card engine.Card) (d *solver.Distribution, games uint64, err error) {
	const exactBoxes, enoughGames = 9, 100_000
	policy, err := solver.Optimal(ctx, card, solver.Goal{}, c.options)
	if err != nil {
		return nil, 0, err
	}
	if card.State().Open().Len() <= exactBoxes {
		d, err = solver.Distribute(ctx, card, policy, c.options)
		return d, 0, err
	}
	result, err := sims.Simulate(ctx, sims.Config{Card: card, Games: enoughGames, Workers: c.options.Workers}, policy)
	if err != nil {
		return nil, 0, err
	}
	return &result.Distribution, enoughGames, nil
}
