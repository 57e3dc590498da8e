package duel

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
)

// A side is the states that one player can be in during a turn: one layer of their space.
type side struct {
	space  *states.Space
	layer  int
	first  int // the number of its first state
	states []state
}

type state struct {
	engine.State
	totals states.Span
	toCome int // the most points that can still come
}

// size returns the number of the side's states.
func (s *side) size() int { return s.space.LayerSize(s.layer) }

// list fills s.states. If the side has more than most states, it takes an evenly spaced sample.
func (s *side) list(most int) {
	s.first, _ = s.space.LayerNumbers(s.layer)
	s.states = nil
	stride, place := (1+(s.size()-1)/most)|1, 0
	for _, b := range s.space.Layers[s.layer] {
		for ; place < s.space.Count(b); place += stride {
			one := s.space.StateAt(b, place)
			s.states = append(s.states, state{one, s.space.Totals(b, s.space.Lane(one)), s.space.ToCome(one)})
		}
		place -= s.space.Count(b)
	}
}

// place returns a state's index among the side's states.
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
	starts       []int // by state of the mover: the index of its first value
	// windows has, by pair of states, the chances of the player who waits, by that player's lead.
	windows []states.Window
}

// newMoment estimates the number of values from a sample of the states. For a duel that is far too large to solve, even
// counting them exactly would take hours.
func newMoment(mover, other side) *moment {
	const sampleSize = 1 << 10
	m := &moment{mover: mover, other: other}
	m.mover.list(sampleSize)
	m.other.list(sampleSize)
	for i := range m.mover.states {
		m.values += m.valuesOf(i)
	}
	sampled := len(m.mover.states) * len(m.other.states)
	m.values = int(min(float64(m.values)*(float64(m.pairs())/float64(sampled)), beyondAnyMemory))
	return m
}

// beyondAnyMemory keeps the sums of sizes from overflowing.
const beyondAnyMemory = 1e15

func (m *moment) pairs() int { return min(m.mover.size()*m.other.size(), beyondAnyMemory) }

// valuesOf returns the number of values for one state of the mover.
func (m *moment) valuesOf(i int) (values int) {
	for k := range m.other.states {
		values += leads(&m.mover.states[i], &m.other.states[k]).Len()
	}
	return values
}

// layOut counts the values exactly, and notes where each state of the mover starts among them.
func (m *moment) layOut() {
	m.mover.list(m.mover.size())
	m.other.list(m.other.size())
	m.values = 0
	for i := range m.mover.states {
		m.starts = append(m.starts, m.values)
		m.values += m.valuesOf(i)
	}
}
