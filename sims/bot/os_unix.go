//go:build unix

package bot

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate puts the command in its own process group, and returns a function that kills the whole group.
func isolate(cmd *exec.Cmd) (killAll func() error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// answerPipe is like os.Pipe, but the pipe is not registered with the runtime's poller. Waking the poller for every answer
// would be slow.
func answerPipe() (out, into *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := syscall.Pipe(ends[:]); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "|0"), os.NewFile(uintptr(ends[1]), "|1"), nil
}
