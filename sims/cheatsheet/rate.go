package cheatsheet

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// Rating is a sheet with exact measures of how well it plays.
type Rating struct {
	*Sheet
	// Mean is the sheet's mean final score, and Optimal is the mean final score of optimal play.
	Mean, Optimal float64
	// Worths has, for each line, the points that a game loses if that line is left out.
	Worths []float64
}

// Loss returns the points that the sheet gives up in an average game.
func (r *Rating) Loss() float64 { return turn.Loss(r.Optimal, r.Mean) }

// Rate computes a sheet's rating exactly, without simulating games.
func Rate(ctx context.Context, s *Sheet, o solver.Options) (*Rating, error) {
	if _, err := o.Job(ctx, forecastBytes(s.Rules)); err != nil {
		return nil, err
	}
	const solving = 0.05 // of the time
	best, err := solver.Solve(ctx, engine.NewCard(s.Rules), solver.Goal{}, o.Part(0, solving))
	if err != nil {
		return nil, err
	}
	return rate(ctx, s, best.Value(), o.Part(solving, 1))
}

func rate(ctx context.Context, s *Sheet, optimal float64, o solver.Options) (*Rating, error) {
	bytes := forecastBytes(s.Rules)
	job, err := o.Job(ctx, bytes)
	if err != nil {
		return nil, err
	}
	spare, _ := memory.Fit(o.MaxMemory, bytes)
	job.Workers = int(min(int64(job.Workers), 1+spare/bytes))
	means := make([]float64, len(s.Lines)+1) // means[i] is the mean without line i, and the last is the mean of the whole sheet
	err = parallel.NewCrew(func() *Sheet { return new(*s) }).Each(job, len(means), func(ctx context.Context, shorter *Sheet, i int) error {
		memory.Release(bytes)
		shorter.Lines = slices.Delete(slices.Clone(s.Lines), i, min(i+1, len(s.Lines)))
		means[i] = newForecast(ctx, shorter).toCome(engine.Marks{})[0]
		return ctx.Err()
	})
	r := &Rating{Sheet: s, Mean: means[len(s.Lines)], Optimal: optimal}
	for _, without := range means[:len(s.Lines)] {
		r.Worths = append(r.Worths, r.Mean-without)
	}
	return r, err
}
