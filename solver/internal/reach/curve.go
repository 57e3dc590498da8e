package reach

import "github.com/yahtzee/yahtzee/solver/turn"

// A curve has the best chance of n or more points to come, for every n. It stores the chance only at evenly spaced
// points, called knots, and interpolates linearly between them. The first knot is 1 and the last is 0, and they also
// apply to all points beyond them.
type curve struct {
	low   int  // the points of the first knot
	shift uint // knots are 1<<shift points apart
	knots []float32
}

// nothingToCome is the curve of a finished card.
var nothingToCome = curve{knots: []float32{1, 0}}

// high returns the points of the last knot.
func (c *curve) high() int { return c.low + (len(c.knots)-1)<<c.shift }

func (c *curve) knot(i int) float32 { return c.knots[max(0, min(i, len(c.knots)-1))] }

// locate returns the last knot at or below n points, and how far n is toward the next, from 0 to 1.
func (c *curve) locate(n int) (knot int, part float32) {
	const fine = 8 // bits for the fraction; more than any shift
	steps := (n - c.low) << ((fine - c.shift) % 64)
	return steps >> fine, float32(steps&(1<<fine-1)) * (1.0 / (1 << fine))
}

func mix(a, b, part float32) float32 { return a + float32(part*(b-a)) }

func (c *curve) at(n int) float64 {
	i, part := c.locate(n)
	return float64(mix(c.knot(i), c.knot(i+1), part))
}

// sample fills a row with the curve's chances at n points, n + 1<<shift points, and so on. shift must be at least the
// curve's own. This is a third of the work of solving, so the common case is unrolled.
func (c *curve) sample(row *[turn.Lanes]float64, n int, shift uint) {
	i, part := c.locate(n)
	stride := 1 << ((shift - c.shift) % 64)
	switch end := i + (len(row)-1)*stride + 2; {
	case end <= 1:
		*row = [turn.Lanes]float64{1, 1, 1, 1, 1, 1, 1, 1}
	case i+1 >= len(c.knots):
		clear(row[:])
	case stride == 1 && i >= 0 && end <= len(c.knots):
		k := (*[turn.Lanes + 1]float32)(c.knots[i:])
		row[0], row[1] = float64(mix(k[0], k[1], part)), float64(mix(k[1], k[2], part))
		row[2], row[3] = float64(mix(k[2], k[3], part)), float64(mix(k[3], k[4], part))
		row[4], row[5] = float64(mix(k[4], k[5], part)), float64(mix(k[5], k[6], part))
		row[6], row[7] = float64(mix(k[6], k[7], part)), float64(mix(k[7], k[8], part))
	default:
		knots, last := c.knots, len(c.knots)-1
		for lane := range row {
			row[lane] = float64(mix(knots[max(0, min(i, last))], knots[max(0, min(i+1, last))], part))
			i += stride
		}
	}
}
