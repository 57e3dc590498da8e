package duel

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
)

// A side is the states that one player can be in during a turn: one layer of their space.
type side struct {
	space  *states.Space
	first  int // the number of its first state
	states []state
}

type state struct {
	engine.State
	totals states.Span
	toCome int // at most
}

func newSide(space *states.Space, layer int) side {
	s := side{space: space}
	s.first, _ = space.LayerNumbers(layer)
	for _, b := range space.Layers[layer] {
		for lane := range space.Lanes(b).Low {
			one := space.State(b, lane)
			s.states = append(s.states, state{one, space.Totals(b, lane), space.ToCome(one)})
		}
	}
	return s
}

// place returns where a state stands among the side's states.
func (s *side) place(state engine.State) int { return s.space.Number(state) - s.first }

// leads returns the leads that can occur and are still undecided, and one decided lead at each end.
func leads(mover, other *state) states.Span {
	possible := states.Span{Low: mover.totals.Low - other.totals.High, High: mover.totals.High - other.totals.Low}
	return possible.Within(states.Span{Low: -mover.toCome - 1, High: other.toCome + 1})
}

// A moment is the start of one turn.
type moment struct {
	mover, other side
	values       int   // in all windows
	starts       []int // by state of the mover: the place of its first value
	// windows has, by pair of states, the chances of the player who waits, by that player's lead.
	windows []states.Window
}

// newMoment counts the values of a sample of the mover's states. To count those of a duel that is far too large
// for any computer would take minutes.
func newMoment(mover, other side) *moment {
	const mostPairs = 1 << 22
	m := &moment{mover: mover, other: other}
	sample := 0
	for i := 0; i < len(mover.states); i += 1 + m.pairs()/mostPairs {
		m.values += m.valuesOf(i)
		sample++
	}
	m.values = int(float64(m.values) * (float64(len(mover.states)) / float64(sample)))
	return m
}

func (m *moment) pairs() int { return len(m.mover.states) * len(m.other.states) }

// valuesOf returns the number of values for one state of the mover.
func (m *moment) valuesOf(i int) (values int) {
	for k := range m.other.states {
		values += leads(&m.mover.states[i], &m.other.states[k]).Len()
	}
	return values
}

// layOut counts all values, and gives each state of the mover its place among them.
func (m *moment) layOut() {
	m.values = 0
	for i := range m.mover.states {
		m.starts = append(m.starts, m.values)
		m.values += m.valuesOf(i)
	}
}
