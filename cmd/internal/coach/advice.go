// Package coach decides what to say about a position, a move or a player. The terminal and the page both
// ask it, and only lay out its answers.
package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/yahtzee/yahtzee/cmd/internal/words"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/play"
	"github.com/yahtzee/yahtzee/sims/strategy"
	"github.com/yahtzee/yahtzee/solver"
)

// Advice is the answer to what to do in a position.
type Advice struct {
	Position engine.Position
	Aim      Aim
	Choices  []solver.Choice
	// Explained has an entry for each of the first few Choices, once [Advice.Explain] has been called.
	Explained []Explained
	// Caveat says why advice in a game against others is for points, if it is.
	Caveat string

	solution *solver.Solution
}

const movesExplained = 3

// Advise answers for one position, from the cache if it can.
func Advise(ctx context.Context, cache *solver.Cache, p engine.Position, goal solver.Goal) (Advice, error) {
	if err := p.Check(); err != nil {
		return Advice{}, err
	}
	solution, err := cache.Solve(ctx, p.Card, goal)
	if err != nil {
		return Advice{}, err
	}
	return AdviseFrom(solution, p)
}

// InGame answers for the dice on the table, for the game's goal. Too early in a large game, the error is a [play.Delay].
func InGame(ctx context.Context, g *play.Game) (Advice, error) {
	p, _ := g.Position()
	solution, win, err := g.Solve(ctx)
	if err != nil {
		return Advice{}, err
	}
	advice, err := AdviseFrom(solution, p)
	switch {
	case win == nil:
	case win.Turn == 0:
		advice.Caveat = "This advice is for points, since the chances of winning do not fit in memory."
	case win.Turn == g.WinFrom:
		advice.Caveat = fmt.Sprintf("This advice is for points. On this device, the coach plays to win from turn %d on.", win.Turn)
	default:
		advice.Caveat = fmt.Sprintf("This advice is for points. The chances of winning are too large to solve until turn %d.", win.Turn)
	}
	return advice, err
}

// StandIn says why a computer's last move was not that of its own strategy, or nothing if it was.
func StandIn(g *play.Game, who string) string {
	switch g.StandIn {
	case strategy.Tips:
		return who + " plays by the beginner's tips until the game is solved."
	case strategy.Optimal:
		return who + " plays for points until the game is solved for its own goal."
	}
	return ""
}

// AdviseFrom answers for one position, from a solution that serves it.
func AdviseFrom(s *solver.Solution, p engine.Position) (Advice, error) {
	choices, err := s.Advise(p)
	return Advice{Position: p, Aim: AimOf(s), Choices: choices, solution: s}, err
}

// LaterRolls returns the advice for the same dice after each later roll of the turn, up to the first spare one.
func (a Advice) LaterRolls() (all []Advice, err error) {
	state := a.Position.Card.State()
	for p := a.Position; p.Roll < min(state.Rolls(), state.Rules.Rolls()+1); {
		p.Roll++
		later, err := AdviseFrom(a.solution, p)
		if err != nil {
			return nil, err
		}
		all = append(all, later)
	}
	return all, nil
}

// Explain adds where the top moves lead.
func (a *Advice) Explain(ctx context.Context, o solver.Options) error {
	for _, c := range a.Choices[:min(movesExplained, len(a.Choices))] {
		e, err := explain(ctx, a.solution, a.Position, c.Move, o)
		if err != nil {
			return err
		}
		a.Explained = append(a.Explained, e)
	}
	return nil
}

// Headline says what to do, and what that is worth.
func (a Advice) Headline() string {
	best := a.Choices[0]
	// A best move with a chance of 0 may be tied with one whose chance is tiny. The goal is then not out of reach.
	highest := slices.MaxFunc(a.Choices, func(a, b solver.Choice) int { return cmp.Compare(a.Value, b.Value) })
	return words.Capital(words.Action(a.Position, best.Move)) + ". " + a.Aim.Worth(a.Position.Card, cmp.Or(best.Value, highest.Value))
}

// Remarks returns what there is to say about spare rolls, and about playing for anything but points alone.
func (a Advice) Remarks() []string {
	remarks := []string{}
	if text := a.stopOrSpend(); text != "" {
		remarks = append(remarks, text)
	}
	if !a.Aim.ForPoints() {
		remarks = append(remarks, a.againstPoints())
	}
	if text := cmp.Or(a.Caveat, a.Aim.Assumption()); text != "" {
		remarks = append(remarks, text)
	}
	return remarks
}

func (a Advice) againstPoints() string {
	best := a.Choices[0]
	// Of the best moves for points, the first has the best chance.
	most := slices.MaxFunc(a.Choices, func(a, b solver.Choice) int { return cmp.Compare(a.Expected, b.Expected) }).Expected
	usual := a.Choices[slices.IndexFunc(a.Choices, func(c solver.Choice) bool { return most-c.Expected <= solver.Tolerance })]
	if usual.Move == best.Move {
		return "This is also the best move for points."
	}
	return fmt.Sprintf("Playing for points differs: you would %s. That brings %s more points on average, but your chance of %s would fall from %s to %s.",
		words.Action(a.Position, usual.Move), words.Small(usual.Expected-best.Expected), a.Aim.event(), words.Percent(best.Value), words.Percent(usual.Value))
}

// Why returns the reasons for one of the explained choices. For the best move for points, they start with
// what decides between it and each of the next best.
func (a Advice) Why(choice int, detail Detail) []string {
	reasons := []string{}
	if choice == 0 && a.Aim.ForPoints() {
		for _, other := range a.Explained[1:] {
			if contrast := a.Explained[0].Beats(other, detail); contrast != "" {
				reasons = append(reasons, contrast)
			}
		}
	}
	return append(reasons, a.Explained[choice].Reasons(detail)...)
}
