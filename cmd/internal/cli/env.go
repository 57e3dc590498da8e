package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/sims/env"
	"github.com/yahtzee/yahtzee/solver"
)

type envOptions struct {
	cardFlags
	seed   *uint64
	solver solver.Options
}

func newEnv(s *streams) *cobra.Command {
	var o envOptions
	cmd := &cobra.Command{
		Use:   "env",
		Short: "Let a program drive its own games, as for reinforcement learning",
		Long: `Let a program drive its own games. It sends one JSON line, and gets one back at once.

  {"game":7}                    starts game 7, or starts it again, with the dice of simulate's game 7
  {"game":7,"seed":3}           does that with the dice of another seed
  {"game":7,"move":"hold 34"}   makes a move in it
  {"game":7,"quit":true}        ends it unfinished

The answer is the position as a bot gets it, with "reward" (the points that the move added), "loss"
(the expected points that it gave up) and "done". A bad line gets an "error", and changes nothing.`,
		Example: `  yahtzee env --seed 1
  yahtzee env --rules yatzy`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd)
	addSeed(cmd, &o.seed)
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, new(bool))
	cmd.Flag("json").Usage += ", as this command always does"
	return cmd
}

func (o *envOptions) run(ctx context.Context, s *streams) error {
	in, err := s.takeInput()
	if err != nil {
		return err
	}
	card, err := o.card(s)
	if err != nil {
		return err
	}
	if card.Short() {
		return needsFullCard("env tells a program")
	}
	var stop func()
	o.solver.Progress, stop = s.working("Solving")
	games, err := env.New(ctx, card, o.solver)
	stop()
	if err != nil {
		return err
	}
	seed := seedOrNew(o.seed)
	if o.seed == nil {
		fmt.Fprintln(s.err, "The dice are those of --seed", seed)
	}
	return answerOrders(ctx, in, s.out, games, seed)
}

// answerOrders works in one goroutine: a program that waits for each answer would wait for each handover too.
func answerOrders(ctx context.Context, in io.Reader, w io.Writer, games *env.Env, seed uint64) error {
	out := bufio.NewWriterSize(w, 1<<16) // which keeps the first error for Flush
	var tally lineTally
	var stopped error
	err := readLines(in, func(lines []numberedLine) bool {
		tally.lines += len(lines)
		for _, line := range lines {
			step, err := followOrder(games, seed, line.text)
			if err != nil {
				_ = report.JSON(out, tally.refuse(line.number, err))
				continue
			}
			_, _ = out.Write(step.AppendJSON(out.AvailableBuffer()))
		}
		stopped = cmp.Or(out.Flush(), ctx.Err())
		return stopped == nil
	})
	return cmp.Or(stopped, err, tally.err())
}
