//go:build !unix

package bot

import (
	"os"
	"os/exec"
)

// isolate returns the function that kills the command. Without process groups, its children are left
// to end when their input does.
func isolate(cmd *exec.Cmd) (killAll func() error) {
	return func() error { return cmd.Process.Kill() }
}

func answerPipe() (out, into *os.File, err error) { return os.Pipe() }
