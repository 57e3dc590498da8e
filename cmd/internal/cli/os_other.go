//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

func closedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func busyPort(err error) bool { return errors.Is(err, syscall.EADDRINUSE) }
