package turn

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// A sweep works backward through a loaded turn, from its last roll to its first. The dice after a roll are worth:
//
//	worth(last) = score(last)
//	worth(roll) = max(score(roll), choose(average(worth(roll+1))))
//
// Within a stage, score need not be worked out again for each roll, since worth(roll+1) is already at least as high.

// Sweep works out what a loaded turn is worth before its first roll, in len(out) lanes.
func (w *Workspace) Sweep(out []float64) {
	for lane := 0; lane < len(out); lane += w.Width {
		w.SweepEach(lane, out, len(out))
	}
}

// SweepEach is like [Workspace.Sweep], but works out only the one vector that starts at lane. out has a row of length
// lanes for each number of spare rolls that the turn was built for, from the fewest up.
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

// sweepOneStage handles the usual game, in which it makes no difference on which roll the turn ends.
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

// sweepSaved handles saved rolls, in one pass for every number of spare rolls. All that matters is how many rolls are
// left. So the second roll of one turn is like the first roll of a turn with one spare roll fewer, except for any
// first-roll bonus.
func (w *Workspace) sweepSaved(lane int, out []float64, lanes int) {
	last := w.state.Rolls()
	for roll := last; roll >= 1; roll-- {
		spare := w.state.Spare() + 1 - roll // a turn with this many spare rolls starts with as many rolls left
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

// rewind works backward through a turn, from its last roll to roll first. It calls visit, unless that is nil, for each
// roll. At that point the holds have their worth after that roll, and the choice between holding and scoring has not
// been made yet.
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

// enter gives each roll the worth of scoring it in a stage. It skips that work if the stage has not changed.
func (w *Workspace) enter(at stage, lane int, isLast bool) {
	switch {
	case isLast:
		w.Score(&at.Menu, w.worth[at.page+lane:])
	case at != w.stage:
		w.Rescore(&at.Menu, w.worth[at.page+lane:])
	}
	w.stage = at
}

// settle gives each roll the worth of its best move. After the last roll, scoring is the only move, so nothing changes.
func (at stage) settle(v *kernel.Vectors, isLast bool) {
	if !isLast {
		v.Choose()
		v.Take(&at.Menu)
	}
}

// Extremes is like [Workspace.SweepEach], but assumes the worst possible dice or the best. Only the first roll needs to
// be looked at: with the worst luck no reroll improves it, and with the best luck none is needed.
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
