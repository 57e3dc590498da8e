package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/env"
)

// An order is one line that a program sends to env.
type order map[string]field

const orderForm = `a line is one JSON object, as in {"game":7} or {"game":7,"move":"hold 34"}`

func followOrder(games *env.Env, seed uint64, line []byte) (env.Step, error) {
	if line == nil {
		return env.Step{}, errLongLine
	}
	var o order
	if json.Unmarshal(line, &o) != nil && json.Unmarshal(mend(line), &o) != nil {
		return env.Step{}, errors.New(orderForm)
	}
	game, err := o.number("game")
	if err != nil {
		return env.Step{}, err
	}
	_, moves := o["move"]
	quits := o["quit"].text == "true"
	switch {
	case moves && quits:
		return env.Step{}, errors.New(`a line takes "move" or "quit", not both`)
	case moves:
		return o.move(games, game)
	case quits:
		return games.Quit(game)
	}
	return o.start(games, game, seed)
}

func (o order) number(key string) (uint64, error) {
	if !o[key].given {
		return 0, fmt.Errorf("%q is missing: %s", key, orderForm)
	}
	n, err := typed.ParseCount(o[key].text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", key, err)
	}
	return n, nil
}

func (o order) move(games *env.Env, game uint64) (env.Step, error) {
	if !o["move"].given {
		return env.Step{}, errors.New(`"move" is null: name a move, or leave the key out to start the game`)
	}
	m, err := engine.ParseMove(o["move"].text)
	if err != nil {
		return env.Step{}, err
	}
	return games.Move(game, m)
}

// start refuses keys that it does not know, or a misspelt "move" would throw the game away.
func (o order) start(games *env.Env, game, seed uint64) (_ env.Step, err error) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if key != "game" && key != "seed" {
			return env.Step{}, fmt.Errorf(`%.40q has no place in a line that starts a game: send "move", "seed" or "quit":true`, key)
		}
	}
	if o["seed"].given {
		seed, err = o.number("seed")
	}
	if err != nil {
		return env.Step{}, err
	}
	return games.Start(game, seed)
}
