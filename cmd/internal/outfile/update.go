package outfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// ErrChanged says that another program has written to a file, or is writing to it.
var ErrChanged = errors.New("another program has changed it")

// Update replaces a file that holds the old text, or nothing. Of several programs that update a file
// from the same text one succeeds, and the others get [ErrChanged].
func Update(name, old, text string) error {
	p, err := find(name)
	if err != nil {
		return err
	}
	f := &File{place: p}
	defer f.discard()
	if err := f.create(); err != nil {
		return err
	}
	_, _ = f.buffer.WriteString(text) // an error comes back from flush
	if err := f.flush(); err != nil || p.direct() {
		return err
	}
	unlock, err := lock(p.path)
	if err != nil {
		return p.explain(err)
	}
	defer unlock()
	if err := checkText(p.path, old); err != nil {
		return p.explain(err)
	}
	return commit(f)
}

// lock waits for its turn at a file. A turn is short, so it gives up after a few seconds.
func lock(path string) (unlock func(), err error) {
	for range 1000 {
		unlock, err = tryLock(path)
		if !errors.Is(err, ErrChanged) {
			break
		}
		time.Sleep(3 * time.Millisecond)
	}
	return unlock, err
}

func checkText(path, want string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, int64(len(want))+1))
	if err == nil && len(text) > 0 && string(text) != want {
		return ErrChanged
	}
	return err
}
