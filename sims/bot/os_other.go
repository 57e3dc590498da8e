//go:build !unix

package bot

import (
	"os"
	"os/exec"
)

// isolate returns a function that kills the command. This system has no process groups, so the command's children are not
// killed, and end only when their input closes.
func isolate(cmd *exec.Cmd) (killAll func() error) {
	return func() error { return cmd.Process.Kill() }
}

func answerPipe() (out, into *os.File, err error) { return os.Pipe() }
