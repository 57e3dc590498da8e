package sims

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat"
)

// An exactSum adds numbers as whole multiples of 2^-36, so that their order makes no difference.
// Each must be smaller than 2^27.
type exactSum struct {
	high int64
	low  uint64
}

const sumUnit = 1 << 36

func sumUnits(x float64) int64 { return int64(math.RoundToEven(x * sumUnit)) }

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

// A sample gathers numbers, in the order of their games, for their mean and its standard error.
type sample struct {
	count uint64
	sum   exactSum
	// squares is the sum of the squared distances from the mean. To subtract two large sums instead would
	// leave numbers that never vary with an error of 1e-6.
	squares float64
}

func (s *sample) add(x float64) {
	n := float64(s.count)
	distance := x - s.mean()
	s.squares += distance * distance * n / (n + 1)
	s.count++
	s.sum.add(x)
}

func (s *sample) mean() float64 { return s.sum.value() / float64(max(s.count, 1)) }

// stdErr is 0 for fewer than two numbers.
func (s *sample) stdErr() float64 {
	if s.count < 2 {
		return 0
	}
	n := float64(s.count)
	return stat.StdErr(math.Sqrt(s.squares/(n-1)), n)
}
