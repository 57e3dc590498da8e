package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
	"github.com/yahtzee/yahtzee/cmd/internal/plot"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
)

// outputs are the files of one run. They are all opened before the work, and all appear after it.
type outputs struct {
	writers map[string]io.Writer // by path
	files   []*outfile.File
	stdout  *bufio.Writer // if "-" is among them
}

// openOutputs opens the paths that are not empty. If one is "-", it takes standard output, and the
// answer goes to standard error. The caller must call discard.
func (s *streams) openOutputs(ctx context.Context, paths ...string) (*outputs, error) {
	o := &outputs{writers: map[string]io.Writer{}}
	taken := map[string]bool{}
	for _, path := range paths {
		if path == "" {
			continue
		}
		full, err := filepath.Abs(path)
		if err == nil && taken[full] {
			err = fmt.Errorf("%q is named for two outputs: give each a file of its own", path)
		}
		if taken[full] = true; err == nil {
			err = o.open(s, path)
		}
		if err != nil {
			o.discard()
			return nil, err
		}
	}
	context.AfterFunc(ctx, o.discard) // even if the command is stuck on a pipe
	return o, nil
}

func (o *outputs) open(s *streams, path string) error {
	if path == "-" || path == "/dev/stdout" {
		o.stdout = bufio.NewWriterSize(s.out, 1<<16)
		o.writers[path], s.out, s.colour = o.stdout, s.err, false
		return nil
	}
	file, err := outfile.Create(path)
	if err == nil {
		o.writers[path], o.files = file, append(o.files, file)
	}
	return err
}

// write fills one output, if it was asked for.
func (o *outputs) write(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return failed(write(o.writers[path]))
}

func (o *outputs) commit() error {
	for _, step := range []func(*outfile.File) error{(*outfile.File).Finish, (*outfile.File).Commit} {
		for _, file := range o.files {
			if err := step(file); err != nil {
				return err
			}
		}
	}
	if o.stdout != nil {
		return o.stdout.Flush()
	}
	return nil
}

func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
}

// exportFlags are the files that every command about final scores can write.
type exportFlags struct {
	csv, plot string
	format    plot.Format
}

func (f *exportFlags) add(cmd *cobra.Command, columns string) {
	addFlag(cmd, &f.csv, parsePath, "csv", "FILE", "", "write the final scores as CSV: "+columns)
	addFlag(cmd, &f.plot, func(path string) (_ string, err error) {
		f.format, err = plot.FormatOf(path)
		return path, err
	}, "plot", "FILE", "", "draw the final scores to a .png, .svg or .pdf file")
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
	if err := o.write(f.plot, func(w io.Writer) error { return f.format.Draw(w, e.Caption(), e.Scores()) }); err != nil {
		return err
	}
	return o.commit()
}
