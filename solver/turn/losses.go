package turn

import (
	"math"

	"github.com/yahtzee/yahtzee/engine"
)

// Loss returns best minus value, or 0 if they are within [Tolerance].
func Loss(best, value float64) float64 {
	// With integers, the compiler makes this choice without a branch. A branch would often be mispredicted here.
	bits := math.Float64bits(best - value)
	if best-value <= Tolerance {
		bits = 0
	}
	return math.Float64frombits(bits)
}

// Losses returns how much each decision gave up against the best move. The moves must be legal, and the valuation
// additive. If decisions with the same marks and upper subtotal are adjacent, this is much faster than valuing each
// position.
func (w *Workspace) Losses(v Valuation, decisions []engine.Decision) []float64 {
	losses := make([]float64, len(decisions))
	var group decisionGroup
	for first := 0; first < len(decisions); first += len(group.lanes) {
		group.gather(w, v, decisions[first:])
		w.load(v, group.states)
		w.grade(group, decisions[first:], losses[first:])
	}
	return losses
}

// A decisionGroup is consecutive decisions whose states fit in one vector.
type decisionGroup struct {
	states []engine.State // by lane
	lanes  []uint8        // by decision
}

// gather fills the group with as many decisions as fit, from the first on.
func (g *decisionGroup) gather(w *Workspace, v Valuation, decisions []engine.Decision) {
	g.states = g.states[:0]
	g.lanes = g.lanes[:0]
	var last engine.State
	for i := range decisions {
		state := decisions[i].Position.Card.State()
		state.Total = 0
		if i == 0 || state != last && !v.Alike(state, last) {
			more := append(g.states, state) //nolint:gocritic // kept only if it fits
			if w.together(more) < len(more) {
				return
			}
			g.states = more
		}
		g.lanes = append(g.lanes, uint8(len(g.states)-1))
		last = state
	}
}

// grade works out the losses of a group's decisions. The group's states must be loaded.
func (w *Workspace) grade(group decisionGroup, decisions []engine.Decision, losses []float64) {
	w.rewind(w.state, 0, 1, func(roll int) {
		values := w.Values()
		best := w.bestOfRolls(roll)
		for i, lane := range group.lanes {
			d := &decisions[i]
			if d.Position.Roll != roll {
				continue
			}
			held, _ := d.Move.Held()
			value := values[w.Cup.Index(held)*w.Width+int(lane)]
			if b, scores := d.Move.Box(); scores {
				score := w.state.ScoreAt(roll, d.Position.Dice, b)
				value = w.worth[w.stage.page+exitOf(score)*w.exitStride+int(lane)] + float64(score.Points+score.Bonus)
			}
			losses[i] = Loss(best[w.Cup.Index(d.Position.Dice)*w.Width+int(lane)], value)
		}
	})
}

// bestOfRolls returns a vector for each roll with the worth of its best move. Call it from rewind's visit.
func (w *Workspace) bestOfRolls(roll int) []float64 {
	if roll == w.state.Rolls() {
		return w.Values()
	}
	copy(w.scratch().Values(), w.Values())
	w.scratch().Choose()
	return w.scratch().Values()
}
