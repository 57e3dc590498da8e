package solver

import "github.com/yahtzee/yahtzee/engine"

// Losses returns the expected points that each decision gave up, whatever the goal. Their moves must be
// legal. It is much faster than advice for each if decisions with the same marks and the same upper
// subtotal stand together.
func (s *Solution) Losses(decisions []engine.Decision) ([]float64, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	losses := make([]float64, len(decisions))
	var states []engine.State
	var lanes []uint8 // by decision
	for first := 0; first < len(decisions); first += len(lanes) {
		states, lanes = states[:0], lanes[:0]
		var last engine.State
		for i := first; i < len(decisions); i++ {
			state := decisions[i].Position.Card.State()
			if state.Total = 0; i == first || state != last {
				if !s.points.covers(state) || state.Done() {
					return nil, s.refuse(state)
				}
				if i == first || s.points.number(state) != s.points.number(last) {
					if states = append(states, state); w.together(states) < len(states) {
						states = states[:len(states)-1]
						break
					}
				}
			}
			last, lanes = state, append(lanes, uint8(len(states)-1))
		}
		w.load(s.points.valuation(), states)
		w.grade(states[0], lanes, decisions[first:], losses[first:])
	}
	return losses, nil
}

// grade works out the losses of decisions in the lanes of a turn that is loaded for points.
func (w *workspace) grade(state engine.State, lanes []uint8, decisions []engine.Decision, losses []float64) {
	w.rewind(1, func(roll int) {
		values, best := w.Values(), w.scratch().Values()
		if copy(best, values); roll < engine.LastRoll {
			w.scratch().Choose()
		}
		for i, lane := range lanes {
			d := &decisions[i]
			if d.Position.Roll != roll {
				continue
			}
			held, _ := d.Move.Held()
			value := values[held.Index()*w.Width+int(lane)]
			if b, scores := d.Move.Box(); scores {
				score := state.Score(d.Position.Dice, b)
				value = w.worth[exitOf(score)*exitStride+int(lane)] + float64(score.Points+score.Bonus)
			}
			losses[i] = lossOf(best[d.Position.Dice.Index()*w.Width+int(lane)], value)
		}
	})
}
