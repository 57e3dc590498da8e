// Package timeshare shares one thread between pieces of work and the browser's messages. Go's WebAssembly
// interrupts no goroutine, and sees no message until all of them are blocked.
package timeshare

import (
	"cmp"
	"slices"
	"time"
)

// A Thread runs work in slices of time, the most urgent first. It is not for use by several real threads.
type Thread struct {
	slice   time.Duration
	later   func()
	ends    time.Time // of the current slice
	waiting []waiter
}

type waiter struct {
	rank int
	wake chan struct{}
}

// New returns a thread. Each call of later must lead to one of [Thread.Resume], after any messages that have arrived.
func New(slice time.Duration, later func()) *Thread {
	return &Thread{slice: slice, later: later}
}

// Pause returns at once while the slice lasts, and else waits for another. Lower ranks go first, and equal
// ones take turns. Work that is blocked on something else is not in line, so it never starves what it waits for.
func (t *Thread) Pause(rank int) {
	if time.Until(t.ends) > 0 {
		return
	}
	wake := make(chan struct{})
	t.waiting = append(t.waiting, waiter{rank, wake})
	t.later()
	<-wake
}

// Resume gives a slice to the first in line.
func (t *Thread) Resume() {
	slices.SortStableFunc(t.waiting, func(a, b waiter) int { return cmp.Compare(a.rank, b.rank) })
	first := t.waiting[0]
	t.waiting = t.waiting[1:]
	t.Begin()
	close(first.wake)
}

// Begin starts a slice, for work that has just arrived.
func (t *Thread) Begin() { t.ends = time.Now().Add(t.slice) }
