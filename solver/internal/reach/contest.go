package reach

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Contest estimates one player's chance of winning against some opponents, during one turn.
type Contest struct {
	table     *Table
	state     engine.State
	opponents []Prospect
	// payoff is the player's expected share of the win at each final total. If the curves' knots are several points
	// apart, each entry is the mean over that many totals.
	payoff states.Window
	// rises has, for each entry of payoff, how much higher it is than the entry one knot earlier.
	rises []float64
	// runs has the chance of winning after each score below run, for the boxes in Table.manyScores.
	runs [engine.NumBoxes][run]float64
}

// run is the number of consecutive scores that findRun works out at once. Contest.rises is padded with that many zeros
// at each end.
const run = 32

// Set starts a contest for a state that the table has. It reuses the buffers of the previous contest.
func (c *Contest) Set(t *Table, state engine.State, opponents []Prospect) {
	c.table, c.state, c.opponents = t, state, opponents
	c.findPayoff(1 << finenessOf(state.Open().Len()-1).shift)
	for b := range (state.Open() & t.manyScores).All() {
		c.findRun(state.After(engine.Score{Box: b}), &c.runs[b])
	}
}

func (c *Contest) findPayoff(step int) {
	finals := states.Span{Low: math.MinInt, High: math.MinInt}
	for i := range c.opponents {
		finals.Low = max(finals.Low, c.opponents[i].finals().Low-1)
		finals.High = max(finals.High, c.opponents[i].finals().High)
	}
	low := finals.Low - step - run
	n := finals.High + step + run - low
	shares := slices.Grow(c.payoff.Values[:0], n+step)[:n+step]
	sharesAgainst(c.opponents, low, shares)

	sum, each := 0.0, 1/float64(step) // a moving sum of step shares, which start at 0
	for i, entering := range shares[step:] {
		leaving := shares[i]
		shares[i] = float64(sum * each)
		sum += entering - leaving
	}
	for i := finals.High - low; i < n; i++ {
		shares[i] = 1 // exactly, despite rounding
	}
	c.payoff = states.Window{Low: low, Values: shares[:n]}

	c.rises = append(c.rises[:0], shares[:n]...)
	later := c.rises[step:]
	for i, share := range shares[:len(later)] {
		later[i] -= share
	}
}

// overlap returns the knots of a curve that fall where the payoff rises, for a player with this total or up to run-1
// points more. at is the index in c.rises that goes with the first of those knots.
func (c *Contest) overlap(own *curve, total int) (knots []float32, at int) {
	step := 1 << own.shift
	at = total + own.low - c.payoff.Low
	from := max(1, (step-1-at)>>own.shift)
	end := min(len(own.knots), (len(c.rises)-run-at+step)>>own.shift)
	if from >= end {
		return nil, 0
	}
	return own.knots[from:end], at + from*step
}

// Chance returns the player's chance of winning in a state after the turn. That is the payoff at the total that the
// player is sure to reach, plus each further rise of the payoff times the chance of getting that far.
func (c *Contest) Chance(after engine.State) float64 {
	if gain := after.Total - c.state.Total; gain < run {
		for b := range (after.Filled &^ c.state.Filled & c.table.manyScores).All() {
			return c.runs[b][gain]
		}
	}
	own := c.table.curve(after)
	knots, at := c.overlap(&own, after.Total)
	return max(0, c.payoff.At(after.Total+own.low)+dot(knots, c.rises[at:], 1<<own.shift))
}

// findRun works out Chance for a state, and for the same state with 1 to run-1 more points.
func (c *Contest) findRun(after engine.State, chances *[run]float64) {
	own := c.table.curve(after)
	c.payoff.CopyTo(chances[:], after.Total+own.low)
	knots, at := c.overlap(&own, after.Total)
	for i, knot := range knots {
		c.table.kernel.AddScaled(chances[:], float64(knot), c.rises[at+i<<own.shift:][:run])
	}
	for i, chance := range chances {
		chances[i] = max(0, chance)
	}
}

// dot adds up the products of some knots with every step-th rise. Two sums are twice as fast as one, since the
// processor need not wait for each addition.
func dot(knots []float32, rises []float64, step int) float64 {
	var even, odd float64
	at := 0
	for i := 1; i < len(knots); i += 2 {
		even += float64(float64(knots[i-1]) * rises[at])
		odd += float64(float64(knots[i]) * rises[at+step])
		at += 2 * step
	}
	if len(knots)%2 == 1 {
		even += float64(float64(knots[len(knots)-1]) * rises[at])
	}
	return even + odd
}

// Serves reports whether s is the player's state.
func (c *Contest) Serves(s engine.State) bool { return s == c.state }

// Valuation values the states after the turn by their chance.
func (c *Contest) Valuation() turn.Valuation {
	return turn.Valuation{Menus: c.table.points.Menus, Worth: c.Chance}
}

// Value returns the player's chance from the start of the turn.
func (c *Contest) Value(s engine.State) float64 {
	w := turn.Borrow(s.Rules.Cup())
	defer w.Return()
	return w.Value(c.Valuation(), s)
}

// Stakes says how a gain in the player's chance is split among the opponents as a loss. An opponent's part is in
// proportion to their chance of being the best opponent, at the totals that the player is least sure to reach. The
// parts add up to 1.
func (c *Contest) Stakes() (stakes [engine.MaxPlayers - 1]float64) {
	if len(c.opponents) == 1 {
		return [engine.MaxPlayers - 1]float64{1}
	}
	own := c.table.Prospect(c.state)
	finals := own.finals().Within(c.payoff.Span())
	step := 1 << own.toCome.shift
	for final := finals.Low; final <= finals.High; final += step {
		var level, below [engine.MaxPlayers]float64
		weight := own.reaches(final) * (1 - own.reaches(final+step))
		for i := range c.opponents {
			reaches, passes := c.opponents[i].reaches(final), c.opponents[i].reaches(final+step)
			level[i], below[i] = reaches-passes, 1-float64((reaches+passes)/2)
			weight *= below[i]
		}
		for i := range c.opponents {
			if level[i] > 0 {
				stakes[i] += weight * level[i] / below[i]
			}
		}
	}
	normalize(stakes[:len(c.opponents)])
	return stakes
}

// Rivals says how the opponents share the games that the player does not win. The parts add up to 1.
func (c *Contest) Rivals() []float64 {
	own := c.table.Prospect(c.state)
	parts := make([]float64, len(c.opponents))
	for i, rival := range c.opponents {
		others := slices.Clone(c.opponents)
		others[i] = own
		finals := rival.finals()
		shares := make([]float64, finals.Len())
		sharesAgainst(others, finals.Low, shares)
		for above, share := range shares {
			parts[i] += float64(share * (rival.reaches(finals.Low+above) - rival.reaches(finals.Low+above+1)))
		}
	}
	normalize(parts)
	return parts
}

// normalize scales some parts so that they add up to 1. If all are 0, it makes them equal.
func normalize(parts []float64) {
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	for i := range parts {
		if sum > 0 {
			parts[i] /= sum
		} else {
			parts[i] = 1 / float64(len(parts))
		}
	}
}
