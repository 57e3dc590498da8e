package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
)

// This file serves a program that runs this one, as the Python package does.

// callersBot returns a strategy that asks for its moves on standard output.
func (s *streams) callersBot(ctx context.Context, name string) (sims.Strategy, error) {
	if s.outputs.TakesStdout() {
		return nil, errors.New("bot:- is sent its positions on standard output, so no file can be written there: give the file a name")
	}
	if s.caller == nil {
		in, err := s.takeInput()
		if err != nil {
			return nil, fmt.Errorf("bot:-: %w", err)
		}
		s.caller = bot.NewCaller(ctx, in, s.out)
	}
	return s.caller.Bot(name), nil
}

// endWithCaller calls stop once the process that $YAHTZEE_CALLER names has ended. A caller that is killed, as the
// workers of a pool are, has no chance to end this program itself.
func endWithCaller(stop func()) {
	id, err := strconv.Atoi(os.Getenv("YAHTZEE_CALLER"))
	if err != nil {
		return
	}
	defer stop()
	parent := os.Getppid()
	caller, err := os.FindProcess(id)
	switch {
	case err != nil:
	case runtime.GOOS == "windows": // Only Windows can wait for a process that is not a child.
		_, _ = caller.Wait()
	default:
		// A process that has ended accepts signals until it is reaped, so also watch for a change of parent.
		for os.Getppid() == parent && caller.Signal(syscall.Signal(0)) == nil {
			time.Sleep(200 * time.Millisecond)
		}
	}
}
