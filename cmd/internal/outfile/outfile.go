// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is written under another name, and takes its own when it is committed.
type File struct {
	*bufio.Writer
	name string // as the user gave it
	path string // with links followed; empty for a device or a pipe, which is written directly
	file *os.File
}

// Create starts a file, and fails at once if it could not be written. An older one stays until [File.Commit].
func Create(name string) (*File, error) {
	f := &File{name: name}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.name != "" && !os.IsPathSeparator(f.name[len(f.name)-1]):
		f.path = f.name
	case err != nil:
		return err
	default:
		// Opening the old file shows that it may be replaced.
		if f.file, err = os.OpenFile(f.name, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
			return err
		}
		_ = f.file.Close() // nothing was written
		if f.path, err = filepath.EvalSymlinks(f.name); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(f.path), ".yahtzee-"+rand.Text()+".part")
	if f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil && old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // which some file systems do not support
	}
	return err
}

// explain names the user's file, and not the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: fmt.Sprintf("%q", f.name), Err: cmp.Or(errors.Unwrap(err), err)}
}

// Write adds to the file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.Writer.Write(data)
	return n, f.explain(err)
}

// Finish writes out what is left, so that only the new name remains to be given.
func (f *File) Finish() error {
	err := f.Flush()
	if err == nil && f.path != "" {
		err = f.file.Sync()
	}
	return f.explain(cmp.Or(err, f.file.Close()))
}

// Commit gives a finished file its name.
func (f *File) Commit() error {
	if f.path == "" {
		return nil
	}
	return f.explain(os.Rename(f.file.Name(), f.path))
}

// Discard removes what was written, unless it was committed.
func (f *File) Discard() {
	_ = f.file.Close() // it may be closed already
	if f.path != "" {
		_ = os.Remove(f.file.Name()) // and gone, if it was committed
	}
}

// Replace writes a whole file.
func Replace(name, text string) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Discard()
	_, _ = f.WriteString(text) // an error comes back from Finish
	if err := f.Finish(); err != nil {
		return err
	}
	return f.Commit()
}
