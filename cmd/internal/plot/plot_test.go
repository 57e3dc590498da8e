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

// picture draws a single score, which must be enough.
func picture(t *testing.T, path, label string) (file, lost string) {
	format, err := FormatOf(path)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	lost, err = format.Draw(&out, "a caption", []report.Scores{{Label: label, Distribution: &solver.Distribution{PMF: []float64{0, 1}, Mean: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	return contents(out.Bytes()), lost
}

func TestALabelStaysText(t *testing.T) {
	for path, want := range map[string]string{"a.PNG": "\x89PNG", "a.svg": "Zoë &lt;b&gt; (mean 1.00)", "a.pdf": "Zo\xeb <b>"} {
		if file, _ := picture(t, path, "Zoe\u0308 <b>"); !strings.Contains(file, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}

func TestLettersAreDrawnOrReported(t *testing.T) {
	for path, want := range map[string]string{"a.png": "日本", "a.pdf": "日本", "a.svg": ""} {
		if _, lost := picture(t, path, "Łódź Жук Ωμέγα □ 日本日"); lost != want {
			t.Errorf("%s loses %q, want %q", path, lost, want)
		}
	}
	lacking, _ := picture(t, "a.png", "日本")
	standIns, _ := picture(t, "a.png", "□□")
	if lacking != standIns {
		t.Error("a lost letter leaves no mark")
	}
	// In a PDF they are shapes, of which a round letter has more curves than a straight one.
	round, _ := picture(t, "a.pdf", "Ю")
	straight, _ := picture(t, "a.pdf", "Ш")
	if strings.Count(round, " c\n") <= strings.Count(straight, " c\n") {
		t.Error("the PDF lacks the shape of a Cyrillic letter")
	}
}
