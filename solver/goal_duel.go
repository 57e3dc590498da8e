package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

// A duel is the end of a game of two, with both playing to win. They move in turn, the asker first.
// Each pair of their states has a window of chances across the lead of whoever is to move.
type duel [2]*boundedSpace

func newDuel(own *boundedSpace, opponent engine.Card) duel {
	return duel{own, newBoundedSpace(opponent.State(), byProspects)}
}

func (s *Solution) solveDuel(j job, own *boundedSpace) error {
	d := newDuel(own, s.goal.opponents[0])
	// The pairs alone refuse a duel that would take long even to plan.
	if err := j.fit(windowBytes * d.mostPairs()); err != nil {
		return err
	}
	plan := d.plan()
	if err := j.fit(s.tableBytes + plan.bytes()); err != nil {
		return err
	}
	after, err := plan.solve(j)
	if err != nil {
		return err
	}
	opponent := d[1].start
	s.chance = func(state engine.State) float64 { return after(state, opponent).at(state.Total - opponent.Total) }
	s.serves = func(state engine.State) bool { return state == own.start }
	s.value = plan.value(own.start.Total - opponent.Total)
	return nil
}

// A duelSide is one player's layer of states.
type duelSide struct {
	*boundedSpace
	layer int
}

// A duelState is one state of a side.
type duelState struct {
	state  engine.State
	totals span
	toCome int
}

// states lists a side's states in the order of their numbers.
func (s duelSide) states() (states []duelState) {
	for _, b := range s.layers[s.layer] {
		for lane := range s.lanesOf(b).low {
			state := s.state(b, lane)
			states = append(states, duelState{state, s.totals(b, lane), s.toCome(state)})
		}
	}
	return states
}

func (s duelSide) size() int {
	first, end := s.layerNumbers(s.layer)
	return end - first
}

// place returns where a state stands among the side's states.
func (s duelSide) place(state engine.State) int {
	first, _ := s.layerNumbers(s.layer)
	return s.number(state) - first
}

func (d duel) turns() int { return len(d[0].layers) + len(d[1].layers) - 2 }

// sides returns who is about to move in a turn, and who waits.
func (d duel) sides(turn int) (mover, other duelSide) {
	return duelSide{d[turn%2], turn / 2}, duelSide{d[1-turn%2], (turn + 1) / 2}
}

// mostPairs returns the most pairs of states that any turn has.
func (d duel) mostPairs() (pairs int64) {
	for turn := range d.turns() {
		mover, other := d.sides(turn)
		pairs = max(pairs, int64(mover.size())*int64(other.size()))
	}
	return pairs
}

// leads returns the leads that can occur and are still undecided, and one decided lead at each end.
func leads(mover, other *duelState) span {
	possible := span{mover.totals.low - other.totals.high, mover.totals.high - other.totals.low}
	return possible.within(span{-mover.toCome - 1, other.toCome + 1})
}

// A duelTurn is the moment before one turn of a duel.
type duelTurn struct {
	mover, other   duelSide
	movers, others []duelState
	starts         []int // by mover: the place of its first value, and at last the number of all values

	// windows has, by pair, the chances of the player who waits, by that player's lead.
	windows []window
}

// A duelPlan is the turns of a duel, with their sizes. Two are in memory at a time.
type duelPlan struct {
	turns  []*duelTurn
	values int64 // in all
}

func (d duel) plan() (p duelPlan) {
	for turn := range d.turns() {
		t := &duelTurn{starts: []int{0}}
		t.mover, t.other = d.sides(turn)
		t.movers = t.mover.states()
		t.others = t.other.states()
		values := 0
		for m := range t.movers {
			for o := range t.others {
				values += leads(&t.movers[m], &t.others[o]).len()
			}
			t.starts = append(t.starts, values)
		}
		p.turns = append(p.turns, t)
		p.values += int64(values)
	}
	return p
}

func (t *duelTurn) values() int { return t.starts[len(t.movers)] }

// largest returns the most values and pairs of any turn that uses one of the two buffers.
func (p duelPlan) largest(buffer int) (values, pairs int) {
	for turn := buffer; turn < len(p.turns); turn += 2 {
		t := p.turns[turn]
		values = max(values, t.values())
		pairs = max(pairs, len(t.movers)*len(t.others))
	}
	return values, pairs
}

// bytes returns the memory that solving takes.
func (p duelPlan) bytes() (bytes int64) {
	for buffer := range 2 {
		values, pairs := p.largest(buffer)
		bytes += 8*int64(values) + windowBytes*int64(pairs)
	}
	return bytes
}

// A chancesAfter gives the chances of the player who has just moved, by that player's lead.
type chancesAfter func(moved, waiting engine.State) window

// solve returns the asker's chances after the coming turn.
func (p duelPlan) solve(j job) (after chancesAfter, err error) {
	var values [2][]float64
	var windows [2][]window
	for buffer := range 2 {
		mostValues, mostPairs := p.largest(buffer)
		values[buffer] = make([]float64, mostValues)
		windows[buffer] = make([]window, mostPairs)
	}
	finished := window{-1, []float64{0, 0.5, 1}}
	next := chancesAfter(func(_, _ engine.State) window { return finished })
	done := 0.0
	for turn, t := range slices.Backward(p.turns) {
		after = next
		share := float64(t.values()) / float64(p.values)
		t.windows = windows[turn%2][:len(t.movers)*len(t.others)]
		if err := t.solve(j.part(done, min(done+share, 1)), values[turn%2], next); err != nil {
			return nil, err
		}
		next = t.before
		done += share
	}
	p.keepFirstTurn()
	return after, nil
}

// keepFirstTurn lets go of the buffers, and of all but what advice needs.
func (p duelPlan) keepFirstTurn() {
	for turn, t := range p.turns {
		if turn > 1 {
			t.windows = nil
		}
		t.windows = slices.Clone(t.windows)
		for i := range t.windows {
			t.windows[i].values = slices.Clone(t.windows[i].values)
		}
	}
}

// value returns the asker's chance before the first turn.
func (p duelPlan) value(lead int) float64 { return 1 - p.turns[0].windows[0].at(-lead) }

// before is the chancesAfter for the turn before this one.
func (t *duelTurn) before(moved, waiting engine.State) window {
	return t.windows[t.mover.place(waiting)*len(t.others)+t.other.place(moved)]
}

func (t *duelTurn) solve(j job, values []float64, next chancesAfter) error {
	return j.each(len(t.movers), func(w *workspace, m int) error {
		mover := &t.movers[m]
		free := values[t.starts[m]:]
		w.build(t.mover.menus, mover.state)
		for o := range t.others {
			other := &t.others[o]
			open := leads(mover, other)
			out := window{open.low, free[:open.len()]}
			free = free[open.len():]
			w.loadWindows(mover.state, open, func(after engine.State) window { return next(after, other.state) })
			w.sweep(out.values)
			// Turn the window round, to the other player's chances by that player's lead.
			slices.Reverse(out.values)
			for lead, chance := range out.values {
				out.values[lead] = max(0, 1-chance)
			}
			t.windows[m*len(t.others)+o] = window{-open.high, out.values}
		}
		return nil
	})
}
