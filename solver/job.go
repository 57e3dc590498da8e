package solver

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/yahtzee/yahtzee/solver/parallel"
)

const (
	// MaxWorkers is the limit on [Options.Workers].
	MaxWorkers = 1024
	// DefaultMaxMemory is the memory that a solve may take unless told otherwise: 4 GiB.
	DefaultMaxMemory = 4 << 30
)

// Options say how to work, and never change a result. The zero value is fine.
type Options struct {
	// Workers is the number of goroutines that share the work. 0 means one for each core.
	Workers int
	// MaxMemory is the most bytes to use for tables. Work that needs more is refused before it starts.
	// 0 means [DefaultMaxMemory].
	MaxMemory int64
	// Progress, if set, is told now and then what share of the work is done, from 0 to 1.
	// It is called by one goroutine at a time.
	Progress func(done float64)

	makeRoom func(bytes int64) // a cache's chance to drop what it keeps
}

func (o Options) maxMemory() int64 { return cmp.Or(o.MaxMemory, DefaultMaxMemory) }

// MemoryError refuses work that needs more bytes than its limit.
type MemoryError struct {
	Need, Limit int64
}

func (e *MemoryError) Error() string {
	const mib = 1 << 20
	return fmt.Sprintf("this needs at least %s MiB, which is past the memory limit of %s MiB (max-memory)",
		roughly(float64(e.Need)/mib), roughly(float64(e.Limit)/mib))
}

// roughly writes a small number to three digits, and a large one whole.
func roughly(x float64) string {
	if x < 100 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return strconv.FormatFloat(x, 'f', 0, 64)
}

// fit refuses work that needs too much memory.
func (o Options) fit(bytes int64) error {
	if bytes > o.maxMemory() {
		return &MemoryError{bytes, o.maxMemory()}
	}
	if o.makeRoom != nil {
		o.makeRoom(bytes)
	}
	return nil
}

// A job is one piece of work that workers share, and its stretch of the progress bar.
type job struct {
	Options
	ctx        context.Context
	workspaces []*workspace // one for each worker, made when first needed
	from, to   float64
}

func newJob(ctx context.Context, o Options) (job, error) {
	if o.Workers < 0 || o.Workers > MaxWorkers {
		return job{}, fmt.Errorf("%d workers: the limit is 1 to %d", o.Workers, MaxWorkers)
	}
	return job{o, ctx, make([]*workspace, parallel.Workers(o.Workers)), 0, 1}, nil
}

// part returns the job for a stretch of this one, given in shares of it.
func (j job) part(from, to float64) job {
	j.from, j.to = j.from+from*(j.to-j.from), j.from+to*(j.to-j.from)
	return j
}

// each calls do for 0 to n-1 in parallel, each worker with a workspace of its own.
func (j job) each(n int, do func(w *workspace, i int) error) error {
	return parallel.Each(j.ctx, len(j.workspaces), n, func(_ context.Context, worker, i int) error {
		if j.workspaces[worker] == nil {
			j.workspaces[worker] = newWorkspace()
		}
		if err := do(j.workspaces[worker], i); err != nil {
			return err
		}
		if worker == 0 && j.Progress != nil {
			j.Progress(j.part(0, float64(i+1)/float64(n)).to)
		}
		return nil
	})
}

// release collects large tables that have just become garbage. Left to itself, the collector would let
// the next ones be allocated first, and the process grow past the memory limit.
func release(bytes int64) {
	if bytes > 32<<20 {
		runtime.GC()
	}
}

// Part returns the options for a stretch of the progress bar, given in shares of it.
func (o Options) Part(from, to float64) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(done float64) { whole(from + done*(to-from)) }
	}
	return o
}
