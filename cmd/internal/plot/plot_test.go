package plot

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/yahtzee/yahtzee/cmd/internal/histogram"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/estimate"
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
	lost, err = format.Draw(&out, "a caption", []report.Scores{{Label: label, Distribution: &solver.Distribution{PMF: []float64{0, 1}, Mean: 1}}}, nil)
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

// The scores of two dice have chances that anyone can check.
func twoDice() report.Scores {
	pmf := make([]float64, 13)
	for throw := range 36 {
		pmf[2+throw/6+throw%6] += 1.0 / 36
	}
	return report.Scores{Distribution: &solver.Distribution{PMF: pmf}}
}

func checkSteps(t *testing.T, got plotter.XYs, edges, heights []float64) {
	t.Helper()
	if len(got) != 2*len(heights) {
		t.Fatalf("got %v, want %d steps", got, len(heights))
	}
	for i, point := range got {
		if point.X != edges[(i+1)/2] || math.Abs(point.Y-heights[i/2]) > 1e-12 {
			t.Errorf("point %d is %v, want {%v %v}", i, point, edges[(i+1)/2], heights[i/2])
		}
	}
}

func TestStepsStandOverTheirScores(t *testing.T) {
	steps := shares(twoDice(), histogram.Bins{Low: 0, Step: 5, Count: 3})
	checkSteps(t, steps, []float64{-0.5, 4.5, 9.5, 14.5}, []float64{6.0 / 36, 24.0 / 36, 6.0 / 36})
	tail := chances(twoDice(), 10, 20)
	checkSteps(t, tail, []float64{9.5, 10.5, 11.5, 12.5}, []float64{-math.Log10(6), -math.Log10(12), -math.Log10(36)})
}

func TestTicksNameTheirPlaces(t *testing.T) {
	for want, ticks := range map[string][]plot.Tick{
		"[{150 150} {200 200} {250 250} {300 300} {350 350} {400 400}]": scoreTicks(130, 420),
		"[{0 0%} {0.01 1%} {0.02 2%} {0.03 3%} {0.04 4%}]":              percentTicks(0, 0.045),
		"[{0 0%} {0.2 20%} {0.4 40%}]":                                  percentTicks(-0.1, 1.3)[:3],
		"[{0 all} {-1 1 in 10} {-2 1 in 100} {-3 1 in 1,000}]":          decadeTicks(-3, 0),
	} {
		if got := fmt.Sprint(ticks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASeatWithoutGamesHasNoMark(t *testing.T) {
	marks, bars := shareMarks([]estimate.Estimate{{Games: 9, Value: 0.5, Margin: 0.1}, {}, {Games: 9, Value: 0.4, Margin: 0.2}}, 0.25)
	want := "[{0.25 0.5} {2.25 0.4}] [{0.1 0.1} {0.2 0.2}]"
	if got := fmt.Sprint(marks.XYs, bars.YErrors); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
