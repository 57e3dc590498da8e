package timeshare

import (
	"testing"
	"testing/synctest"
	"time"
)

// In the test's clock each task takes a millisecond, and a slice two.
func TestUrgentWorkGoesFirstAndTheRestTakesTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		steps := make(chan string, 100)
		owed := make(chan struct{}, 100)
		thread := New(2*time.Millisecond, func() { owed <- struct{}{} })
		settle := func() {
			time.Sleep(time.Second)
			synctest.Wait()
		}
		start := func(name string, rank int) {
			thread.Begin()
			go func() {
				for range 6 {
					thread.Pause(rank)
					steps <- name
					time.Sleep(time.Millisecond)
				}
			}()
			settle()
		}
		start("a", 1)
		start("b", 1)
		start("M", 0)
		for len(owed) > 0 {
			<-owed
			thread.Resume()
			settle()
		}
		close(steps)
		got := ""
		for name := range steps {
			got += name
		}
		if want := "aabbMMMMMMaabbaabb"; got != want {
			t.Errorf("the order is %s, want %s", got, want)
		}
	})
}
