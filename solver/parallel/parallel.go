// Package parallel shares work among goroutines for the solver, the simulator and the commands.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers returns n or, if that is 0, one for each core.
func Workers(n int) int { return cmp.Or(n, runtime.GOMAXPROCS(0)) }

type pauseKey struct{}

// WithPause returns a context under which [Each] calls pause before every task. Where goroutines are never
// interrupted, as in WebAssembly, pause can block to let other work run.
func WithPause(ctx context.Context, pause func()) context.Context {
	return context.WithValue(ctx, pauseKey{}, pause)
}

// Each calls do for the tasks 0 to n-1, on as many goroutines as [Workers] returns. Workers are numbered from 0, and
// each has one task at a time. The first error, or the end of the context, stops them all.
func Each(ctx context.Context, workers, n int, do func(ctx context.Context, worker, task int) error) error {
	var taken atomic.Int64
	pause, _ := ctx.Value(pauseKey{}).(func())
	group, running := errgroup.WithContext(ctx)
	for worker := range min(max(Workers(workers), 1), n) {
		group.Go(func() error {
			for {
				if pause != nil {
					pause()
				}
				task := int(taken.Add(1)) - 1
				if task >= n {
					return nil
				}
				if err := running.Err(); err != nil {
					return err
				}
				if err := do(running, worker, task); err != nil {
					return err
				}
			}
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// A Queue lets one caller at a time make something costly that others may want too.
// The zero value is ready for use.
type Queue[T any] struct {
	once sync.Once
	busy chan struct{}
}

// FindOrMake returns the result of find. If that is nil, it waits for earlier callers to finish and calls find again,
// since one of them may have made the same thing. Only then does it call create, which should store its result where
// find will see it.
func (q *Queue[T]) FindOrMake(ctx context.Context, find func() *T, create func() (*T, error)) (*T, error) {
	if found := find(); found != nil {
		return found, nil
	}
	q.once.Do(func() { q.busy = make(chan struct{}, 1) })
	select {
	case q.busy <- struct{}{}:
		defer func() { <-q.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if found := find(); found != nil {
		return found, nil
	}
	return create()
}
