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
		Short: "Let another program play games, for example for reinforcement learning",
		Example: `  # Start game 7, and show its first roll
  echo '{"game":7}' | yahtzee env --seed 1
  # Wait for a program to play Yatzy
  yahtzee env --rules yatzy`,
		Long: `Your program writes one line of JSON to standard input, and reads one line of JSON in reply. It gives
each game a number, and may play many games at once.

  {"game":7}                    starts or restarts game 7, with the same dice as game 7 of simulate
  {"game":7,"seed":3}           does the same with the dice of seed 3
  {"game":7,"move":"hold 34"}   makes a move in game 7
  {"game":7,"quit":true}        abandons game 7

The reply has the scorecard, the dice and the legal moves. It also has "reward" (the points that the
move scored), "loss" (the expected points that it gave up against the best move) and "done" (whether
the game is over). The reply to an invalid line has an "error", and the game stays as it was.`,
		Args: onlyFlags("--rules yatzy --seed 1"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), s) },
	}
	o.add(cmd)
	addSeed(cmd, &o.seed)
	addSolverFlags(cmd, &o.solver)
	addJSON(cmd, new(bool))
	cmd.Flag("json").Usage = "has no effect, since this command always prints JSON"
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
		return needsFullCard("env sends your program")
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
	// One goroutine reads, answers and writes. Passing lines between goroutines would delay every answer.
	var buffer bytes.Buffer
	out := replies{to: s.out}
	err = readChunks(in, func(c *chunk) error {
		c.answer(&buffer, answerLine)
		return cmp.Or(out.send(c), ctx.Err())
	})
	return cmp.Or(err, out.err())
}

// orderForm describes the lines that a program sends to env.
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

// startGame refuses unknown keys. Otherwise a line with "action" in place of "move" would restart the game.
func startGame(games *env.Env, game, seed uint64, line *jsonline.Line) (env.Step, error) {
	for _, key := range line.Keys() {
		if key != "game" && key != "seed" {
			return env.Step{}, fmt.Errorf(`%.40q has no place in a line that starts a game: send "move", "seed" or "quit":true`, key)
		}
	}
	return games.Start(game, seed)
}
