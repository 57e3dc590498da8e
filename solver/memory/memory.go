// Package memory decides whether work fits in a memory limit. Each table says how large it will be, and [Fit]
// adds them up before any of them is solved.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"unsafe"
)

// DefaultLimit is the memory that work may take unless told otherwise: 4 GiB.
const DefaultLimit = 4 << 30

// Fit returns the bytes that remain of a limit after all the needs. If they do not fit, it returns an [Error] with
// their sum. A limit of 0 means [DefaultLimit].
func Fit(limit int64, needs ...int64) (spare int64, err error) {
	limit = cmp.Or(limit, DefaultLimit)
	spare = limit
	for _, need := range needs {
		spare -= need
	}
	if spare < 0 {
		return 0, &Error{Need: limit - spare, Limit: limit}
	}
	return spare, nil
}

// Error refuses work that needs more bytes than its limit.
type Error struct {
	Need, Limit int64
}

// Error rounds the need up, so that a user can take that number as the new limit.
func (e *Error) Error() string {
	const mib = 1 << 20
	limit := strconv.FormatFloat(math.Round(1000*float64(e.Limit)/mib)/1000, 'f', -1, 64)
	return fmt.Sprintf("this needs %d MiB, which is past the memory limit of %s MiB (max-memory)", (e.Need+mib-1)/mib, limit)
}

// Of returns the bytes that n values of a type take.
func Of[T any](n int) int64 {
	var value T
	return int64(n) * int64(unsafe.Sizeof(value))
}

// Release runs the garbage collector if the caller has just dropped many bytes. Otherwise the next tables could be
// allocated before the old ones are freed, and the process would grow past the limit.
func Release(bytes int64) {
	if bytes > 8<<20 {
		runtime.GC()
	}
}
