package forward

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Result is how games end.
type Result struct {
	// PMF has the chance of each final score. Its last entry is not 0.
	PMF []float64
	// UpperBonus is the chance of earning the upper bonus, and NoUpperBonus the chance of missing it.
	UpperBonus, NoUpperBonus float64
	// Boxes has the statistics of the boxes that were open.
	Boxes    [engine.NumBoxes]BoxStats
	Yahtzees YahtzeeCounts
}

// BoxStats is the mean points of a box, and the chance of a zero.
type BoxStats struct{ Mean, Zero float64 }

func (p *Pass) newResult() *Result { return &Result{PMF: make([]float64, p.space.Finals().High+1)} }

// countBoxes adds a turn's endings to the statistics, weighted by the chance that the turn is played.
func countBoxes(boxes *[engine.NumBoxes]BoxStats, chance float64, ways []turn.Ending) {
	for _, e := range ways {
		boxes[e.Box].Mean += float64(chance * e.Chance * float64(e.Points))
		if e.Points == 0 {
			boxes[e.Box].Zero += float64(chance * e.Chance)
		}
	}
}

func (r *Result) addBoxes(boxes *[engine.NumBoxes]BoxStats) {
	for box, stats := range boxes {
		r.Boxes[box].Mean += stats.Mean
		r.Boxes[box].Zero += stats.Zero
	}
}

// addFinal adds a finished state to the result. chances[i] is the chance of ending there on state.Total+i points.
func (r *Result) addFinal(state engine.State, chances []float64, yahtzees *YahtzeeCounts) {
	sum := 0.0
	for above, chance := range chances {
		r.PMF[state.Total+above] += chance
		sum += chance
	}
	if state.Upper >= state.Rules.UpperGoal() {
		r.UpperBonus += sum
	} else {
		r.NoUpperBonus += sum
	}
	r.Yahtzees.add(yahtzees, 1, false)
}

func (r *Result) completed() *Result {
	r.Yahtzees[0] = 1 // exactly, despite rounding
	r.PMF = r.PMF[:states.Window{Values: r.PMF}.Trimmed().Span().High+1]
	return r
}

// YahtzeeCounts has, at n, the chance of being in a state after n or more turns that ended on a Yahtzee.
type YahtzeeCounts [5]float64

// add adds the counts of an earlier state, times the chance of the transition from it. yahtzee is whether that turn
// ends on a Yahtzee.
func (c *YahtzeeCounts) add(from *YahtzeeCounts, chance float64, yahtzee bool) {
	for n := range c {
		c[n] += float64(chance * from[n])
	}
	for n := 1; yahtzee && n < len(c); n++ {
		oneShort := max(from[n-1]-from[n], 0)
		c[n] += float64(chance * oneShort)
	}
}
