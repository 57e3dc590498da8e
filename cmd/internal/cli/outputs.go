package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/plot"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/strategy"
)

// A fileFormat is what an output holds.
type fileFormat struct {
	name       string
	extensions []string // the usual one first
}

var (
	csvFile       = fileFormat{"CSV", []string{".csv"}}
	decisionsFile = fileFormat{"JSON Lines or CSV", []string{".jsonl", ".ndjson", ".csv"}}
	htmlFile      = fileFormat{"HTML", []string{".html", ".htm"}}
	textFile      = fileFormat{"plain text", []string{".txt"}}
)

// wellKnown lists the extensions that stand for a particular format. It leaves out .txt, which suits every text file.
var wellKnown = strings.Fields(`
	.csv .tsv .json .jsonl .ndjson .xml .yaml .yml .toml .html .htm .md .tex .sql
	.parquet .pq .arrow .feather .avro .orc .npy .npz .pkl .pickle .h5 .hdf5 .nc .mat .rds .rdata .dta .sav
	.pt .pth .safetensors .tfrecord .msgpack .cbor .bson .db .sqlite .sqlite3 .duckdb
	.xls .xlsx .xlsm .xlsb .ods .numbers .doc .docx .odt .rtf .pages .ppt .pptx .epub .pdf .ps .eps
	.png .jpg .jpeg .gif .svg .webp .bmp .tif .tiff
	.gz .gzip .tgz .bz2 .xz .lzma .lz4 .zst .zstd .br .zip .7z .rar .tar`)

// parsePath reads the name of a file to write in this format. It refuses the extension of another format.
func (f fileFormat) parsePath(path string) (string, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains(wellKnown, extension) && !slices.Contains(f.extensions, extension) {
		return "", fmt.Errorf("%q would hold %s, which is not what %s means: end its name in %s", path, f.name, extension, f.extensions[0])
	}
	return parsePath(path)
}

// openOutputs opens the paths that are not empty. If one is standard output, the answer goes to standard error.
func (s *streams) openOutputs(paths ...string) error {
	s.atEnd(s.outputs.Discard)
	err := s.outputs.Open(s.out, s.err, paths...)
	if s.outputs.TakesStdout() {
		s.out = s.err
		s.colour = false
	}
	return err
}

// reportFlags are those of every command that reports on final scores.
type reportFlags struct {
	csv, plot, title string
	format           plot.Format
	atLeast, atMost  []int
	json             bool
}

func (f *reportFlags) add(cmd *cobra.Command, csvColumns string) {
	addFlag(cmd, &f.csv, csvFile.parsePath, "csv", "FILE", "", "save the final scores as a CSV file, whose columns are "+csvColumns)
	addFlag(cmd, &f.plot, f.parsePlot, "plot", "FILE", "", "save a chart of the final scores, as a .png, .svg or .pdf file")
	f.addTitle(cmd)
	addListFlag(cmd, &f.atLeast, strategy.ParseScore, "at-least", "N", "also show the chance of a final score of N or more; may be repeated")
	addListFlag(cmd, &f.atMost, strategy.ParseScore, "at-most", "N", "also show the chance of a final score of N or less; may be repeated")
	addJSON(cmd, &f.json)
}

func (f *reportFlags) parsePlot(path string) (_ string, err error) {
	f.format, err = plot.FormatOf(path)
	return path, err
}

func (f *reportFlags) addTitle(cmd *cobra.Command) {
	addFlag(cmd, &f.title, parseTitle, "title", "TEXT", "", "put this title on the chart that --plot saves")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.title != "" && f.plot == "" {
			return errors.New("--title is the title of a plot: add --plot FILE")
		}
		f.format.Title = f.title
		return nil
	}
}

func parseTitle(text string) (string, error) {
	const longest = 120
	if n := utf8.RuneCountInString(text); n < 1 || n > longest {
		return "", fmt.Errorf("a title must have 1 to %d characters, and this one has %d", longest, n)
	}
	return text, nil
}

// marksOf returns the scores that were asked about, for the plot.
func marksOf(r scoreReport) (marks []plot.Mark) {
	atLeast, atMost := r.Limits()
	for _, n := range atLeast {
		marks = append(marks, plot.Mark{Score: n})
	}
	for _, n := range atMost {
		marks = append(marks, plot.Mark{Score: n, OrLess: true})
	}
	return marks
}

func distinct(scores []int) []int { return slices.Compact(slices.Sorted(slices.Values(scores))) }

// A scoreReport is an answer about final scores.
type scoreReport interface {
	answer
	CSV(io.Writer) error
	Caption() string
	Scores() []report.Scores
	Limits() (atLeast, atMost []int)
}

// finish writes the CSV and the plot, if they were asked for, and prints the answer.
func (f *reportFlags) finish(s *streams, r scoreReport) error {
	s.hideProgress()
	if err := s.outputs.Fill(f.csv, r.CSV); err != nil {
		return err
	}
	return f.drawAndPrint(s, r, func(w io.Writer) (string, error) {
		if match, ok := r.(report.Match); ok {
			return f.format.DrawMatch(w, match)
		}
		return f.format.Draw(w, r.Caption(), r.Scores(), marksOf(r))
	})
}

// drawAndPrint writes the plot, if it was asked for, and prints the answer.
func (f *reportFlags) drawAndPrint(s *streams, r answer, draw func(io.Writer) (lost string, err error)) error {
	s.hideProgress()
	lost := ""
	err := s.outputs.Fill(f.plot, func(w io.Writer) (err error) {
		lost, err = draw(w)
		return err
	})
	if err != nil {
		return err
	}
	if lost != "" {
		fmt.Fprintf(s.err, "yahtzee: the font of %q cannot draw %q, so it shows empty boxes instead: save the plot as .svg to keep every letter\n", f.plot, lost)
	}
	return s.print(r, f.json)
}
