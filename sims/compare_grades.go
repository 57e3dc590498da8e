package sims

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

const costliestKept = 5

// grades is where some decisions lost their points.
type grades struct {
	solution  *solver.Solution // that they are held against
	byRoll    [engine.MaxRolls]exactSum
	byTurn    [engine.NumBoxes]exactSum
	byBox     [engine.NumBoxes]exactSum
	costliest []Mistake
}

// grade prices each move of the turns that the worker has just played.
func (w *cardWorker) grade(solution *solver.Solution, firstGame uint64) error {
	w.decisions = resized(w.decisions, engine.MaxRolls*len(w.turns))[:0]
	for i := range w.turns {
		t := &w.turns[i]
		for roll := range int(t.rolls) {
			// Filling it in place is several times faster than building it and copying that.
			w.decisions = w.decisions[:len(w.decisions)+1]
			made := &w.decisions[len(w.decisions)-1]
			made.Position.Card = t.card
			made.Position.Dice = t.dice[roll]
			made.Position.Roll = roll + 1
			made.Move = t.moves[roll]
		}
	}
	losses, err := solution.Losses(w.decisions)
	if err != nil {
		return err
	}
	decisions := w.decisions
	for i := range w.turns {
		t := &w.turns[i]
		for roll, loss := range losses[:t.rolls] {
			if loss > 0 {
				w.grades.count(t, &decisions[roll], firstGame, loss)
			}
		}
		decisions, losses = decisions[t.rolls:], losses[t.rolls:]
	}
	return nil
}

func (g *grades) count(t *slotTurn, d *engine.Decision, firstGame uint64, loss float64) {
	t.loss += loss
	b, _ := t.box()
	var sum exactSum
	sum.add(loss)
	g.byRoll[d.Position.Roll-1].merge(sum)
	g.byTurn[t.card.State().Filled.Len()].merge(sum)
	g.byBox[b].merge(sum)
	if len(g.costliest) < costliestKept || loss >= g.costliest[costliestKept-1].Loss {
		g.costliest = Costliest(g.costliest, []Mistake{{Decision: *d, Game: firstGame + uint64(t.game), Loss: loss}})
	}
}

func (g *grades) add(other *grades) {
	for i := range engine.NumBoxes {
		g.byTurn[i].merge(other.byTurn[i])
		g.byBox[i].merge(other.byBox[i])
	}
	for i, loss := range other.byRoll {
		g.byRoll[i].merge(loss)
	}
	g.costliest = Costliest(g.costliest, other.costliest)
}

// Costliest joins lists of mistakes as [Standing.Costliest] has them, such as those of a run's parts.
// Of equally costly ones it takes that of the earliest turn, state and game.
func Costliest(lists ...[]Mistake) (kept []Mistake) {
	all := slices.Concat(lists...)
	slices.SortFunc(all, func(a, b Mistake) int {
		if a.Loss != b.Loss {
			return cmp.Compare(b.Loss, a.Loss)
		}
		first, second := a.Position.Card.State(), b.Position.Card.State()
		return cmp.Or(
			cmp.Compare(first.Filled.Len(), second.Filled.Len()), cmp.Compare(stateKey(first), stateKey(second)),
			cmp.Compare(a.Game, b.Game), cmp.Compare(a.Position.Roll, b.Position.Roll))
	})
	for _, m := range all {
		alike := func(other Mistake) bool { return other.Position.Dice == m.Position.Dice && other.Move == m.Move }
		if len(kept) < costliestKept && !slices.ContainsFunc(kept, alike) {
			kept = append(kept, m)
		}
	}
	return kept
}
