package learn

import "github.com/yahtzee/yahtzee/solver"

// Price returns the expected points that rules of thumb cost, from the solutions of one card without
// and with them.
func Price(free, obedient *solver.Solution) float64 {
	price := free.Value() - obedient.Value()
	if price <= solver.Tolerance {
		return 0
	}
	return price
}
