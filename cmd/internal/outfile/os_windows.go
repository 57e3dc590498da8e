package outfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// ClosedPipe reports whether an error says that the reader of a pipe has gone.
func ClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

func openDescriptor(string) (*os.File, error) { return nil, errors.ErrUnsupported }

// tryLock holds a second file open, since an open one cannot be replaced. Windows removes it when it is
// closed, even if the program is killed.
func tryLock(path string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(path + ".yahtzee-lock")
	if err != nil {
		return nil, err
	}
	const unshared = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, unshared, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	switch {
	case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
		return nil, ErrChanged
	case err != nil: // The folder is read-only, and comparing the text must do.
		return func() {}, nil
	}
	return func() { _ = windows.CloseHandle(handle) }, nil
}
