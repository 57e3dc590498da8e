package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/env"
)

// orderForm is that of the lines that a program sends to env.
var orderForm = lineForm{
	example: `{"game":7} or {"game":7,"move":"hold 34"}`,
	keys:    []string{"game", "seed", "move", "quit"},
}

func followOrder(games *env.Env, usualSeed uint64, text []byte) (env.Step, error) {
	line, err := orderForm.parse(text)
	if err != nil {
		return env.Step{}, err
	}
	if !line.has("game") {
		return env.Step{}, fmt.Errorf(`"game" is missing: %s`, orderForm)
	}
	game, gameErr := line.count("game", 0)
	seed, seedErr := line.count("seed", usualSeed)
	quits, quitErr := line.isTrue("quit")
	if err := cmp.Or(gameErr, seedErr, quitErr); err != nil {
		return env.Step{}, err
	}
	moves := line.value("move") != nil
	switch {
	case !moves && !quits:
		return startGame(games, game, seed, line)
	case moves && quits:
		return env.Step{}, errors.New(`a line takes "move" or "quit", not both`)
	case line.has("seed") && games.HasOtherSeed(game, seed):
		return env.Step{}, fmt.Errorf(`game %d was started with another seed: "seed" belongs in the line that starts a game`, game)
	case quits:
		return games.Quit(game)
	case !line.has("move"):
		return env.Step{}, errors.New(`"move" is null: name a move, or leave the key out to start the game`)
	}
	m, err := engine.ParseMove(line.text("move", ""))
	if err != nil {
		return env.Step{}, err
	}
	return games.Move(game, m)
}

// startGame refuses keys that it does not know, or "action" in place of "move" would throw the game away.
func startGame(games *env.Env, game, seed uint64, line jsonLine) (env.Step, error) {
	for _, m := range line {
		if m.key != "game" && m.key != "seed" {
			return env.Step{}, fmt.Errorf(`%.40q has no place in a line that starts a game: send "move", "seed" or "quit":true`, m.key)
		}
	}
	return games.Start(game, seed)
}
