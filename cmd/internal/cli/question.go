package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/record"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// A question holds the flags that advise and solve share: the card, and the goal to play for.
type question struct {
	cardFlags
	goal   query.Goal
	record string
	solver solver.Options
	json   bool
	given  func(flag string) bool
}

func (q *question) add(cmd *cobra.Command) {
	q.given = cmd.Flags().Changed
	q.cardFlags.add(cmd)
	addFlag(cmd, &q.goal.Target, optional(strategy.ParseScore), "target", "N", "", "aim for a final score of N or more, instead of the highest average score")
	addListFlag(cmd, &q.goal.Vs, asText, "vs", "CARD", "aim to beat an opponent who has this scorecard, written as for --card; give it once for each opponent")
	addSwitch(cmd, &q.goal.Exact, "exact", "with one opponent, calculate the chance of winning exactly, even early in a game; this can take much time and memory")
	addListFlag(cmd, &q.goal.Obey, asText, "obey", "RULE",
		`always follow this rule of thumb, such as "take full-house", or "no chance under 20 before 7" (before turn 7, do not `+
			"score less than 20 in Chance); may be repeated")
	addFlag(cmd, &q.record, parsePath, "record", "FILE", "", "take the rules and all scorecards from this saved game, as play --record writes it")
	addSolverFlags(cmd, &q.solver)
	addJSON(cmd, &q.json)
}

// readFlags returns the card and the goal that the flags give.
func (q *question) readFlags(s *streams) (engine.Card, solver.Goal, error) {
	card, err := q.card(s)
	if err != nil {
		return card, solver.Goal{}, err
	}
	goal, err := q.goal.Read(q.rules, s.readCard)
	return card, goal, err
}

// readRecord returns the game that --record names. The goal is to beat its other players, unless the flags give another.
func (q *question) readRecord(s *streams) (game play.Game, goal solver.Goal, err error) {
	for _, flag := range []string{"batch", "rules", "card", "vs"} {
		if q.given(flag) {
			return game, goal, fmt.Errorf("--record gives the rules, the card and the opponents, so it cannot go with --%s: leave out one of them", flag)
		}
	}
	game.Game, err = readFile(s, q.record, record.Read)
	switch {
	case err != nil:
		return game, goal, err
	case game.Over():
		return game, goal, fmt.Errorf("%s: this game is finished, so no move is left: to see its mistakes, use yahtzee review", inputName(q.record))
	case q.goal.Exact && len(game.Cards()) != 2:
		return game, goal, fmt.Errorf("--exact solves a game of two, and this record has %s: leave out --exact", words.Plural(len(game.Cards()), "player"))
	}
	var opponents []engine.Card
	if q.goal.Target == nil && len(q.goal.Obey) == 0 {
		opponents = game.Opponents()
	}
	goal, err = q.goal.Against(game.Setup().Card.Rules(), opponents)
	return game, goal, err
}

// solve solves with a progress bar. It keeps the later turns only if they are to be exported.
func (q *question) solve(ctx context.Context, s *streams, card engine.Card, goal solver.Goal, export bool) (*solver.Solution, error) {
	o := q.solver
	o.Progress = s.showProgress("Solving")
	defer s.hideProgress()
	if export {
		return solver.Solve(ctx, card, goal, o)
	}
	return solver.SolveTurn(ctx, card, goal, o)
}
