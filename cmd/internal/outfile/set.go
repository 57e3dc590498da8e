// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// Set is the outputs of one run. They are all opened before the work, and all appear after it.
type Set struct {
	mu     sync.Mutex
	inputs []fs.FileInfo // see Protect

	files []*File
	// stdout is the output that has taken standard output, if any.
	stdout *File
}

// Protect notes a file that the run reads, so that no output may replace it. It is safe for concurrent use.
func (s *Set) Protect(input io.Reader) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inputs = append(s.inputs, Behind(input))
}

// Open opens the names that are not empty, and fails at once if one could not be written. The name "-" is
// standard output. The caller must call [Set.Discard].
func (s *Set) Open(stdout, stderr io.Writer, names ...string) error {
	for _, name := range names {
		if name == "" {
			continue
		}
		if err := s.open(stdout, stderr, name); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) open(stdout, stderr io.Writer, name string) (err error) {
	f := &File{place: place{name: name}, set: s}
	isStdout := name == "-" || name == "/dev/stdout"
	if !isStdout {
		if f.place, err = find(name); err != nil {
			return err
		}
		isStdout = f.holds(Behind(stdout))
	}
	if err := s.checkFree(f, isStdout); err != nil {
		return err
	}
	s.files = append(s.files, f)
	// A file that standard output or standard error is redirected to must be appended to. Replacing it would lose its
	// content, and all that the stream writes later.
	switch {
	case isStdout:
		s.stdout = f
		f.buffer = bufio.NewWriterSize(stdout, bufferSize)
	case f.holds(Behind(stderr)):
		f.buffer = bufio.NewWriterSize(stderr, bufferSize)
	default:
		return f.create()
	}
	return nil
}

// checkFree refuses an output that is also an input or another output, under any name.
func (s *Set) checkFree(f *File, isStdout bool) error {
	if slices.ContainsFunc(s.inputs, f.holds) {
		return fmt.Errorf("%q is an input, which writing to it would destroy: give the output a file of its own", f.name)
	}
	for _, other := range s.files {
		if other.name == f.name {
			return fmt.Errorf("%q is named for two outputs: give each a file of its own", f.name)
		}
		if isStdout && other == s.stdout || !isStdout && other != s.stdout && other.same(f.place) {
			return fmt.Errorf("%q and %q are one file, named for two outputs: give each a file of its own", other.name, f.name)
		}
	}
	return nil
}

// Behind returns the file behind a stream, or nil if there is none.
func Behind(stream any) fs.FileInfo {
	file, _ := stream.(*os.File)
	info, _ := file.Stat() // which fails for nil
	return info
}

// TakesStdout reports whether one of the outputs is standard output.
func (s *Set) TakesStdout() bool { return s.stdout != nil }

// Get returns the output that was opened under a name.
func (s *Set) Get(name string) *File {
	return s.files[slices.IndexFunc(s.files, func(f *File) bool { return f.name == name })]
}

// Fill has a function write an output, unless its name is empty.
func (s *Set) Fill(name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	return write(s.Get(name))
}

// outlive ignores the error of a closed pipe, as long as another output or the answer still has a reader.
func (f *File) outlive(err error) error {
	if !ClosedPipe(err) {
		return err
	}
	f.unread = true
	if f.set.stdout == nil || slices.ContainsFunc(f.set.files, func(other *File) bool { return !other.unread }) {
		return nil
	}
	return err
}

// Commit makes all outputs appear, or none if one of them cannot be written to its end.
func (s *Set) Commit() error {
	for _, f := range s.files {
		if err := f.outlive(f.flush()); err != nil {
			return err
		}
	}
	return commit(s.files...)
}

// Discard removes whatever was not committed.
func (s *Set) Discard() {
	for _, f := range s.files {
		f.discard()
	}
}
