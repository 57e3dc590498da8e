package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/jsonline"
	"github.com/yahtzee/yahtzee/engine"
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
	o.solver.Progress = s.showProgress("Solving")
	games, err := env.New(ctx, card, o.solver)
	s.hideProgress()
	if err != nil {
		return err
	}
	seed := seedOrNew(o.seed)
	if o.seed == nil {
		fmt.Fprintln(s.err, "The dice are those of --seed", seed)
	}
	answerLine := func(line []byte, answers *bytes.Buffer) error {
		step, err := followOrder(games, o.rules, seed, line)
		if err == nil {
			answers.Write(step.AppendJSON(answers.AvailableBuffer()))
		}
		return err
	}
	// One goroutine does it all: a program that waits for each answer would wait for each handover too.
	var buffer bytes.Buffer
	out := replies{to: s.out}
	err = readChunks(in, func(c *chunk) error {
		c.answer(&buffer, answerLine)
		return cmp.Or(out.send(c), ctx.Err())
	})
	return cmp.Or(err, out.err())
}

// orderForm is that of the lines that a program sends to env.
var orderForm = jsonline.Form{
	Example: `{"game":7} or {"game":7,"move":"hold 34"}`,
	Keys:    []string{"game", "seed", "move", "quit"},
}

func followOrder(games *env.Env, rules engine.Rules, usualSeed uint64, text []byte) (env.Step, error) {
	line := orderForm.Parse(text)
	orderForm.Need(line, "game")
	game := line.Count("game", 0)
	seed := line.Count("seed", usualSeed)
	quits := line.IsTrue("quit")
	moves := line.Value("move") != nil
	switch {
	case line.Err() != nil:
		return env.Step{}, line.Err()
	case !moves && !quits:
		return startGame(games, game, seed, line)
	case moves && quits:
		return env.Step{}, errors.New(`a line takes "move" or "quit", not both`)
	case line.Has("seed") && games.HasOtherSeed(game, seed):
		return env.Step{}, fmt.Errorf(`game %d was started with another seed: "seed" belongs in the line that starts a game`, game)
	case quits:
		return games.Quit(game)
	case !line.Has("move"):
		return env.Step{}, errors.New(`"move" is null: name a move, or leave the key out to start the game`)
	}
	m, err := rules.ParseMove(line.Text("move", ""))
	if err != nil {
		return env.Step{}, err
	}
	return games.Move(game, m)
}

// startGame refuses keys that it does not know, or "action" in place of "move" would throw the game away.
func startGame(games *env.Env, game, seed uint64, line *jsonline.Line) (env.Step, error) {
	for _, key := range line.Keys() {
		if key != "game" && key != "seed" {
			return env.Step{}, fmt.Errorf(`%.40q has no place in a line that starts a game: send "move", "seed" or "quit":true`, key)
		}
	}
	return games.Start(game, seed)
}
