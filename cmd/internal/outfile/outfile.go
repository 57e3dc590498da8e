// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// File is written as a draft, which takes the place of any older file when it is committed.
// A device, a pipe or an inherited descriptor has no draft, and is written directly.
type File struct {
	place  Place
	file   *os.File
	buffer *bufio.Writer
}

// drafts are the files that the program must remove before it ends.
var drafts = struct {
	sync.Mutex
	open      map[*File]bool
	abandoned bool
}{open: map[*File]bool{}}

var errAbandoned = errors.New("the program is ending")

// Create starts a file, and fails at once if it could not be written. An older one stays until [Commit].
// The caller must call [File.Discard].
func (p Place) Create() (*File, error) {
	f := &File{place: p}
	if err := f.open(); err != nil {
		return nil, p.explain(err)
	}
	f.buffer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

func (f *File) open() (err error) {
	p := f.place
	switch {
	case p.descriptor != "":
		f.file, err = openDescriptor(p.descriptor)
		return err
	case p.direct():
		f.file, err = os.OpenFile(p.name, os.O_WRONLY, 0)
		return err
	case p.old == nil:
		return f.openDraft(filepath.Dir(p.path), 0o666)
	}
	// Opening the old file shows that it may be replaced.
	old, err := os.OpenFile(p.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = old.Close() // nothing was written
	err = f.openDraft(filepath.Dir(p.path), 0o600)
	if err != nil {
		// A file may be writable in a folder that is not.
		err = f.openDraft(os.TempDir(), 0o600)
	}
	return err
}

func (f *File) openDraft(folder string, mode fs.FileMode) (err error) {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.abandoned {
		return errAbandoned
	}
	name := filepath.Join(folder, ".yahtzee-"+rand.Text()+".part")
	f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	drafts.open[f] = true
	return nil
}

// explain names the user's file, and not its draft.
func (p Place) explain(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: fmt.Sprintf("%q", p.name), Err: cmp.Or(errors.Unwrap(err), err)}
}

// Write adds to the file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.buffer.Write(data)
	return n, f.place.explain(err)
}

// Flush writes out what is left, so that only [Commit] remains. Nothing can be written after it.
func (f *File) Flush() error {
	err := f.buffer.Flush()
	if err == nil && !f.place.direct() {
		err = f.file.Sync()
	}
	return f.place.explain(cmp.Or(err, f.file.Close()))
}

// Commit puts flushed files in their places. [Abandon] comes before all of them or after.
func Commit(files ...*File) error {
	drafts.Lock()
	defer drafts.Unlock()
	for _, f := range files {
		if f.place.direct() {
			continue
		}
		if drafts.abandoned {
			return f.place.explain(errAbandoned)
		}
		if err := f.place.take(f.file.Name()); err != nil {
			return f.place.explain(err)
		}
	}
	return nil
}

// take gives a draft the place's name. Where the folder allows no new names, it copies the draft instead.
func (p Place) take(draft string) error {
	if p.old == nil {
		return os.Rename(draft, p.path)
	}
	_ = os.Chmod(draft, p.old.Mode().Perm()) // which some file systems do not support
	if os.Rename(draft, p.path) == nil {
		return nil
	}
	from, err := os.Open(draft)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(p.path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}

// Discard removes the draft, unless it was committed.
func (f *File) Discard() {
	drafts.Lock()
	defer drafts.Unlock()
	f.discard()
}

func (f *File) discard() {
	_ = f.file.Close() // it may be closed already
	if drafts.open[f] {
		_ = os.Remove(f.file.Name()) // and gone, if it was committed
		delete(drafts.open, f)
	}
}

// Abandon removes all drafts, and lets no file be started or committed from then on. It is for a program
// that is interrupted, and must end even if its work is stuck.
func Abandon() {
	drafts.Lock()
	defer drafts.Unlock()
	drafts.abandoned = true
	for f := range drafts.open {
		f.discard()
	}
}
