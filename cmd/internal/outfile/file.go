package outfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const bufferSize = 1 << 16

// File is an output. It is written to a temporary file, the draft, which replaces any older file when it is committed.
// A device, a pipe or an inherited descriptor has no draft, and is written directly.
type File struct {
	place
	set    *Set
	buffer *bufio.Writer
	handle *os.File // nil for standard output and standard error
	draft  string
	unread bool
}

// drafts are the files that the program must remove before it ends.
var drafts = struct {
	sync.Mutex
	open      map[*File]bool
	abandoned bool
}{open: map[*File]bool{}}

var errAbandoned = errors.New("the program is ending")

// create fails at once if the file could not be written. The caller must call discard.
func (f *File) create() (err error) {
	switch {
	case f.descriptor != "":
		f.handle, err = openDescriptor(f.descriptor)
	case f.direct():
		f.handle, err = os.OpenFile(f.name, os.O_WRONLY, 0)
	case f.old == nil:
		err = f.openDraft(filepath.Dir(f.path), 0o666)
	default:
		err = f.openReplacement()
	}
	f.buffer = bufio.NewWriterSize(f.handle, bufferSize)
	return f.explain(err)
}

func (f *File) openReplacement() error {
	// Opening the old file shows that it may be replaced.
	old, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = old.Close() // nothing was written
	if f.openDraft(filepath.Dir(f.path), 0o600) == nil {
		return nil
	}
	// A file may be writable in a folder that is not.
	return f.openDraft(os.TempDir(), 0o600)
}

func (f *File) openDraft(folder string, mode fs.FileMode) (err error) {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.abandoned {
		return errAbandoned
	}
	drafts.open[f] = true
	f.draft = filepath.Join(folder, ".yahtzee-"+rand.Text()+".part")
	f.handle, err = os.OpenFile(f.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return err
}

func (f *File) Write(data []byte) (int, error) {
	_, err := f.buffer.Write(data)
	return len(data), f.outlive(f.explain(err))
}

// Unread reports whether the output is a pipe whose reader has gone.
func (f *File) Unread() bool { return f.unread }

// flush writes out what is left, so that only commit remains. Nothing can be written after it.
func (f *File) flush() error {
	err := f.buffer.Flush()
	if err == nil && f.draft != "" {
		err = f.handle.Sync()
	}
	if err == nil && f.handle != nil {
		err = f.handle.Close()
	}
	return f.explain(err)
}

// commit puts flushed files in their places. [Abandon] cannot interrupt it halfway.
func commit(files ...*File) error {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.abandoned {
		return errAbandoned
	}
	for _, f := range files {
		if err := f.takePlace(); err != nil {
			return f.explain(err)
		}
	}
	return nil
}

// takePlace renames the draft, if there is one. Where the folder allows no new names, it copies the draft instead.
func (f *File) takePlace() error {
	switch {
	case f.draft == "":
		return nil
	case f.old == nil:
		return os.Rename(f.draft, f.path)
	}
	_ = os.Chmod(f.draft, f.old.Mode().Perm()) // which some file systems do not support
	if os.Rename(f.draft, f.path) == nil {
		return nil
	}
	from, err := os.Open(f.draft)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(f.path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}

// discard removes the draft, unless it was committed.
func (f *File) discard() {
	drafts.Lock()
	defer drafts.Unlock()
	f.removeDraft()
}

func (f *File) removeDraft() {
	_ = f.handle.Close() // it may be closed already
	if drafts.open[f] {
		_ = os.Remove(f.draft) // and gone, if it was committed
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
		f.removeDraft()
	}
}
