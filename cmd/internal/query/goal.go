package query

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/solver"
)

// A Goal says what to play for, as flags or the keys of a line do.
type Goal struct {
	Target *int
	Vs     []string
	Exact  bool
	Obey   []string
}

// Read returns the goal, with each opponent's card read by a function.
func (g Goal) Read(rules engine.Rules, readCard func(engine.Rules, string) (engine.Card, error)) (solver.Goal, error) {
	if len(g.Vs) >= engine.MaxPlayers {
		return solver.Goal{}, fmt.Errorf("%d opponents are too many: the limit is %d, for %d players", len(g.Vs), engine.MaxPlayers-1, engine.MaxPlayers)
	}
	var opponents []engine.Card
	for i, text := range g.Vs {
		if n, err := typed.ParseCount(text); err == nil {
			return solver.Goal{}, fmt.Errorf("--vs takes a card, not a score: to beat %d, use --target %d", n, n+1)
		}
		card, err := readCard(rules, text)
		if err != nil {
			return solver.Goal{}, fmt.Errorf("opponent %d: %w", i+1, err)
		}
		opponents = append(opponents, card)
	}
	return g.Against(rules, opponents)
}

// Against returns the goal, given any opponents' cards.
func (g Goal) Against(rules engine.Rules, opponents []engine.Card) (solver.Goal, error) {
	switch {
	case len(g.Obey) > 0 && (g.Target != nil || len(opponents) > 0 || g.Exact):
		return solver.Goal{}, errors.New(`--obey works only when playing for the highest average score, so it cannot go with a target or opponents: ` +
			`leave out --target and --vs, as in: yahtzee solve --obey "take full-house"`)
	case g.Target != nil && len(opponents) > 0:
		return solver.Goal{}, errors.New("--target and --vs are two goals, and a move can aim for only one: leave out one of them")
	case g.Exact && len(opponents) != 1:
		return solver.Goal{}, fmt.Errorf("--exact solves a game of two, so it takes one opponent (--vs), not %d", len(opponents))
	case g.Exact:
		return solver.Duel(opponents[0]), nil
	case len(opponents) > 0:
		return solver.Win(opponents...), nil
	case g.Target != nil:
		return solver.Target(*g.Target), nil
	case len(g.Obey) > 0:
		obey, err := engine.ParseRulesOfThumb(g.Obey...)
		return solver.Obey(obey), cmp.Or(err, obey.Check(rules))
	}
	return solver.Goal{}, nil
}
