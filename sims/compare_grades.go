package sims

import (
	"cmp"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

const costliestKept = 5

// grades adds up the expected points that decisions gave up, by roll, by turn and by box.
type grades struct {
	solution  *solver.Solution // the best play, to compare with
	byRoll    [engine.MaxRolls + 1]exactSum
	byTurn    [engine.NumBoxes]exactSum
	byBox     [engine.NumBoxes]exactSum
	costliest []Mistake
	inTask    taskLosses
}

// taskLosses has the losses of the current task, in the units of an exactSum.
type taskLosses struct {
	byRoll [engine.MaxRolls + 1]int64
	byBox  [markLimit]int64
}

// grade works out the loss of each move in the turns that the worker has just played.
func (w *cardWorker) grade(solution *solver.Solution, firstGame uint64) {
	w.decisions = resized(w.decisions, len(w.steps))[:0]
	for i := range w.turns {
		t := &w.turns[i]
		for roll, s := range t.turnLog {
			// Filling it in place is several times faster than building it and copying that.
			w.decisions = w.decisions[:len(w.decisions)+1]
			made := &w.decisions[len(w.decisions)-1]
			made.Position.Card = t.card
			made.Position.Dice = s.dice
			made.Position.Roll = roll + 1
			made.Move = s.move
		}
	}
	losses := w.workspace.Losses(solution.Points(), w.decisions)
	decisions, usualRolls := w.decisions, w.turns[0].card.Rules().Rolls()
	for i := range w.turns {
		t := &w.turns[i]
		b, _ := t.box()
		lost := 0.0
		for roll, loss := range losses[:len(t.turnLog)] {
			lost += loss
			w.grades.inTask.byRoll[min(roll, usualRolls)] += sumUnits(loss)
			w.grades.inTask.byBox[b] += sumUnits(loss)
			if w.grades.admits(loss) {
				w.grades.keep(Mistake{Decision: decisions[roll], Game: firstGame + uint64(t.game), Loss: loss})
			}
		}
		t.loss += lost
		decisions = decisions[len(t.turnLog):]
		losses = losses[len(t.turnLog):]
	}
	w.grades.endTask(w.turns[0].card.State().Filled.Len())
}

// endTask adds the current task's losses to the totals, and clears them. turn counts from 0.
func (g *grades) endTask(turn int) {
	for roll, units := range g.inTask.byRoll {
		g.byRoll[roll].addUnits(units)
		g.byTurn[turn].addUnits(units)
	}
	for b := range g.byBox {
		g.byBox[b].addUnits(g.inTask.byBox[b])
	}
	g.inTask = taskLosses{}
}

// admits reports whether a loss is large enough to be among the costliest.
func (g *grades) admits(loss float64) bool {
	if len(g.costliest) < costliestKept {
		return loss > 0
	}
	return loss >= g.costliest[costliestKept-1].Loss
}

func (g *grades) keep(m Mistake) {
	for _, kept := range g.costliest {
		if alike(kept, m) && byCost(kept, m) <= 0 { // by far the commonest case
			return
		}
	}
	g.costliest = costliest(g.costliest, []Mistake{m})
}

func (g *grades) add(other *grades) {
	for i := range engine.NumBoxes {
		g.byTurn[i].merge(other.byTurn[i])
		g.byBox[i].merge(other.byBox[i])
	}
	for i, loss := range other.byRoll {
		g.byRoll[i].merge(loss)
	}
	g.costliest = costliest(g.costliest, other.costliest)
}

// costliest merges lists of mistakes into one like [Standing.Costliest]. Among equally costly mistakes, it prefers the
// earliest turn, then state, then game.
func costliest(lists ...[]Mistake) (kept []Mistake) {
	all := slices.Concat(lists...)
	slices.SortFunc(all, byCost)
	for _, m := range all {
		if len(kept) < costliestKept && !slices.ContainsFunc(kept, func(other Mistake) bool { return alike(m, other) }) {
			kept = append(kept, m)
		}
	}
	return kept
}

func alike(a, b Mistake) bool { return a.Position.Dice == b.Position.Dice && a.Move == b.Move }

func byCost(a, b Mistake) int {
	if a.Loss != b.Loss {
		return cmp.Compare(b.Loss, a.Loss)
	}
	first := a.Position.Card.State()
	second := b.Position.Card.State()
	return cmp.Or(
		cmp.Compare(first.Filled.Len(), second.Filled.Len()), cmp.Compare(stateKey(first), stateKey(second)),
		cmp.Compare(a.Game, b.Game), cmp.Compare(a.Position.Roll, b.Position.Roll))
}
