package turn

import "github.com/yahtzee/yahtzee/engine"

// PlanLosses has what each move of a [Plan] gives up, indexed by the roll (from 0) and then like [Plan.After].
type PlanLosses [engine.MaxRolls][]float64

// A planGrader has the scratch buffers for [Workspace.PlanLosses].
type planGrader struct {
	losses []*PlanLosses
	// worths has a vector for each set of dice, and then one for each exit.
	worths []float64
	// sources says, for the plan that was graded last, where the worth of each move is.
	sources [engine.MaxRolls][]source
}

// A source says how to get the worth of a move: look it up, and add the points that the move scores.
type source struct {
	place int32 // the index in worths
	gain  float32
}

// PlanLosses is like [Workspace.Losses], for every move of each state's plan. The rules must have no spare rolls. The
// result is valid only until the next call.
func (w *Workspace) PlanLosses(v Valuation, states []engine.State, plans []*Plan) []*PlanLosses {
	g := &w.grader
	losses := make([]*PlanLosses, len(states))
	var distinct []engine.State
	var distinctPlans []*Plan
	for i, state := range states {
		if i == 0 || plans[i] != plans[i-1] || !v.Alike(state, states[i-1]) {
			distinct = append(distinct, state)
			distinctPlans = append(distinctPlans, plans[i])
		}
		if len(g.losses) < len(distinct) {
			g.losses = append(g.losses, new(PlanLosses))
		}
		losses[i] = g.losses[len(distinct)-1]
	}

	g.worths = resized(g.worths, (w.NumSets+numExits)*w.Width)
	var sourced [engine.MaxRolls]*Plan
	for first := 0; first < len(distinct); {
		n := w.together(distinct[first:])
		if first > 0 && distinct[first].Marks != distinct[first-1].Marks {
			clear(sourced[:])
		}
		w.load(v, distinct[first:first+n])
		for _, o := range w.menus[0].exits {
			copy(g.worths[(w.NumSets+int(o.exit))*w.Width:][:w.Width], w.worth[int(o.exit)*w.exitStride:])
		}
		w.rewind(w.state, 0, 1, func(roll int) {
			copy(g.worths, w.Values())
			best := w.bestOfRolls(roll)
			for lane, plan := range distinctPlans[first : first+n] {
				if sourced[roll-1] != plan {
					g.sources[roll-1] = w.appendSources(g.sources[roll-1][:0], roll, plan)
					sourced[roll-1] = plan
				}
				lost := &g.losses[first+lane][roll-1]
				*lost = resized(*lost, w.NumRolls)
				subtract(*lost, g.sources[roll-1], best[lane:], g.worths[lane:], w.Width)
			}
		})
		first += n
	}
	return losses
}

func (w *Workspace) appendSources(sources []source, roll int, plan *Plan) []source {
	for dice, m := range plan.After(roll) {
		held, _ := m.Held()
		place := w.Cup.Index(held)
		gain := 0
		if b, scores := m.Box(); scores {
			score := w.state.ScoreAt(roll, w.Dice[dice], b)
			place = w.NumSets + exitOf(score)
			gain = score.Points + score.Bonus
		}
		sources = append(sources, source{int32(place * w.Width), float32(gain)})
	}
	return sources
}

// subtract works out the loss of each move after one roll of the turn. It reads the first lane of best and worths.
func subtract(losses []float64, sources []source, best, worths []float64, width int) {
	for dice, source := range sources[:len(losses)] {
		losses[dice] = Loss(best[dice*width], worths[source.place]+float64(source.gain))
	}
}
