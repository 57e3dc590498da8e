package cli

import (
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
)

// working shows a progress bar on a terminal, once the work has taken half a second. It returns the
// function that takes the share done, and the one that removes the bar.
func (s *streams) working(what string) (progress func(done float64), stop func()) {
	if !s.progress {
		return nil, func() {}
	}
	const steps = 1000
	var mu sync.Mutex
	var bar *progressbar.ProgressBar
	var share float64
	stopped := false
	width := 0 // the most that the bar has covered
	show := func() {
		_ = bar.Set(min(int(share*steps), steps-1)) // a bar that cannot be drawn is no loss
		width = max(width, utf8.RuneCountInString(strings.Trim(bar.String(), "\r")))
	}
	timer := time.AfterFunc(500*time.Millisecond, func() {
		mu.Lock()
		defer mu.Unlock()
		if !stopped {
			bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(s.err), progressbar.OptionSetDescription(what),
				progressbar.OptionSetWidth(30), progressbar.OptionThrottle(80*time.Millisecond),
				progressbar.OptionSetPredictTime(true), progressbar.OptionSetRenderBlankState(true))
			show()
		}
	})
	progress = func(done float64) {
		mu.Lock()
		defer mu.Unlock()
		share = done
		if bar != nil && !stopped {
			show()
		}
	}
	return progress, func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		if bar != nil && !stopped {
			// On Windows the bar's own Clear only moves the cursor back, and the answer would land on top of it.
			_, _ = fmt.Fprintf(s.err, "\r%s\r", strings.Repeat(" ", width))
		}
		stopped = true
	}
}
