package reach

import (
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/states"
)

// A Prospect is the estimated distribution of one player's final total.
type Prospect struct {
	total  int
	toCome curve
}

// Prospect returns the prospect of a state, which must be finished or in the table.
func (t *Table) Prospect(s engine.State) Prospect { return Prospect{s.Total, t.curve(s)} }

// reaches returns the chance of ending on a total or above.
func (p *Prospect) reaches(final int) float64 { return p.toCome.at(final - p.total) }

// finals returns the range of final totals, from one that is sure to be reached to one that is out of reach.
func (p *Prospect) finals() states.Span {
	return states.Span{Low: p.total + p.toCome.low, High: p.total + p.toCome.high()}
}

// sharesAgainst sets shares[i] to the expected share of the win for a player who ends on low+i points.
func sharesAgainst(opponents []Prospect, low int, shares []float64) {
	if len(opponents) == 1 {
		opponents[0].headToHead(low, shares)
		return
	}
	var reaches [engine.MaxPlayers]float64
	for k := range opponents {
		reaches[k] = opponents[k].reaches(low)
	}
	for i := range shares {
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

// headToHead is sharesAgainst for one opponent, and several times as fast. Between two knots the share rises linearly.
func (p *Prospect) headToHead(low int, shares []float64) {
	c := &p.toCome
	step := 1 << c.shift
	knot, _ := c.locate(low - p.total)
	for first := p.total + c.low + knot*step - low; first < len(shares); first += step {
		share := 1 - float64(c.knot(knot))
		rise := (float64(c.knot(knot)) - float64(c.knot(knot+1))) / float64(step)
		for i := max(first, 0); i < min(first+step, len(shares)); i++ {
			shares[i] = share + float64(rise*(float64(i-first)+0.5)) // a tie counts half
		}
		knot++
	}
}
