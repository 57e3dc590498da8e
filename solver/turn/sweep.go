package turn

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A sweep works back through a loaded turn, from its last roll to its first. With the dice after a roll,
//
//	worth(last) = score(last)
//	worth(roll) = max(score(roll), choose(average(worth(roll+1))))
//
// While score stays the same it need not be worked out again, since worth(roll+1) has taken it in already.

// Sweep works out what a loaded turn is worth before its first roll, in len(out) lanes.
func (w *Workspace) Sweep(out []float64) {
	for lane := 0; lane < len(out); lane += w.Width {
		w.SweepEach(lane, out, len(out))
	}
}

// SweepEach is [Workspace.Sweep] for the one vector from a lane on. out has a row of so many lanes for each number
// of spare rolls that the turn was built for, from the fewest up.
func (w *Workspace) SweepEach(lane int, out []float64, lanes int) {
	switch rules := w.state.Rules; {
	case !rules.HasSpare() && len(w.menus) == 1:
		w.sweepOneStage(lane, out[lane:lanes])
	case rules.SavedRolls() > 0:
		w.sweepSaved(lane, out, lanes)
	default:
		for spare := w.fewest; spare <= w.state.Spare(); spare++ {
			s := w.state.WithSpare(spare)
			w.rewind(s, lane, 1, nil)
			w.stage.settle(w.Vectors, s.Rolls() == 1)
			w.Mean(out[(spare-w.fewest)*lanes:][lane:lanes])
		}
	}
}

// sweepOneStage serves the usual game, in which it makes no difference which roll is scored.
func (w *Workspace) sweepOneStage(lane int, out []float64) {
	m := &w.menus[0].Menu
	w.Score(m, w.worth[lane:])
	for range w.state.Rules.Rolls() - 1 {
		w.Average()
		w.Choose()
		w.Take(m)
	}
	w.Mean(out)
}

// sweepSaved needs only one pass. With saved rolls, all that counts is how many rolls are left. So the second roll
// of one turn is like the first roll of a turn with one spare roll fewer, but for any first-roll bonus.
func (w *Workspace) sweepSaved(lane int, out []float64, lanes int) {
	last := w.state.Rolls()
	for roll := last; roll >= 1; roll-- {
		spare := w.state.Spare() + 1 - roll // of the turn whose first roll this is like
		at := w.stageAt(w.state, roll)
		result := w.Vectors
		if spare >= w.fewest && len(w.menus) > 1 {
			result = w.scratch()
			copy(result.Values(), w.Values())
			first := stage{&w.menus[1], at.page}
			result.Rescore(&first.Menu, w.worth[first.page+lane:])
			first.settle(result, roll == last)
			result.Average()
		}
		w.enter(at, lane, roll == last)
		at.settle(w.Vectors, roll == last)
		w.Average()
		if spare >= w.fewest {
			copy(out[(spare-w.fewest)*lanes:][lane:lanes], result.Values()[w.None*w.Width:])
		}
	}
}

// rewind works back through a turn, as far as roll first. It calls any visit at each roll, when the holds have
// what they are worth after that roll, and the choice between holding and scoring is still to come.
func (w *Workspace) rewind(s engine.State, lane, first int, visit func(roll int)) {
	last := s.Rolls()
	for roll := last; roll >= first; roll-- {
		if roll < last {
			w.stage.settle(w.Vectors, roll+1 == last)
			w.Average()
		}
		w.enter(w.stageAt(s, roll), lane, roll == last)
		if visit != nil {
			visit(roll)
		}
	}
}

// enter scores the rolls by a stage, unless they have that score already.
func (w *Workspace) enter(at stage, lane int, isLast bool) {
	switch {
	case isLast:
		w.Score(&at.Menu, w.worth[at.page+lane:])
	case at != w.stage:
		w.Rescore(&at.Menu, w.worth[at.page+lane:])
	}
	w.stage = at
}

// settle gives each roll the worth of its best move. After the last roll, its score is that already.
func (at stage) settle(v *kernel.Vectors, isLast bool) {
	if !isLast {
		v.Choose()
		v.Take(&at.Menu)
	}
}

// Extremes is [Workspace.SweepEach] for dice that are not random. It gives what the worst first roll is worth,
// which is all that a player can be sure of since no reroll need change it, or else what the best one is worth.
func (w *Workspace) Extremes(worst bool, lane int, out []float64, lanes int) {
	w.enter(w.stageAt(w.state, 1), lane, true)
	values := w.Values()[:w.NumRolls*w.Width]
	for at := w.Width; at < len(values); at++ {
		if extreme := &values[at&(w.Width-1)]; values[at] < *extreme == worst {
			*extreme = values[at]
		}
	}
	for row := range slices.Chunk(out, lanes) {
		copy(row[lane:], values[:w.Width])
	}
}
