package solver

import (
	"context"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// MaxWorkers is the limit on [Options.Workers].
const MaxWorkers = 1024

// Options say how to work, and never change a result. The zero value is fine.
type Options struct {
	// Workers is the number of goroutines that share the work. 0 means one for each core.
	Workers int
	// MaxMemory is the most bytes to use. Work that needs more is refused with a [memory.Error] before it starts.
	// 0 means 4 GiB.
	MaxMemory int64
	// Progress, if set, is told now and then what share of the work is done, from 0 to 1.
	// It is called by one goroutine at a time.
	Progress func(done float64)
}

// Part returns the options for a part of the work. Part(0.5, 1) reports its progress as the second half of o's.
func (o Options) Part(from, to float64) Options {
	o.Progress = parallel.Stretch(o.Progress, from, to)
	return o
}

// Job returns the job for work that needs the sum of some bytes, or an error if that is past the memory limit. If
// little memory is left over, the job gets fewer workers.
func (o Options) Job(ctx context.Context, needs ...int64) (parallel.Job, error) {
	if o.Workers < 0 || o.Workers > MaxWorkers {
		return parallel.Job{}, fmt.Errorf("cannot use %d workers: the limit is 1 to %d", o.Workers, MaxWorkers)
	}
	spare, err := memory.Fit(o.MaxMemory, needs...)
	workers := min(int64(parallel.Workers(o.Workers)), 1+spare/turn.WorkspaceBytes)
	return parallel.Job{Context: ctx, Workers: int(workers), Progress: o.Progress}, err
}

// Kernel names the routines that this processor runs: "avx512", "avx2", "neon" or "go".
func Kernel() string { return kernel.For(engine.Rules{}.Cup()).Name }
