package solver

import (
	"sync"

	"github.com/yahtzee/yahtzee/engine"
)

// A pointsTable has the expected points to come in each state of a space, with the best play. It pays
// the upper bonus at the end, so that a turn's points are the same in every lane.
type pointsTable struct {
	*space
	toCome []float64

	mu     sync.Mutex
	richer *pointsTable // see bonusChance
}

func (s *space) pointsBytes() int64 { return 8 * int64(s.size) }

// solvePoints fills the table from the finished cards backward. Lanes run across upper subtotals.
func solvePoints(j job, s *space, upperBonus float64) (*pointsTable, error) {
	p := &pointsTable{space: s, toCome: make([]float64, s.size)}
	last := len(s.layers) - 1
	for _, b := range s.layers[last] {
		for lane, subtotal := range s.lanesOf(b).low {
			if int(subtotal) >= s.goal {
				p.of(b)[lane] = upperBonus
			}
		}
	}
	for layer := last - 1; layer >= 0; layer-- {
		blocks := s.layers[layer]
		err := s.layerJob(j, layer).each(len(blocks), func(w *workspace, i int) error {
			p.solveBlock(w, blocks[i])
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *pointsTable) of(b block) []float64 {
	first, end := p.numbers(b)
	return p.toCome[first:end]
}

func (p *pointsTable) solveBlock(w *workspace, b block) {
	state := p.state(b, 0)
	subtotals := p.lanesOf(b).low
	w.build(p.menus, state)
	w.reserve(numExits*exitStride, exitStride)
	for _, o := range w.exits {
		next := state.After(o.score()).Marks
		from := p.of(next)
		to := w.worth[int(o.exit)*exitStride:][:len(subtotals)]
		if o.box.Face() == 0 {
			copy(to, from)
			continue
		}
		laneOf := &p.lanesOf(next).of
		for lane, subtotal := range subtotals {
			to[lane] = from[laneOf[subtotal+o.points]]
		}
	}
	w.sweep(p.of(b))
}

func (p *pointsTable) valuation() valuation {
	return valuation{p.menus, func(s engine.State) float64 { return p.toCome[p.number(s)] }, true}
}

// banked returns the points of a state that the table's values come on top of.
func banked(s engine.State) float64 { return float64(s.Total - s.UpperBonus()) }

// expected returns the expected final total from the start of a turn.
func (p *pointsTable) expected(s engine.State) float64 { return banked(s) + p.toCome[p.number(s)] }
