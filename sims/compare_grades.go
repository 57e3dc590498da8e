package sims

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver"
)

const costliestKept = 5

// grades is where some decisions lost their points.
type grades struct {
	byRoll    [engine.LastRoll]float64
	byTurn    [engine.NumBoxes]float64
	byBox     [engine.NumBoxes]float64
	costliest []Mistake
}

// A grader sums the grades of rounds. They are added in order, so that no sum depends on the workers.
type grader struct {
	grades
	solution  *solver.Solution
	firstGame uint64 // of the batch
}

// grade prices each move of the round that a dealer has just played.
func (g *grader) grade(d *cardWorker) (round grades, err error) {
	d.decisions = slices.Grow(d.decisions[:0], engine.LastRoll*len(d.turns))
	for i := range d.turns {
		t := &d.turns[i]
		for roll := 1; roll <= t.rolls; roll++ {
			// Filling it in place is several times faster than building it and copying that.
			d.decisions = d.decisions[:len(d.decisions)+1]
			made := &d.decisions[len(d.decisions)-1]
			made.Position.Card = t.card
			made.Position.Dice, made.Position.Roll, made.Move = t.dice[roll-1], roll, t.moves[roll-1]
		}
	}
	losses, err := g.solution.Losses(d.decisions)
	if err != nil {
		return round, err
	}
	at := 0
	for i := range d.turns {
		t := &d.turns[i]
		b, _ := t.over()
		for roll, loss := range losses[at:][:t.rolls] {
			if loss > 0 {
				t.loss += loss
				round.byRoll[roll] += loss
				round.byTurn[t.card.State().Filled.Len()] += loss
				round.byBox[b] += loss
			}
			if round.admits(loss) {
				round.note(Mistake{Decision: d.decisions[at+roll], Game: g.firstGame + uint64(t.game), Loss: loss})
			}
		}
		at += t.rolls
	}
	return round, nil
}

func (g *grades) add(other *grades) {
	for i := range engine.NumBoxes {
		g.byTurn[i] += other.byTurn[i]
		g.byBox[i] += other.byBox[i]
	}
	for i, loss := range other.byRoll {
		g.byRoll[i] += loss
	}
	for _, m := range other.costliest {
		g.note(m)
	}
}

// admits reports whether a loss is large enough to be among the costliest.
func (g *grades) admits(loss float64) bool {
	return loss > 0 && (len(g.costliest) < costliestKept || loss > g.costliest[costliestKept-1].Loss)
}

// note keeps a mistake if it is among the costliest, and the worst of its kind.
func (g *grades) note(m Mistake) {
	same := slices.IndexFunc(g.costliest, func(old Mistake) bool { return old.Position.Dice == m.Position.Dice && old.Move == m.Move })
	if same >= 0 {
		if g.costliest[same].Loss >= m.Loss {
			return
		}
		g.costliest = slices.Delete(g.costliest, same, same+1)
	}
	at := 0
	for at < len(g.costliest) && g.costliest[at].Loss >= m.Loss {
		at++
	}
	g.costliest = slices.Insert(g.costliest, at, m)[:min(len(g.costliest)+1, costliestKept)]
}
