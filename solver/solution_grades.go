package solver

import (
	"slices"
	"sync"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// TurnLosses has the expected points that each move of a [TurnPlan] gives up, in the same places.
type TurnLosses [engine.MaxRolls][engine.NumRolls]float64

// GradePlans is [Policy.TurnPlans] with the [Solution.Losses] of all the plans' moves, which are only lent
// too. There are none if the policy is known to be the best for points.
func (s *Solution) GradePlans(p *Policy, states []engine.State, use func([]*TurnPlan, []*TurnLosses)) error {
	if err := s.checkGrader(); err != nil {
		return err
	}
	for _, state := range states {
		if !s.points.covers(state) {
			return s.refuse(state)
		}
	}
	return p.TurnPlans(states, func(plans []*TurnPlan) {
		if p.solution != nil && p.solution.goal == (Goal{}) {
			use(plans, nil)
			return
		}
		g := planGraders.Get().(*planGrader)
		defer planGraders.Put(g)
		use(plans, g.grade(s.points, states, plans))
	})
}

// A planGrader is one worker's memory for grading plans.
type planGrader struct {
	*workspace
	losses []TurnLosses
	// worths has a vector for each set of dice, and then one for each exit.
	worths []float64
	// sources says, for the plan that was graded last, what each move is worth.
	sources [engine.MaxRolls][engine.NumRolls]struct {
		place int32 // in worths
		gain  float32
	}
}

var planGraders = sync.Pool{New: func() any {
	w := newWorkspace()
	return &planGrader{workspace: w, worths: make([]float64, (lattice.Size+numExits)*w.Width)}
}}

func (g *planGrader) grade(points *pointsTable, states []engine.State, plans []*TurnPlan) []*TurnLosses {
	g.losses = slices.Grow(g.losses[:0], len(states))[:len(states)]
	losses := make([]*TurnLosses, len(states))
	var distinct []engine.State
	var distinctPlans []*TurnPlan
	for i, state := range states {
		if i == 0 || plans[i] != plans[i-1] || points.number(state) != points.number(states[i-1]) {
			distinct = append(distinct, state)
			distinctPlans = append(distinctPlans, plans[i])
		}
		losses[i] = &g.losses[len(distinct)-1]
	}
	var sourced [engine.MaxRolls]*TurnPlan
	for first := 0; first < len(distinct); {
		n := g.together(distinct[first:])
		if first > 0 && distinct[first].Marks != distinct[first-1].Marks {
			sourced = [engine.MaxRolls]*TurnPlan{}
		}
		g.load(points.valuation(), distinct[first:first+n])
		for _, o := range g.exits {
			copy(g.worths[(lattice.Size+int(o.exit))*g.Width:][:g.Width], g.worth[int(o.exit)*exitStride:])
		}
		g.rewind(1, func(roll int) {
			copy(g.worths, g.Values())
			best := g.bestOfRolls(roll)
			for lane, plan := range distinctPlans[first : first+n] {
				if sourced[roll-1] != plan {
					g.findSources(distinct[first], plan, roll)
					sourced[roll-1] = plan
				}
				g.subtract(&g.losses[first+lane][roll-1], roll, best[lane:], g.worths[lane:])
			}
		})
		first += n
	}
	return losses
}

func (g *planGrader) findSources(state engine.State, plan *TurnPlan, roll int) {
	for dice, m := range &plan[roll-1] {
		held, _ := m.Held()
		place := held.Index()
		gain := 0
		if b, scores := m.Box(); scores {
			score := state.Score(lattice.Dice[dice], b)
			place = lattice.Size + exitOf(score)
			gain = score.Points + score.Bonus
		}
		g.sources[roll-1][dice].place = int32(place * g.Width)
		g.sources[roll-1][dice].gain = float32(gain)
	}
}

// subtract works out the losses of one roll, in the first lane.
func (g *planGrader) subtract(losses *[engine.NumRolls]float64, roll int, best, worths []float64) {
	width := g.Width
	for dice, source := range &g.sources[roll-1] {
		losses[dice] = lossOf(best[dice*width], worths[source.place]+float64(source.gain))
	}
}
