package outfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// A place is the location that a file name resolves to, whether or not the file exists yet.
type place struct {
	name       string      // as the user gave it
	path       string      // with links followed
	descriptor string      // the N of /dev/fd/N, if the name leads there
	old        fs.FileInfo // nil if nothing is there yet
}

// mostLinks is more links in a row than any system follows.
const mostLinks = 255

// find follows a name to its place.
func find(name string) (place, error) {
	p := place{name: name, path: name}
	old, err := os.Stat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return p, p.explain(err)
	}
	p.old = old
	err = p.followLinks()
	if p.direct() {
		return p, nil // which needs no path, and on Windows may have none
	}
	return p, p.explain(err)
}

// followLinks goes one link at a time, since the last may lead to no file yet. It stops at /dev/fd/N,
// because the file behind an inherited descriptor must not be replaced.
func (p *place) followLinks() error {
	for range mostLinks {
		folder, base := filepath.Split(p.path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return err
		}
		if sameFile(folder, "/dev/fd") {
			p.descriptor = base
			return nil
		}
		p.path = filepath.Join(folder, base)
		target, _ := os.Readlink(p.path) // which fails for all but a link
		switch {
		case target == "":
			return nil
		case filepath.IsAbs(target):
			p.path = target
		default: // Join would take out a ".." before the links in front of it are followed.
			p.path = folder + string(filepath.Separator) + target
		}
	}
	return errors.New("too many links")
}

func (p place) direct() bool { return p.descriptor != "" || p.old != nil && !p.old.Mode().IsRegular() }

// holds reports whether a file is the one in this place. A device, such as a terminal or /dev/null,
// keeps nothing and so never counts.
func (p place) holds(file fs.FileInfo) bool {
	return os.SameFile(p.old, file) && file.Mode()&fs.ModeCharDevice == 0
}

// same reports whether writing to one place would spoil what is written to the other.
func (p place) same(other place) bool {
	if p.old != nil || other.old != nil {
		return p.holds(other.old)
	}
	name := filepath.Base(p.path)
	otherName := filepath.Base(other.path)
	foldsCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	sameName := name == otherName || foldsCase && strings.EqualFold(name, otherName)
	return sameName && sameFile(filepath.Dir(p.path), filepath.Dir(other.path))
}

// sameFile reports whether two paths lead to one file that exists.
func sameFile(path, other string) bool {
	first, _ := os.Stat(path)
	second, _ := os.Stat(other)
	return os.SameFile(first, second)
}

// explain rewrites an error so that it names the user's file instead of the temporary draft.
func (p place) explain(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: strconv.Quote(p.name), Err: cmp.Or(errors.Unwrap(err), err)}
}
