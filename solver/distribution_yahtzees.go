package solver

// yahtzeeCounts has, at n, the chance of being in a state after n or more turns that ended on five alike.
type yahtzeeCounts [len(Distribution{}.Yahtzees)]float64

// add takes in what comes from an earlier state with some chance, by a turn that ends on five alike or not.
func (c *yahtzeeCounts) add(from *yahtzeeCounts, chance float64, fiveAlike bool) {
	for n := range c {
		c[n] += float64(chance * from[n])
	}
	for n := 1; fiveAlike && n < len(c); n++ {
		oneShort := max(from[n-1]-from[n], 0)
		c[n] += float64(chance * oneShort)
	}
}
