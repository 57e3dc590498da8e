package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheProgressBarLeavesABlankLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var written strings.Builder
		s := streams{err: &written, progress: true}
		progress := s.showProgress("Solving")
		for _, done := range []float64{0.001, 0.5, 0.99} {
			time.Sleep(time.Second)
			progress(done)
		}
		s.hideProgress()
		// Each carriage return starts writing over the same line.
		var line []rune
		for text := range strings.SplitSeq(written.String(), "\r") {
			over := []rune(text)
			line = append(over, line[min(len(over), len(line)):]...)
		}
		if !strings.Contains(written.String(), "50%") || strings.TrimSpace(string(line)) != "" || !strings.HasSuffix(written.String(), "\r") {
			t.Errorf("%q leaves %q", &written, string(line))
		}
	})
}
