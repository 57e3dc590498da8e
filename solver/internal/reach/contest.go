package reach

import (
	"math"
	"slices"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
	"github.com/yahtzee/yahtzee/solver/turn"
)

// A Prospect is how one player's game may end.
type Prospect struct {
	total  int
	toCome curve
}

// Prospect returns that of a finished state, or of one that the table has.
func (t *Table) Prospect(s engine.State) Prospect { return Prospect{s.Total, t.curve(s)} }

// reaches returns the chance of ending on a total or above.
func (p *Prospect) reaches(final int) float64 { return p.toCome.at(final - p.total) }

// finals returns the totals from one that is certain to one that is out of reach.
func (p *Prospect) finals() states.Span {
	return states.Span{Low: p.total + p.toCome.low, High: p.total + p.toCome.high()}
}

// A Contest is one player's turn against some opponents.
type Contest struct {
	table     *Table
	state     engine.State
	opponents []Prospect
	// payoff is the share of the win at each final total. For a curve whose knots are several points apart,
	// it is the mean over that many totals. rises has, for each, how much higher that is than one knot earlier.
	payoff states.Window
	rises  []float64
}

// Set starts a contest for a state that the table has. It reuses the memory of the last one.
func (c *Contest) Set(t *Table, state engine.State, opponents []Prospect) {
	c.table, c.state, c.opponents = t, state, opponents
	finals := states.Span{Low: math.MinInt, High: math.MinInt}
	for i := range opponents {
		finals.Low = max(finals.Low, opponents[i].finals().Low-1)
		finals.High = max(finals.High, opponents[i].finals().High)
	}
	step := 1 << finenessOf(state.Open().Len()-1).shift
	low := finals.Low - step + 1
	n := finals.High - low + 1
	shares := slices.Grow(c.payoff.Values[:0], n+step)[:n+step]
	sharesAgainst(opponents, low, shares)

	sum := 0.0 // of the step shares from i on, which are all 0 at first
	for i := range n {
		first := shares[i]
		shares[i] = sum / float64(step)
		sum += shares[i+step] - first
	}
	shares[n-1] = 1 // whatever the rounding
	c.payoff = states.Window{Low: low, Values: shares[:n]}

	c.rises = append(c.rises[:0], shares[:n]...)
	c.rises = append(c.rises, shares[n:]...) // which are all 1
	for i, share := range shares[:n] {
		c.rises[i+step] -= share
	}
}

// Chance returns the player's chance of winning in a state after the turn: each rise of the payoff, times the
// chance of getting that far.
func (c *Contest) Chance(after engine.State) float64 {
	own := c.table.curve(after)
	step := 1 << own.shift
	first := after.Total + own.low // which is certain
	at := first - c.payoff.Low
	from := max(1, (step-1-at)>>own.shift) // the knots before it lie below the payoff
	end := min(len(own.knots), (len(c.rises)-at+step-1)>>own.shift)
	if from >= end {
		return c.payoff.At(first)
	}
	return c.payoff.At(first) + dot(own.knots[from:end], c.rises[at+from*step:], step)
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
	return math.Abs(even + odd) // which rounding could leave a hair below 0
}

// sharesAgainst works out the share of the win that each final total has, from low upward.
func sharesAgainst(opponents []Prospect, low int, shares []float64) {
	var reaches [engine.MaxPlayers]float64
	for k := range opponents {
		reaches[k] = opponents[k].reaches(low)
	}
	for i := range shares {
		if len(opponents) == 1 { // which is the rest of this loop, several times as fast
			passes := opponents[0].reaches(low + i + 1)
			shares[i], reaches[0] = 1-float64((reaches[0]+passes)/2), passes
			continue
		}
		// level[n] is the chance that n opponents end on this total, and the others below it.
		level := [engine.MaxPlayers]float64{1}
		for k := range opponents {
			passes := opponents[k].reaches(low + i + 1)
			below, ties := 1-reaches[k], reaches[k]-passes
			reaches[k] = passes
			for n := k + 1; n > 0; n-- {
				level[n] = float64(level[n]*below) + float64(level[n-1]*ties)
			}
			level[0] *= below
		}
		shares[i] = level[0]
		for n := range opponents {
			shares[i] += level[n+1] / float64(n+2)
		}
	}
}

// Serves reports whether a state is that of the player.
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

// Stakes says which opponents would lose what the player gains. Each has a part by the chance of being the best
// of them, at the totals that the player is least sure to reach. The parts add up to 1.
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

// normalize makes some parts add up to 1. If all are 0, they share alike.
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
