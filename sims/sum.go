package sims

import (
	"math"
	"math/bits"
)

// An exactSum is a 128-bit fixed-point sum, in units of 2^-36, so the order of the additions makes no difference. Each
// number that is added must be smaller than 2^27.
type exactSum struct {
	high int64
	low  uint64
}

const (
	sumBits = 36
	sumUnit = 1 << sumBits
)

func sumUnits(x float64) int64 { return int64(math.RoundToEven(x * sumUnit)) }

// sumFrom recovers the sum of n numbers from their mean. The result is exact for a sum of whole numbers or halves, such
// as points or wins and ties. That matters because a mean such as 12.345 must get the same bits back, or it could be
// printed as 12.34 for a single run and 12.35 for the merged one.
func sumFrom(mean, n float64) exactSum {
	total := float64(mean * n)
	if halves := math.Round(2*total) / 2; halves/n == mean {
		total = halves
	}
	whole, fraction := math.Modf(total)
	sum := exactSum{int64(whole) >> (64 - sumBits), uint64(int64(whole)) << sumBits}
	sum.add(fraction)
	return sum
}

func (s *exactSum) add(x float64) { s.addUnits(sumUnits(x)) }

func (s *exactSum) addUnits(units int64) { s.merge(exactSum{units >> 63, uint64(units)}) }

func (s *exactSum) merge(other exactSum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + int64(carry)
}

func (s exactSum) value() float64 {
	// Read the low half as signed, so that a small negative sum is not the difference of two huge floats.
	high := s.high + int64(s.low>>63)
	return (float64(float64(high)*(1<<64)) + float64(int64(s.low))) / sumUnit
}
