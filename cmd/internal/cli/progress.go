package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
)

const progressSteps = 1000

// A progressBar is drawn by a goroutine of its own.
type progressBar struct {
	steps   atomic.Int64
	stop    chan struct{}
	drawing sync.WaitGroup
}

// showProgress shows a progress bar on a terminal, in place of any earlier one, until the command prints or ends.
// It returns the function that takes the share done.
func (s *streams) showProgress(what string) func(done float64) {
	s.hideProgress()
	b := &progressBar{stop: make(chan struct{})}
	if s.progress {
		s.bar = b
		b.drawing.Go(func() { b.draw(s.err, what) })
	}
	return func(done float64) { b.steps.Store(min(int64(done*progressSteps), progressSteps-1)) }
}

// hideProgress removes the progress bar, if there is one.
func (s *streams) hideProgress() {
	if s.bar != nil {
		close(s.bar.stop)
		s.bar.drawing.Wait()
		s.bar = nil
	}
}

// draw draws nothing for work that takes less than half a second.
func (b *progressBar) draw(w io.Writer, what string) {
	bar := progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(what),
		progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(true))
	width := 0 // the most that the bar has covered
	for pause := 500 * time.Millisecond; ; pause = 100 * time.Millisecond {
		select {
		case <-time.After(pause):
			_ = bar.Set64(b.steps.Load()) // a bar that cannot be drawn is no loss
			_ = bar.RenderBlank()         // which draws it even if it has not moved
			width = max(width, utf8.RuneCountInString(strings.Trim(bar.String(), "\r")))
		case <-b.stop:
			if width > 0 {
				// On Windows the bar's own Clear only moves the cursor back, and the answer would land on top of it.
				fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", width))
			}
			return
		}
	}
}
