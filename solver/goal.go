package solver

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/target"
)

// Goal is what a player plays for. The zero value is the highest expected final score.
// Goals are comparable.
type Goal struct {
	kind      goalKind
	obey      engine.RulesOfThumb
	target    int
	opponents [engine.MaxPlayers - 1]engine.Card
	count     int  // of opponents; more than fit in the array is an error that check reports
	duel      bool // whether to solve for both sides, however many boxes are open
}

type goalKind uint8

const (
	forScore goalKind = iota
	forTarget
	forWin
)

// duelBoxes is the most open boxes at which [Win] solves a game of two with both sides playing to win.
const duelBoxes = 4

// Obey returns the goal of the highest expected final score for a player who always obeys some rules of thumb. Advice
// then lists only the moves that obey them, and all values assume that later moves obey them too.
func Obey(rules engine.RulesOfThumb) Goal { return Goal{obey: rules} }

// Target returns the goal of ending on n points or more. Its values are chances.
func Target(n int) Goal { return Goal{kind: forTarget, target: n} }

// Win returns the goal of beating the owners of these cards, in any order and with any number of open
// boxes. Its values are chances, and a tie among k players counts 1/k.
//
// The chances are exact if every opponent has finished, or if two players take turns with at most four boxes open. With
// many saved rolls, the limit is lower than four. Otherwise they are the estimate that a [Winner] plays by.
func Win(opponents ...engine.Card) Goal {
	g := Goal{kind: forWin, count: len(opponents)}
	copy(g.opponents[:], slices.SortedFunc(slices.Values(opponents), func(a, b engine.Card) int {
		return strings.Compare(a.String(), b.String())
	}))
	return g
}

// Duel returns the goal of beating one opponent who also plays to win, and who moves next. Its values are exact, but
// time and memory grow about tenfold with each open box. The opponent must have as many open boxes as the player, or
// one fewer after playing this round, or none.
func Duel(opponent engine.Card) Goal {
	g := Win(opponent)
	g.duel = true
	return g
}

// String returns "score", "target" or "win".
func (g Goal) String() string { return [...]string{"score", "target", "win"}[g.kind] }

// Target returns the score to reach. ok is false for the other goals.
func (g Goal) Target() (n int, ok bool) { return g.target, g.kind == forTarget }

// RulesOfThumb returns what was given to [Obey], or else none.
func (g Goal) RulesOfThumb() engine.RulesOfThumb { return g.obey }

// Opponents returns the cards to beat, if the goal is to win.
func (g Goal) Opponents() []engine.Card { return g.opponents[:min(g.count, len(g.opponents))] }

var errNoTotal = errors.New("a short card needs upper and lower here, since the total so far decides the chances")

// check returns an error if the owner of a card cannot play for the goal.
func (g Goal) check(card engine.Card) error {
	if err := card.CheckPlayable(); err != nil {
		return err
	}
	switch {
	case g.kind == forScore:
		return g.obey.Check(card.Rules())
	case g.target < 0:
		return fmt.Errorf("the target %d is negative: it must be a final score of 0 or more", g.target)
	case !card.HasTotal():
		return errNoTotal
	case g.kind == forWin && checkCount(g.count) != nil:
		return checkCount(g.count)
	}
	for _, other := range g.Opponents() {
		if err := other.State().Check(); err != nil {
			return fmt.Errorf("opponent %s: %w", other, err)
		}
		switch {
		case other.Rules() != card.Rules():
			return fmt.Errorf("opponent %s plays by the rules %s, not %s", other, other.Rules(), card.Rules())
		case g.duel && !takeTurns(card, other) && !other.State().Done():
			open := card.State().Open().Len()
			return fmt.Errorf("an exact answer needs the order of turns: with %d open boxes on your card, the opponent's has %d, or %d after playing this round, but not %d",
				open, open, open-1, other.State().Open().Len())
		case !other.HasTotal():
			return fmt.Errorf("opponent %s: %w", other, errNoTotal)
		}
	}
	return nil
}

func checkCount(opponents int) error {
	if opponents < 1 || opponents >= engine.MaxPlayers {
		return fmt.Errorf("cannot play to win against %d opponents: give 1 to %d", opponents, engine.MaxPlayers-1)
	}
	return nil
}

// isDuel reports whether the game is solved for both sides.
func (g Goal) isDuel(card engine.Card) bool {
	other := g.opponents[0]
	return g.count == 1 && (g.duel || isSmallDuel(card.State(), other.State())) && takeTurns(card, other) && !g.allFinished()
}

// isSmallDuel reports whether a game of two is small enough for [Win] to solve it exactly. The work grows tenfold with
// each open box, and is multiplied by how many different numbers of spare rolls each player can have.
func isSmallDuel(mover, other engine.State) bool {
	const mostWork = 2e5
	open := mover.Open().Len()
	work := math.Pow10(open)
	for _, s := range []engine.State{mover, other} {
		fewest, most := s.SpareIn(open - 1)
		work *= float64(most - fewest + 1)
	}
	return open <= duelBoxes && work <= mostWork
}

// allFinished reports whether no opponent has a turn left.
func (g Goal) allFinished() bool {
	return !slices.ContainsFunc(g.Opponents(), func(c engine.Card) bool { return !c.State().Done() })
}

// isEstimate reports whether the game is too large to be solved exactly.
func (g Goal) isEstimate(card engine.Card) bool { return !g.allFinished() && !g.isDuel(card) }

// mark returns the final total to reach, for a target or against opponents who have all finished.
func (g Goal) mark() target.Mark {
	if g.kind == forTarget {
		return target.Mark{Total: g.target, Share: 1}
	}
	best, level := highest(g.Opponents())
	return target.Mark{Total: best, Share: 1 / float64(level+1)}
}

// highest returns the highest total of some cards, and how many of them have it.
func highest(cards []engine.Card) (total, level int) {
	for _, card := range cards {
		if card.State().Total > total {
			total, level = card.State().Total, 0
		}
		if card.State().Total == total {
			level++
		}
	}
	return total, level
}

// takeTurns reports whether an opponent has as many open boxes as the player or, having played this
// round already, one fewer.
func takeTurns(card, opponent engine.Card) bool {
	ahead := card.State().Open().Len() - opponent.State().Open().Len()
	return ahead == 0 || ahead == 1
}
