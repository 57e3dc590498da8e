package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/engine/typed"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// question is the flags with which advise and solve say what to solve.
type question struct {
	cardFlags
	goalFlags
	record string
	solver solver.Options
	json   bool
	given  func(flag string) bool
}

func (q *question) add(cmd *cobra.Command) {
	q.given = cmd.Flags().Changed
	q.cardFlags.add(cmd)
	addFlag(cmd, &q.target, optional(strategy.ParseScore), "target", "N", "", "play for the best chance of ending on N or more")
	addListFlag(cmd, &q.vs, asText, "vs", "CARD", "play to win against this card; once for each opponent")
	addSwitch(cmd, &q.exact, "exact", "with one opponent, solve for both players playing to win, however many boxes are open")
	addListFlag(cmd, &q.obey, asText, "obey", "RULE", "play for points, but obey a rule of thumb such as \"take full-house\" or\n\"no chance under 20 before 7\"; may be repeated")
	addFlag(cmd, &q.record, parsePath, "record", "FILE", "", "take the rules, the card and the opponents from where this game record stands")
	addSolverFlags(cmd, &q.solver)
	addJSON(cmd, &q.json)
}

// readFlags returns the card and the goal that the flags give.
func (q *question) readFlags(s *streams) (engine.Card, solver.Goal, error) {
	card, err := q.card(s)
	if err != nil {
		return card, solver.Goal{}, err
	}
	goal, err := q.read(q.rules, s.readCard)
	return card, goal, err
}

// readRecord returns the game that --record names. Unless the flags give another goal, that is to beat its other players.
func (q *question) readRecord(s *streams) (game play.Game, goal solver.Goal, err error) {
	for _, flag := range []string{"batch", "rules", "card", "vs"} {
		if q.given(flag) {
			return game, goal, fmt.Errorf("--record gives the rules, the card and the opponents, so it cannot go with --%s", flag)
		}
	}
	game.Game, err = readFile(s, q.record, record.Read)
	switch {
	case err != nil:
		return game, goal, err
	case game.Over():
		return game, goal, fmt.Errorf("%s: this game is finished, so no move is left: see yahtzee review", inputName(q.record))
	case q.exact && len(game.Cards()) != 2:
		return game, goal, fmt.Errorf("--exact solves a game of two, and this record has %s", words.Plural(len(game.Cards()), "player"))
	}
	var opponents []engine.Card
	if q.target == nil && len(q.obey) == 0 {
		opponents = game.Opponents()
	}
	goal, err = q.against(game.Setup().Card.Rules(), opponents)
	return game, goal, err
}

// solve solves with a progress bar.
func (q *question) solve(ctx context.Context, s *streams, card engine.Card, goal solver.Goal) (*solver.Solution, error) {
	o := q.solver
	o.Progress = s.showProgress("Solving")
	defer s.hideProgress()
	return solver.Solve(ctx, card, goal, o)
}

// goalFlags say what to play for.
type goalFlags struct {
	target *int
	vs     []string
	exact  bool
	obey   []string
}

// read returns the goal, with each opponent's card read by a function.
func (f goalFlags) read(rules engine.Rules, readCard func(engine.Rules, string) (engine.Card, error)) (solver.Goal, error) {
	if len(f.vs) >= engine.MaxPlayers {
		return solver.Goal{}, fmt.Errorf("%d opponents are too many: the limit is %d, for %d players", len(f.vs), engine.MaxPlayers-1, engine.MaxPlayers)
	}
	var opponents []engine.Card
	for i, text := range f.vs {
		if n, err := typed.ParseCount(text); err == nil {
			return solver.Goal{}, fmt.Errorf("--vs takes a card, not a score: to beat %d, use --target %d", n, n+1)
		}
		card, err := readCard(rules, text)
		if err != nil {
			return solver.Goal{}, fmt.Errorf("opponent %d: %w", i+1, err)
		}
		opponents = append(opponents, card)
	}
	return f.against(rules, opponents)
}

// against returns the goal, given any opponents' cards.
func (f goalFlags) against(rules engine.Rules, opponents []engine.Card) (solver.Goal, error) {
	switch {
	case len(f.obey) > 0 && (f.target != nil || len(opponents) > 0 || f.exact):
		return solver.Goal{}, errors.New(`--obey values play for points, so it cannot go with a target or opponents: ` +
			`leave out --target and --vs, as in: yahtzee solve --obey "take full-house"`)
	case f.target != nil && len(opponents) > 0:
		return solver.Goal{}, errors.New("--target and --vs are two goals: play for one of them")
	case f.exact && len(opponents) != 1:
		return solver.Goal{}, fmt.Errorf("--exact solves a game of two, so it takes one opponent (--vs), not %d", len(opponents))
	case f.exact:
		return solver.Duel(opponents[0]), nil
	case len(opponents) > 0:
		return solver.Win(opponents...), nil
	case f.target != nil:
		return solver.Target(*f.target), nil
	case len(f.obey) > 0:
		obey, err := engine.ParseRulesOfThumb(f.obey...)
		return solver.Obey(obey), cmp.Or(err, obey.Check(rules))
	}
	return solver.Goal{}, nil
}
