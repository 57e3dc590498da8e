//go:build unix

package outfile

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// ClosedPipe reports whether an error says that the reader of a pipe has gone.
func ClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// openDescriptor shares a descriptor that the program was started with, so that its file is appended to,
// and not replaced.
func openDescriptor(number string) (*os.File, error) {
	fd, err := strconv.ParseUint(number, 10, 31)
	if err != nil {
		return nil, unix.EBADF
	}
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	if err != nil || flags&unix.FD_CLOEXEC != 0 { // which marks the program's own
		return nil, unix.EBADF
	}
	mode, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	if err != nil || mode&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, errors.New("it is open only for reading")
	}
	shared, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(shared), number), nil
}

// tryLock locks the file itself, so the lock ends with the program and leaves nothing behind.
func tryLock(path string) (unlock func(), err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = file.Close() }
	// Any other error is from a file system without locks, where comparing the text must do.
	busy := errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
	// Whoever had the lock before may have put another file in this one's place.
	locked, _ := file.Stat()
	current, _ := os.Stat(path)
	if busy || !os.SameFile(locked, current) {
		unlock()
		return nil, ErrChanged
	}
	return unlock, nil
}
