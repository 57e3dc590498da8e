package cli

import (
	"context"

	"github.com/yahtzee/yahtzee/cmd/internal/learn"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/solver"
)

// assess says how good the players of several games are, with a progress bar. One game is spared the wait.
func (s *streams) assess(ctx context.Context, games []report.Reviewed, o solver.Options) (learn.Assessment, error) {
	if len(games) < 2 {
		return learn.Assessment{}, nil
	}
	reviewed := make([]learn.Reviewed, len(games))
	for i, g := range games {
		reviewed[i] = learn.Reviewed{Game: g.Game, Players: g.Players}
	}
	var stop func()
	o.Progress, stop = s.working("Comparing with optimal play")
	defer stop()
	return learn.Assess(ctx, reviewed, o)
}
