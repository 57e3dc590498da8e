package solver

import (
	"slices"

	"github.com/yahtzee/yahtzee/engine"
)

func (s *Solution) solveDuel(j job, own *boundedSpace) (err error) {
	d := duel{own, newBoundedSpace(s.goal.opponents[0].State(), byProspects)}
	if err := j.fit(s.tableBytes + d.bytes()); err != nil {
		return err
	}
	s.serves = func(state engine.State) bool { return state == own.start }
	s.value, s.chance, err = d.solve(j)
	return err
}

// A duel is the end of a game of two, with both playing to win. They move in turn, the asker first.
// Each pair of their states has a row across the lead of whoever is to move.
type duel [2]*boundedSpace

// A stage is the moment before one turn of a duel.
type duelTurn struct {
	mover, other duelSide
}

// A side is one player's layer of states.
type duelSide struct {
	*boundedSpace
	layer int
}

// A seat is one state of a side.
type duelState struct {
	state  engine.State
	totals span
	toCome int
}

// seats lists a side's states in the order of their numbers.
func (s duelSide) states() (seats []duelState) {
	for _, b := range s.layers[s.layer] {
		for lane := range s.lanesOf(b).low {
			state := s.state(b, lane)
			seats = append(seats, duelState{state, s.totals(b, lane), s.toCome(state)})
		}
	}
	return seats
}

// place returns where a state stands in seats, and how many seats there are.
func (s duelSide) place(state engine.State) (at, of int) {
	first, end := s.layerNumbers(s.layer)
	return s.number(state) - first, end - first
}

func (d duel) turns() int { return len(d[0].layers) + len(d[1].layers) - 2 }

func (d duel) turn(turn int) duelTurn {
	return duelTurn{duelSide{d[turn%2], turn / 2}, duelSide{d[1-turn%2], (turn + 1) / 2}}
}

// leads returns the leads that can occur and are still undecided, and one decided lead at each end.
func leads(mover, other duelState) span {
	return span{mover.totals.low - other.totals.high, mover.totals.high - other.totals.low}.
		within(span{-mover.toCome - 1, other.toCome + 1})
}

// bytes returns the memory that solving takes.
func (d duel) bytes() (bytes int64) {
	for turn := range d.turns() {
		s := d.turn(turn)
		others := s.other.states()
		for _, mover := range s.mover.states() {
			for _, other := range others {
				bytes += int64(8*leads(mover, other).len() + windowBytes)
			}
		}
	}
	return bytes
}

// solve returns the asker's chance of winning now, and in each state after the coming turn.
func (d duel) solve(j job) (now float64, after func(engine.State) float64, err error) {
	// next gives the chances of the player who has just moved, by that player's lead.
	next := func(_, _ engine.State) window { return window{-1, []float64{0, 0.5, 1}} }
	opponent := d[1].start
	for turn := d.turns() - 1; turn >= 0; turn-- {
		if turn == 0 {
			rows := next
			after = func(s engine.State) float64 { return rows(s, opponent).at(s.Total - opponent.Total) }
		}
		share := 1 / float64(d.turns())
		if next, err = d.turn(turn).solve(j.part(1-float64(turn+1)*share, 1-float64(turn)*share), next); err != nil {
			return 0, nil, err
		}
	}
	return 1 - next(opponent, d[0].start).at(opponent.Total-d[0].start.Total), after, nil
}

// solve takes the rows for the end of this turn, and returns those for the end of the turn before.
func (s duelTurn) solve(j job, next func(moved, waiting engine.State) window) (func(moved, waiting engine.State) window, error) {
	movers, others := s.mover.states(), s.other.states()
	rows := make([]window, len(movers)*len(others))
	err := j.each(len(rows), func(w *workspace, i int) error {
		mover, other := movers[i/len(others)], others[i%len(others)]
		open := leads(mover, other)
		out := window{open.low, make([]float64, open.len())}
		w.build(s.mover.menus, mover.state)
		w.sweepWindow(mover.state, out, func(after engine.State) window { return next(after, other.state) })
		// Turn the row round, to the other player's chances by that player's lead.
		slices.Reverse(out.values)
		for lead, chance := range out.values {
			out.values[lead] = max(0, 1-chance)
		}
		rows[i] = window{-open.high, out.values}
		return nil
	})
	return func(moved, waiting engine.State) window {
		mover, _ := s.mover.place(waiting)
		other, others := s.other.place(moved)
		return rows[mover*others+other]
	}, err
}
