package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/plot"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

// exportFlags are the files that every command about final scores can write.
type exportFlags struct {
	csv, plot string
	format    plot.Format
}

func (f *exportFlags) add(cmd *cobra.Command, columns string) {
	addFlag(cmd, &f.csv, csvFile.parsePath, "csv", "FILE", "", "write the final scores as CSV: "+columns)
	addFlag(cmd, &f.plot, f.parsePlot, "plot", "FILE", "", "draw the final scores to a .png, .svg or .pdf file")
}

func (f *exportFlags) parsePlot(path string) (_ string, err error) {
	f.format, err = plot.FormatOf(path)
	return path, err
}

// An export is an answer about final scores.
type export interface {
	CSV(io.Writer) error
	Caption() string
	Scores() []report.Scores
}

// finish writes the exports, and makes all outputs appear.
func (f *exportFlags) finish(o *outputs, e export) error {
	if err := o.write(f.csv, e.CSV); err != nil {
		return err
	}
	lost := ""
	err := o.write(f.plot, func(w io.Writer) (err error) {
		if match, ok := e.(report.Match); ok {
			lost, err = f.format.DrawMatch(w, match)
		} else {
			lost, err = f.format.Draw(w, e.Caption(), e.Scores())
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := o.commit(); err != nil {
		return err
	}
	o.warnOfLetters(f.plot, lost)
	return nil
}

// warnOfLetters says which letters a plot could not draw, if any.
func (s *streams) warnOfLetters(path, lost string) {
	if lost != "" {
		warning := fmt.Sprintf("%q shows boxes for %q, which its font cannot draw: an .svg plot keeps every letter", path, lost)
		fmt.Fprintln(s.err, "yahtzee:", warning)
	}
}
