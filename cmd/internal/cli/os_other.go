//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

func busyPort(err error) bool { return errors.Is(err, syscall.EADDRINUSE) }
