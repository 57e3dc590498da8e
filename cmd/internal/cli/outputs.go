package cli

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/outfile"
)

// outputs are the files of one run. They are all opened before the work, and all appear after it.
type outputs struct {
	*streams
	all   []*output
	files []*outfile.File
	// stdout is the output that has taken standard output from the answer, if any.
	stdout *output
}

// An output is one file or stream.
type output struct {
	of    *outputs
	path  string
	place outfile.Place
	to    interface {
		io.Writer
		Flush() error
	}
	// unread is whether it is a pipe whose reader has gone.
	unread bool
}

// openOutputs opens the paths that are not empty. If one is standard output, as "-" is, the answer goes
// to standard error. The caller must call discard.
func (s *streams) openOutputs(paths ...string) (*outputs, error) {
	o := &outputs{streams: s}
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := o.open(path); err != nil {
			o.discard()
			return nil, err
		}
	}
	if o.stdout != nil {
		s.out = s.err
		s.colour = false
	}
	return o, nil
}

func (o *outputs) open(path string) (err error) {
	out := &output{of: o, path: path}
	isStdout := path == "-" || path == "/dev/stdout"
	if !isStdout {
		out.place, err = outfile.Find(path)
		if err != nil {
			return err
		}
		isStdout = out.place.Holds(fileOf(o.out))
	}
	if err := o.checkFree(out, isStdout); err != nil {
		return err
	}
	// To replace the file behind a stream would lose what it holds, and all that is written to it later.
	switch {
	case isStdout:
		out.to = bufio.NewWriterSize(o.out, 1<<16)
		o.stdout = out
	case out.place.Holds(fileOf(o.err)):
		out.to = bufio.NewWriterSize(o.err, 1<<16)
	default:
		file, err := out.place.Create()
		if err != nil {
			return err
		}
		out.to = file
		o.files = append(o.files, file)
	}
	o.all = append(o.all, out)
	return nil
}

// checkFree refuses an output that is also an input or another output, under any name.
func (o *outputs) checkFree(out *output, isStdout bool) error {
	if slices.ContainsFunc(o.inputs, out.place.Holds) {
		return fmt.Errorf("%q is an input, which writing to it would destroy: give the output a file of its own", out.path)
	}
	for _, other := range o.all {
		if other.path == out.path {
			return fmt.Errorf("%q is named for two outputs: give each a file of its own", out.path)
		}
		if isStdout && other == o.stdout || !isStdout && other != o.stdout && other.place.Same(out.place) {
			return fmt.Errorf("%q and %q are one file, named for two outputs: give each a file of its own", other.path, out.path)
		}
	}
	return nil
}

// fileOf returns the file behind a stream, or nil if there is none.
func fileOf(stream any) fs.FileInfo {
	file, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// get returns the output with a path, or nil if it was not asked for.
func (o *outputs) get(path string) *output {
	for _, out := range o.all {
		if out.path == path {
			return out
		}
	}
	return nil
}

// write fills one output, if it was asked for.
func (o *outputs) write(path string, write func(io.Writer) error) error {
	out := o.get(path)
	if out == nil {
		return nil
	}
	return failed(write(out))
}

func (out *output) Write(data []byte) (int, error) {
	if out.unread {
		return len(data), nil
	}
	_, err := out.to.Write(data)
	return len(data), out.outlive(err)
}

// outlive keeps a closed pipe from ending the run, as long as another output or the answer is wanted.
func (out *output) outlive(err error) error {
	if !closedPipe(err) {
		return err
	}
	out.unread = true
	if out.of.stdout == nil {
		return nil
	}
	for _, other := range out.of.all {
		if !other.unread {
			return nil
		}
	}
	return err
}

// commit makes all outputs appear, or none if one of them cannot be written to its end.
func (o *outputs) commit() error {
	for _, out := range o.all {
		if err := out.outlive(out.to.Flush()); err != nil {
			return err
		}
	}
	return outfile.Commit(o.files...)
}

func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
}
