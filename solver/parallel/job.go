package parallel

import (
	"context"
	"slices"
)

// A Job says how to run a piece of work: when to stop, on how many goroutines, and where to report progress.
type Job struct {
	Context context.Context
	// Workers is the number of goroutines. 0 means one for each core.
	Workers int
	// Progress, if set, is told what share of the job is done, by one goroutine at a time.
	Progress func(done float64)
}

// Part returns the job for a part of the work. Part(0.5, 1) reports its progress as the second half of j's.
func (j Job) Part(from, to float64) Job {
	j.Progress = Stretch(j.Progress, from, to)
	return j
}

// Stretch returns a progress function that maps 0 to from and 1 to to, and then calls whole. If whole is nil, so is the
// result.
func Stretch(whole func(done float64), from, to float64) func(done float64) {
	if whole == nil {
		return nil
	}
	return func(done float64) { whole(from + float64(done*(to-from))) }
}

// A Crew holds a scratch buffer for each worker. Each buffer is created when first needed, and reused by later jobs.
type Crew[Scratch any] struct {
	create  func() *Scratch
	workers []*Scratch
}

// NewCrew returns a crew whose scratch buffers are made by create.
func NewCrew[Scratch any](create func() *Scratch) *Crew[Scratch] {
	return &Crew[Scratch]{create: create}
}

// Each does a job that consists of the tasks 0 to n-1. The first error stops all workers.
func (c *Crew[Scratch]) Each(j Job, n int, do func(ctx context.Context, w *Scratch, task int) error) error {
	for len(c.workers) < Workers(j.Workers) {
		c.workers = append(c.workers, nil)
	}
	return Each(j.Context, j.Workers, n, func(ctx context.Context, worker, task int) error {
		if c.workers[worker] == nil {
			c.workers[worker] = c.create()
		}
		err := do(ctx, c.workers[worker], task)
		if worker == 0 && j.Progress != nil {
			j.Progress(float64(task+1) / float64(n))
		}
		return err
	})
}

// Workers returns the scratch buffers that have been created so far.
func (c *Crew[Scratch]) Workers() []*Scratch {
	return slices.DeleteFunc(slices.Clone(c.workers), func(w *Scratch) bool { return w == nil })
}
