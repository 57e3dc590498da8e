// Package duel solves the end of a game of two exactly, with both players playing to win.
//
// The lead is one player's total minus the other's. For each pair of the players' states, the table has a window with
// the chance of winning at each lead. Packages states and turn define the other terms.
package duel

import (
	"context"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/memory"
	"github.com/yahtzee/yahtzee/solver/parallel"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Table has the turns of a duel. The players alternate, and neither has finished at the start.
//
// A whole table keeps every turn. Otherwise the turns alternate between two buffers while solving, and only the first
// two turns are kept.
type Table struct {
	players [2]*states.Space // the one who moves first, and the other
	menus   *turn.Menus
	turns   []*moment
	whole   bool
	solved  bool
}

// New returns an unsolved table. It will be whole if that takes no more than keep bytes.
func New(mover, waiting engine.State, keep int64) *Table {
	t := &Table{
		players: [2]*states.Space{states.New(mover, states.ByProspects), states.New(waiting, states.ByProspects)},
		menus:   turn.NewMenus(mover.Rules, engine.RulesOfThumb{}), whole: true,
	}
	for n := range mover.Open().Len() + waiting.Open().Len() {
		t.turns = append(t.turns, newMoment(side{space: t.players[n%2], layer: n / 2}, side{space: t.players[1-n%2], layer: (n + 1) / 2}))
	}
	t.whole = t.Bytes() <= keep
	return t
}

// Work returns the number of values to solve.
func (t *Table) Work() (values int) {
	for _, m := range t.turns {
		values += m.values
	}
	return values
}

// Bytes returns the memory that solving takes or, after that, the memory that the table keeps.
func (t *Table) Bytes() int64 {
	bytes := t.players[0].Bytes() + t.players[1].Bytes()
	add := func(values, pairs int) { bytes += memory.Of[float64](values) + memory.Of[states.Window](pairs) }
	if !t.whole && !t.solved {
		add(t.largest(0))
		add(t.largest(1))
		return bytes
	}
	for _, m := range t.turns {
		add(m.values, m.pairs())
	}
	return bytes
}

// largest returns the most values and pairs of any turn that uses one of the two buffers.
func (t *Table) largest(buffer int) (values, pairs int) {
	for n := buffer; n < len(t.turns); n += 2 {
		values = max(values, t.turns[n].values)
		pairs = max(pairs, t.turns[n].pairs())
	}
	return values, pairs
}

// Solve fills the table from the last turn backward.
func (t *Table) Solve(j parallel.Job) error {
	for _, m := range t.turns {
		m.layOut()
	}
	crew := turn.NewCrew(t.players[0].Start.Rules.Cup())
	defer turn.Dismiss(crew)
	var values [2][]float64
	var windows [2][]states.Window
	done, work := 0, float64(t.Work())
	for n, m := range slices.Backward(t.turns) {
		size, pairs := m.values, m.pairs()
		if !t.whole {
			size, pairs = t.largest(n % 2)
		}
		if t.whole || values[n%2] == nil {
			values[n%2], windows[n%2] = make([]float64, size), make([]states.Window, pairs)
		}
		m.windows = windows[n%2][:m.pairs()]
		part := j.Part(float64(done)/work, float64(done+m.values)/work)
		err := crew.Each(part, len(m.mover.states), func(_ context.Context, w *turn.Workspace, i int) error {
			t.solveMover(w, n, i, values[n%2][m.starts[i]:])
			return nil
		})
		if err != nil {
			return err
		}
		done += m.values
	}
	if !t.whole {
		t.turns = slices.Clone(t.turns[:2])
		for _, m := range t.turns {
			m.windows = states.CloneAll(m.windows)
		}
	}
	t.solved = true
	return nil
}

// solveMover works out turn n for the mover's i-th state, against each state of the other player. It stores the chances
// at the start of free.
func (t *Table) solveMover(w *turn.Workspace, n, i int, free []float64) {
	m := t.turns[n]
	mover := &m.mover.states[i]
	w.Build(t.menus, mover.State)
	for k := range m.other.states {
		other := &m.other.states[k]
		open := leads(mover, other)
		out := free[:open.Len()]
		free = free[open.Len():]
		w.LoadShifted(mover.State, open.Low, len(out), func(after engine.State, row []float64, low int) {
			t.chances(n+1, after, other.State).CopyTo(row, low)
		})
		w.Sweep(out)

		// Convert to the other player's point of view: the lead changes sign, and the chance is the complement.
		slices.Reverse(out)
		for lead, chance := range out {
			out[lead] = max(0, 1-chance)
		}
		m.windows[i*len(m.other.states)+k] = states.Window{Low: -open.High, Values: out}
	}
}

// finished has the chances at the end of the game, by the lead.
var finished = states.Window{Low: -1, Values: []float64{0, 0.5, 1}}

// chances returns the chances of the player who waits during turn n, indexed by that player's lead.
func (t *Table) chances(n int, waiting, mover engine.State) states.Window {
	if n == len(t.turns) {
		return finished
	}
	m := t.turns[n]
	return m.windows[m.mover.place(mover)*len(m.other.states)+m.other.place(waiting)]
}

// A View is one turn of a duel, as the player who is to move sees it.
type View struct {
	table          *Table
	n              int
	mover, waiting engine.State
}

// View returns the turn in which the players have these states. ok is false if the table does not have it.
func (t *Table) View(mover, waiting engine.State) (v View, ok bool) {
	first, second := t.players[0], t.players[1]
	n := first.Start.Open().Len() + second.Start.Open().Len() - mover.Open().Len() - waiting.Open().Len()
	v = View{t, n, mover, waiting}
	if n <= 0 || !t.whole {
		return v, mover == first.Start && waiting == second.Start
	}
	own, other := t.players[n%2], t.players[1-n%2]
	return v, own.Holds(mover) && other.Holds(waiting) && mover.Filled.Len() == own.Start.Filled.Len()+n/2
}

// Serves reports whether s is the state of the player who is to move.
func (v View) Serves(s engine.State) bool { return s == v.mover }

// Value returns that player's chance from the start of the turn.
func (v View) Value(s engine.State) float64 {
	return 1 - v.table.chances(v.n, v.waiting, s).At(v.waiting.Total-s.Total)
}

// Valuation values the states after the turn by their chance.
func (v View) Valuation() turn.Valuation {
	return turn.Valuation{Menus: v.table.menus, Worth: func(after engine.State) float64 {
		return v.table.chances(v.n+1, after, v.waiting).At(after.Total - v.waiting.Total)
	}}
}
