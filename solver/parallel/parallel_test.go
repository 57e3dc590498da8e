package parallel_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/yahtzee/yahtzee/solver/parallel"
)

func TestWorkersDoEachTaskOnce(t *testing.T) {
	done, byWorker := make([]int, 1000), make([]int, 3)
	err := parallel.Each(t.Context(), len(byWorker), len(done), func(_ context.Context, worker, task int) error {
		done[task]++
		byWorker[worker]++
		return nil
	})
	if err != nil || slices.Min(done) != 1 || slices.Max(done) != 1 || byWorker[0]+byWorker[1]+byWorker[2] != len(done) {
		t.Errorf("got %v, with %v tasks by worker", err, byWorker)
	}
}

func TestWorkersStopAtAnError(t *testing.T) {
	broken := errors.New("broken")
	err := parallel.Each(t.Context(), 2, 1<<62, func(_ context.Context, _, task int) error {
		if task == 5 {
			return broken
		}
		return nil
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestCacheMakesAThingOnce(t *testing.T) {
	var queue parallel.Queue[int32]
	var stored atomic.Pointer[int32]
	var made atomic.Int32
	create := func() (*int32, error) {
		stored.Store(new(made.Add(1)))
		return stored.Load(), t.Context().Err()
	}
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if got, err := queue.FindOrMake(t.Context(), stored.Load, create); err != nil || *got != 1 {
				t.Errorf("got %d, %v", *got, err)
			}
		})
	}
	callers.Wait()
}

func TestWorkThatIsCancelledInAPauseStopsThere(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0
	pause := func() {
		if done == 3 {
			cancel()
		}
	}
	err := parallel.Each(parallel.WithPause(ctx, pause), 1, 10, func(context.Context, int, int) error {
		done++
		return nil
	})
	if done != 3 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d tasks were done, with the error %v", done, err)
	}
}
