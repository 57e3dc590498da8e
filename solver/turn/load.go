package turn

import (
	"iter"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// Before a turn can be swept, it must be loaded: each step of its menu needs a row with the worth of its offer in each
// lane, on each page. This file has three ways to lay those rows out: by exit, by offer, and shifted. Call
// [Workspace.Build] before using any of them.

// A Valuation says what the states after a turn are worth.
type Valuation struct {
	Menus *Menus
	// Worth values a state at the start of a turn.
	Worth func(engine.State) float64
	// Additive is whether Worth counts only the points still to come, so that the points of this turn must be added to
	// it. Otherwise Worth takes the total so far into account itself.
	Additive bool
	// Alike reports whether two states are sure to have the same best moves. It may be nil if the valuation is used for
	// only one state at a time.
	Alike func(a, b engine.State) bool
}

// Ending returns what it is worth to end a turn with this score.
func (v Valuation) Ending(s engine.State, score engine.Score) float64 {
	if v.Additive {
		return v.Worth(s.After(score)) + float64(score.Points+score.Bonus)
	}
	return v.Worth(s.After(score))
}

// together returns how many states, from the first on, can share one vector. They must have the same marks.
func (w *Workspace) together(states []engine.State) int {
	n := 1
	for n < min(w.Width, len(states)) && states[n].Marks == states[0].Marks && states[n].Rules == states[0].Rules {
		n++
	}
	return n
}

// load builds and loads a turn with one lane for each state. The states must fit in one vector: see together.
func (w *Workspace) load(v Valuation, states []engine.State) {
	w.Build(v.Menus, states[0])
	fill := func(o Offer, spare int, row []float64) {
		for lane, s := range states {
			row[lane] = v.Worth(s.After(o.Score()).WithSpare(spare))
		}
	}
	if v.Additive {
		for _, o := range w.LayOutExits(len(states)) {
			rows, fewest := w.ExitRows(o)
			for page := range w.pages {
				fill(o, fewest+page, rows[page*len(states):])
			}
		}
		return
	}
	for i, o := range w.LayOutOffers() {
		for spare, row := range w.OfferRows(i) {
			fill(o, spare, row)
		}
	}
}

// reserve sizes the worths for the given number of rows on each page. The last row of a page is set to 0, for steps
// that offer nothing.
func (t *setup) reserve(rows, stride int) {
	t.pageSize = rows * stride
	t.worth = resized(t.worth, t.pages*t.pageSize)
	for end := t.pageSize; end <= len(t.worth); end += t.pageSize {
		clear(t.worth[end-stride : end])
	}
}

// rows yields the row at one offset of each page, with the page's number of spare rolls.
func (t *setup) rows(at, length int) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for page := range t.pages {
			if !yield(t.firstPage+page, t.worth[page*t.pageSize+at:][:length]) {
				return
			}
		}
	}
}

// exitStride returns the distance between the rows of two exits. An exit's pages are side by side. Each has room for
// every upper subtotal plus a vector of padding, and is a whole number of cache lines.
func exitStride(rules engine.Rules) int {
	const page = (engine.MaxUpper + 2*kernel.MaxWidth) / kernel.MaxWidth * kernel.MaxWidth
	_, most := engine.State{Rules: rules}.SpareIn(rules.Boxes().Len())
	return page * ((most + 1) | 1) // An odd number spreads the rows over the cache.
}

// LayOutExits lays out a turn for an additive [Valuation]. The steps add their own points, so all offers with the same
// exit share a row. It returns one offer for each exit, and the caller must fill its [Workspace.ExitRows].
func (w *Workspace) LayOutExits(lanes int) []Offer {
	w.pageSize = lanes
	w.worth = resized(w.worth, numExits*w.exitStride)
	clear(w.worth[noExit*w.exitStride:][:w.pages*lanes+w.Width])
	return w.menus[0].exits
}

