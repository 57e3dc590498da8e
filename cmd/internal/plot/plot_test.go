package plot

import (
	"bytes"
	"compress/zlib"
	"io"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/solver"
)

// contents returns a file with its compressed streams opened.
func contents(file []byte) string {
	text := bytes.Clone(file)
	for stream := range bytes.SplitSeq(file, []byte("stream\n")) {
		if r, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			plain, _ := io.ReadAll(r)
			text = append(text, plain...)
		}
	}
	return string(text)
}

// Even a single score must be drawn, and a label must stay the text that it is.
func TestFormats(t *testing.T) {
	scores := []report.Scores{{Label: "Zoë <中>", Distribution: &solver.Distribution{PMF: []float64{0, 1}, Mean: 1}}}
	for path, want := range map[string]string{"a.PNG": "\x89PNG", "a.svg": "Zoë &lt;中&gt; (mean 1.00)", "a.pdf": "Zo\xeb <?>"} {
		format, err := FormatOf(path)
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := format.Draw(&file, "a caption", scores); err != nil || !strings.Contains(contents(file.Bytes()), want) {
			t.Errorf("%s lacks %q, or %v", path, want, err)
		}
	}
}
