package turn

import (
	"iter"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/kernel"
)

// Before a turn can be worked out, it must be loaded: each step of its menu needs a row of worths, with one for
// each lane, on each page. This file has the three ways to lay those rows out. Each starts from a turn that was
// just built.

// A Valuation says what the states after a turn are worth.
type Valuation struct {
	Menus *Menus
	// Worth values a state at the start of a turn.
	Worth func(engine.State) float64
	// Additive is whether Worth leaves out the points so far, so that each point scored adds one.
	// Otherwise Worth looks at the total.
	Additive bool
	// Alike reports whether two states are sure to have the same best moves. It is not needed for a single state.
	Alike func(a, b engine.State) bool
}

// Ending returns what it is worth to end a turn with this score.
func (v Valuation) Ending(s engine.State, score engine.Score) float64 {
	if v.Additive {
		return v.Worth(s.After(score)) + float64(score.Points+score.Bonus)
	}
	return v.Worth(s.After(score))
}

// together returns how many of the first states fit in one vector: they must have the same marks.
func (w *Workspace) together(states []engine.State) int {
	n := 1
	for n < min(w.Width, len(states)) && states[n].Marks == states[0].Marks && states[n].Rules == states[0].Rules {
		n++
	}
	return n
}

// load sets up a turn with one lane for each of the states, which fit together.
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

// reserve makes room for pages of so many rows. The last row of each is all 0, for steps that offer nothing.
func (t *setup) reserve(rows, stride int) {
	t.pageSize = rows * stride
	t.worth = resized(t.worth, t.pages*t.pageSize)
	for end := t.pageSize; end <= len(t.worth); end += t.pageSize {
		clear(t.worth[end-stride : end])
	}
}

// rows yields one row of each page, with the spare rolls that the page is for.
func (t *setup) rows(at, length int) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for page := range t.pages {
			if !yield(t.firstPage+page, t.worth[page*t.pageSize+at:][:length]) {
				return
			}
		}
	}
}

// exitStride returns how far apart the rows of two exits start. Each has all its pages side by side, with a lane
// for each upper subtotal, and room for a vector past the last. Each starts at a cache line.
func exitStride(rules engine.Rules) int {
	const page = (engine.MaxUpper + 2*kernel.MaxWidth) / kernel.MaxWidth * kernel.MaxWidth
	_, most := engine.State{Rules: rules}.SpareIn(rules.Boxes().Len())
	return page * ((most + 1) | 1) // An odd number spreads the rows over the cache.
}

// LayOutExits loads a turn of so many lanes, in which each point scored adds one. So one row serves all offers that
// lead to the same state, apart from its total. It returns an offer for each such exit, whose rows the caller must fill.
func (w *Workspace) LayOutExits(lanes int) []Offer {
	w.pageSize = lanes
	w.worth = resized(w.worth, numExits*w.exitStride)
	clear(w.worth[noExit*w.exitStride:][:w.pages*lanes+w.Width])
	return w.menus[0].exits
}

// ExitRows returns the rows for what an offer's next state is worth, one after the other. There is one for each
// number of spare rolls that the turn can leave, from the fewest up. The last has room for [Lanes] more.
func (w *Workspace) ExitRows(o Offer) (rows []float64, fewest int) {
	return w.worth[int(o.exit)*w.exitStride:][:w.pages*w.pageSize], w.firstPage
}

// A distinctLayout has a row for each different offer of a menu.
type distinctLayout struct {
	offers []Offer
	// rows says which row has each offer, from 1: by box, by whether there is a bonus, and by points.
	rows [engine.NumBoxes][2][engine.MaxPoints + 1]uint16
}

func (l *distinctLayout) row(o Offer) *uint16 { return &l.rows[o.Box][min(o.Bonus, 1)][o.Points] }

// Lanes is the length of a row of [Workspace.OfferRows]. It is the same on every processor.
const Lanes = kernel.MaxWidth

// LayOutOffers loads a turn in which each offer has a worth of its own. It returns the different offers, whose
// rows the caller must fill.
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

// OfferRows yields each number of spare rolls that the turn can leave, with a row of [Lanes] for the offer in
// some place of that list.
func (w *Workspace) OfferRows(i int) iter.Seq2[int, []float64] { return w.rows((i+1)*Lanes, Lanes) }

// A shiftedLayout has a row for each exit, which its offers read from different places.
type shiftedLayout struct {
	lanes, stride int
	shifts        [numExits]int // by exit: the most that any offer adds to the exit's own
}

// LoadShifted loads a turn whose lanes run across some totals, from low upward. An offer reads the worths of its
// next state, shifted by the points that it brings. fill writes those worths from a total upward.
// The state's own total must be 0. It may be called again for another state of the same menu.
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
	var least [numExits]int // the gain of each exit's own offer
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
