package reach

import "github.com/yahtzee/yahtzee/solver/turn"

// A curve has the best chance of n or more points to come, for every n. It keeps only every few points, called
// knots, and is interpolated in a straight line between them. Its first knot is 1 and its last is 0, and those
// also stand for all points beyond them.
type curve struct {
	low   int  // the points of the first knot
	shift uint // knots are 1<<shift points apart
	knots []float32
}

// nothingToCome is the curve of a finished card.
var nothingToCome = curve{knots: []float32{1, 0}}

// high returns the points of the last knot.
func (c *curve) high() int { return c.low + (len(c.knots)-1)<<c.shift }

func (c *curve) knot(i int) float64 { return float64(c.knots[max(0, min(i, len(c.knots)-1))]) }

// locate returns the last knot at or below n points, and how far n is toward the next, from 0 to 1.
func (c *curve) locate(n int) (knot int, part float64) {
	knot = (n - c.low) >> c.shift
	return knot, float64(n-c.low-knot<<c.shift) / float64(int(1)<<c.shift)
}

func mix(a, b, part float64) float64 { return a + float64(part*(b-a)) }

func (c *curve) at(n int) float64 {
	i, part := c.locate(n)
	return mix(c.knot(i), c.knot(i+1), part)
}

// sample fills a row with the chances of n points, and of those that follow every 1<<shift points. They must be
// no closer together than the curve's knots.
func (c *curve) sample(row *[turn.Lanes]float64, n int, shift uint) {
	i, part := c.locate(n)
	stride := 1 << (shift - c.shift)
	if i < 0 || i+(len(row)-1)*stride+1 >= len(c.knots) {
		for lane := range row {
			row[lane] = mix(c.knot(i+lane*stride), c.knot(i+lane*stride+1), part)
		}
		return
	}
	knots := c.knots[i:]
	for lane := range row {
		row[lane] = mix(float64(knots[lane*stride]), float64(knots[lane*stride+1]), part)
	}
}
