package sims

import (
	"math"
	"math/bits"
)

// An exactSum adds numbers as whole multiples of 2^-36, so that their order makes no difference.
// Each must be smaller than 2^27.
type exactSum struct {
	high int64
	low  uint64
}

const (
	sumBits = 36
	sumUnit = 1 << sumBits
)

func sumUnits(x float64) int64 { return int64(math.RoundToEven(x * sumUnit)) }

// sumFrom undoes the division that gave the mean of n numbers. It finds a sum of points, or of wins and
// ties, exactly: a mean such as 12.345 must get its bits back, or it could be printed as 12.34 for a
// single run and 12.35 for the merged one.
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
	// As a signed number, the low half cannot cancel against the high one.
	high := s.high + int64(s.low>>63)
	return (float64(float64(high)*(1<<64)) + float64(int64(s.low))) / sumUnit
}