// ExitRows returns the rows to fill with the worth of the state that an offer leads to. There is one row for each
// number of spare rolls that the turn can leave, from fewest upward. After the last row there is padding for [Lanes]
// more values.
func (w *Workspace) ExitRows(o Offer) (rows []float64, fewest int) {
	return w.worth[int(o.exit)*w.exitStride:][:w.pages*w.pageSize], w.firstPage
}

// A distinctLayout has a row for each different offer of a menu.
type distinctLayout struct {
	offers []Offer
	// rows has the row of each offer, or 0 if it has none: by box, by whether there is a bonus, and by points.
	rows [engine.NumBoxes][2][engine.MaxPoints + 1]uint16
}

func (l *distinctLayout) row(o Offer) *uint16 { return &l.rows[o.Box][min(o.Bonus, 1)][o.Points] }

// Lanes is the length of a row of [Workspace.OfferRows]. It is the same on every processor.
const Lanes = kernel.MaxWidth

// LayOutOffers lays out a turn in which each offer has its own row of worths. It returns the distinct offers, and the
// caller must fill their [Workspace.OfferRows].
func (w *Workspace) LayOutOffers() []Offer {
	l := &w.distinct
	for _, o := range l.offers {
		*l.row(o) = 0
	}
	l.offers = l.offers[:0]
	for i := range w.menus {
		m := &w.menus[i]
		m.base = nil
		for step, o := range m.offers {
			m.Steps[step].At, m.Steps[step].Add = 0, 0 // the first row is all 0
			if o.exit == noExit {
				continue
			}
			row := l.row(o)
			if *row == 0 {
				l.offers = append(l.offers, o)
				*row = uint16(len(l.offers))
			}
			m.Steps[step].At = int32(*row) * Lanes
		}
	}
	w.reserve(len(l.offers)+1, Lanes)
	clear(w.worth)
	return l.offers
}

// OfferRows yields the rows for the i-th offer that [Workspace.LayOutOffers] returned: one row of [Lanes] values for
// each number of spare rolls that the turn can leave.
func (w *Workspace) OfferRows(i int) iter.Seq2[int, []float64] { return w.rows((i+1)*Lanes, Lanes) }

// A shiftedLayout has a row for each exit, indexed by the total. An offer with more points reads further along it.
type shiftedLayout struct {
	lanes, stride int
	shifts        [numExits]int // by exit: how many more points its highest offer has than its lowest
}

// LoadShifted loads a turn whose lanes are consecutive totals, from low upward. It calls fill for each state that the
// turn can lead to, and fill must write that state's worth at each total from the given one upward. An offer then reads
// those worths shifted by its points.
//
// The total of state must be 0. LoadShifted may be called again, without a new Build, for a state with the same marks.
func (w *Workspace) LoadShifted(state engine.State, low, lanes int, fill func(after engine.State, row []float64, low int)) {
	l := &w.shifted
	if !w.isShifted || lanes > l.lanes {
		w.layOutShifted(lanes + lanes/4)
	}
	for _, o := range w.menus[0].exits {
		after := state.After(o.Score())
		for spare, row := range w.rows(int(o.exit)*l.stride, lanes+l.shifts[o.exit]) {
			fill(after.WithSpare(spare), row, low+after.Total)
		}
	}
}

func (w *Workspace) layOutShifted(lanes int) {
	var least [numExits]int // by exit: the gain of its lowest offer
	for _, o := range w.menus[0].exits {
		least[o.exit] = o.Gain()
	}
	l := &w.shifted
	*l = shiftedLayout{lanes: lanes}
	for _, m := range w.menus {
		for _, o := range m.offers {
			l.shifts[o.exit] = max(l.shifts[o.exit], o.Gain()-least[o.exit])
		}
	}
	l.stride = slices.Max(l.shifts[:]) + lanes + w.Width
	w.reserve(numExits, l.stride)
	for i := range w.menus {
		m := &w.menus[i]
		m.base = nil
		for step, o := range m.offers {
			m.Steps[step].At = int32(int(o.exit)*l.stride + o.Gain() - least[o.exit])
			m.Steps[step].Add = 0
		}
	}
	w.isShifted = true
}
