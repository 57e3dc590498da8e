package cli

import (
	"errors"

	"golang.org/x/sys/windows"
)

func busyPort(err error) bool { return errors.Is(err, windows.WSAEADDRINUSE) }
