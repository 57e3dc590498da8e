package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/report"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
	"github.com/yahtzee/yahtzee/solver/guide"
)

// question is the flags that say what to solve.
type question struct {
	cardFlags
	goalFlags
	record string
	solver solver.Options
	json   bool
}

func (q *question) add(cmd *cobra.Command) {
	q.cardFlags.add(cmd)
	q.goalFlags.add(cmd)
	addFlag(cmd, &q.record, parsePath, "record", "FILE", "", "take the rules, the card and the opponents from where this game record stands")
	addSolverFlags(cmd, &q.solver)
	addJSON(cmd, &q.json)
}

func (q *question) read(s *streams) (engine.Card, solver.Goal, error) {
	card, err := q.card(s)
	if err != nil {
		return card, solver.Goal{}, err
	}
	goal, err := q.goal(q.rules, s.readCard)
	return card, goal, err
}

// solve solves with a progress bar.
func (s *streams) solve(ctx context.Context, card engine.Card, goal solver.Goal, o solver.Options) (*solver.Solution, error) {
	o.Progress = s.showProgress("Solving")
	defer s.hideProgress()
	return solver.Solve(ctx, card, goal, o)
}

type solveOptions struct {
	question
	export string
}

func newSolve(s *streams) *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Give the value of a card before its next roll",
		Long: `Give the value of a card before its next roll, with the best play: the expected final score,
the chance of reaching a target, or the chance of winning. With --obey, also give the price of
rules of thumb: the points that obeying them costs.`,
		Example: `  yahtzee solve
  yahtzee solve --obey "take full-house"
  yahtzee solve --record game.txt
  yahtzee solve --rules yatzy --export states.csv
  yahtzee solve --card open=sixes+ls+chance,upper=45,lower=125,yahtzee=50 --target 270`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s, cmd.Flags().Changed) },
	}
	o.add(cmd)
	addFlag(cmd, &o.export, csvFile.parsePath, "export", "FILE", "", "write every reachable state and its expected points to come, as CSV")
	return cmd
}

func (o *solveOptions) run(ctx context.Context, s *streams, given func(flag string) bool) error {
	if err := o.takeRecord(s, given); err != nil {
		return err
	}
	card, goal, err := o.read(s)
	if err != nil {
		return err
	}
	if err := s.openOutputs(o.export); err != nil {
		return err
	}
	if o.export != "" && !(coach.Aim{Goal: goal}).ForPoints() {
		return errors.New("--export writes expected points, and cannot write the chances for a target or against opponents: leave out one or the other")
	}
	start := time.Now()
	solution, err := s.solve(ctx, card, goal, o.solver)
	if err != nil {
		return err
	}
	solved := report.Solved{Card: card, Aim: coach.AimOf(solution), Value: solution.Value(), Kernel: solver.Kernel(), Seconds: time.Since(start).Seconds()}
	if solved.Expected, err = solution.Expected(card); err != nil {
		return err
	}
	if goal.RulesOfThumb().Len() > 0 {
		free, err := s.solve(ctx, card, solver.Goal{}, o.solver)
		if err != nil {
			return err
		}
		solved.Price = new(guide.Price(free, solution))
	}
	if err := s.outputs.Fill(o.export, func(w io.Writer) error { return report.States(ctx, w, solution.States()) }); err != nil {
		return err
	}
	return s.print(solved, o.json)
}

// takeRecord takes the cards from any record. A turn that has begun would make their value another one.
func (o *solveOptions) takeRecord(s *streams, given func(flag string) bool) error {
	if o.record == "" {
		return nil
	}
	t, err := o.readRecord(s, given)
	if err != nil {
		return err
	}
	if p, _ := t.Position(); p.Roll > 0 {
		return fmt.Errorf("%s stops in the middle of a turn, and solve values a card between turns: see %s",
			inputName(o.record), report.Command("advise", "--record", o.record))
	}
	return nil
}
