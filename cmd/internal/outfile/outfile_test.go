//go:build unix

package outfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks a file's text, and that nothing lies beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if string(text) != want || len(files) != 1 {
		t.Errorf("got %q among %v, want only %q", text, files, want)
	}
}

func TestReplacingKeepsTheMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	check(t, os.Chmod(path, 0o640))
	check(t, Update(path, "old", "new"))
	wantOnly(t, path, "new")
	info, err := os.Stat(path)
	check(t, err)
	if info.Mode() != 0o640 {
		t.Errorf("the mode is %s", info.Mode())
	}
}

func TestWritableFileInAReadOnlyFolder(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.txt")
	check(t, os.WriteFile(path, []byte("old and long"), 0o600))
	check(t, os.Chmod(path, 0o666))
	check(t, os.Chmod(folder, 0o555))
	t.Cleanup(func() { check(t, os.Chmod(folder, 0o755)) })
	if os.Geteuid() == 0 { // to whom no folder is read-only
		check(t, os.Chmod(filepath.Dir(folder), 0o755))
		if err := syscall.Seteuid(65534); err != nil {
			t.Skip("cannot be an ordinary user:", err)
		}
		t.Cleanup(func() { check(t, syscall.Seteuid(0)) })
	}
	check(t, Update(path, "old and long", "new"))
	if err := Update(filepath.Join(folder, "b.txt"), "", "new"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a new file gives %v", err)
	}
	wantOnly(t, path, "new")
}

func TestOneOfManyUpdatesSucceeds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	old := ""
	for round := range 50 {
		var winner atomic.Pointer[string]
		var group sync.WaitGroup
		for writer := range 8 {
			group.Go(func() {
				text := fmt.Sprint(round, " by ", writer)
				err := Update(path, old, text)
				if err == nil && winner.Swap(&text) != nil {
					t.Errorf("%s replaced another's text", text)
				}
				if err != nil && !errors.Is(err, ErrChanged) {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if winner.Load() == nil {
			t.Fatal("nobody could write")
		}
		old = *winner.Load()
		wantOnly(t, path, old)
	}
}

func TestNothingAppearsAfterAbandon(t *testing.T) {
	t.Cleanup(func() { drafts.abandoned = false })
	path := filepath.Join(t.TempDir(), "a.txt")
	check(t, Update(path, "", "old"))
	var outputs Set
	check(t, outputs.Open(nil, nil, path))
	_, err := io.WriteString(outputs.Get(path), "new")
	check(t, err)
	check(t, outputs.files[0].flush())
	Abandon()
	if commit(outputs.files...) == nil || Update(path, "old", "newer") == nil {
		t.Error("a file was written")
	}
	wantOnly(t, path, "old")
}
