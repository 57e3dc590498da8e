package kernel

import (
	"math"
	"slices"
	"unsafe"

	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// A twin is the kernel in plain Go, one lane wide.
type twin struct {
	*lattice.Lattice
	// upperSlots has, for each roll, the slots of the six upper steps that it matches.
	upperSlots [][6]Slot
}

func newTwin(l *lattice.Lattice) routines {
	t := &twin{l, make([][6]Slot, l.NumRolls)}
	for roll, dice := range l.AllRolls() {
		for face := 1; face <= 6; face++ {
			t.upperSlots[roll][face-1] = SlotOf(UpperStep(l.Cup, face, dice.Count(face)))
		}
	}
	return routines{"go", 1, stepsGo, addScaledGo, rankGo, t.rolls, t.average, t.choose, t.weigh, t.spread}
}

// bits views the worths as integers, for passes that only compare them. Floats that are not negative compare as their
// bits do, and the integer max is faster because it need not handle NaN and -0.
func (t *twin) bits(first *float64) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(first)), t.NumSets)
}

// result returns the bits of a step's result.
func result(results *float64, slot Slot) *uint64 {
	return (*uint64)(unsafe.Add(unsafe.Pointer(results), slot))
}

func stepsGo(results *float64, steps []Step, worth *float64) {
	for i, step := range steps {
		end := *(*float64)(unsafe.Add(unsafe.Pointer(worth), 8*int(step.At))) + step.Add
		*result(results, SlotOf(i)) = max(*result(results, step.Earlier), math.Float64bits(end))
	}
}

func addScaledGo(firstSum, firstValue *float64, count int, scale float64) {
	sums := unsafe.Slice(firstSum, count)
	for i, value := range unsafe.Slice(firstValue, count) {
		sums[i] += float64(value * scale)
	}
}

func rankGo(firstRank, firstValue *float64, count int, firstTag *uint64) {
	ranks, tags := unsafe.Slice(firstRank, count), unsafe.Slice(firstTag, count)
	for i, value := range unsafe.Slice(firstValue, count) {
		ranks[i] = Rank(value, tags[i])
	}
}

func (t *twin) rolls(first *float64, picks *Slot, results *float64) {
	v := t.bits(first)
	of := func(slot Slot) uint64 { return *result(results, slot) }
	for roll, pick := range unsafe.Slice(picks, t.NumRolls) {
		v[roll] = of(pick)
		if !t.IsYahtzee(roll) {
			at := &t.upperSlots[roll]
			v[roll] = max(v[roll], of(at[0]), of(at[1]), of(at[2]), of(at[3]), of(at[4]), of(at[5]))
		}
	}
}

// average rolls one die at a time: a hold is worth the mean of the six sets with one more.
func (t *twin) average(first *float64) {
	v := unsafe.Slice(first, t.NumSets)
	for hold := t.NumRolls; hold < len(v); hold++ {
		at := &t.More[hold]
		v[hold] = (v[at[0]] + v[at[1]] + v[at[2]] + v[at[3]] + v[at[4]] + v[at[5]]) * (1.0 / 6)
	}
}

// choose removes one die at a time: a set is worth the best of itself and the sets with one die fewer.
func (t *twin) choose(first *float64) {
	v := t.bits(first)
	for set, parts := range slices.Backward(t.Less) {
		best := v[set]
		for _, part := range parts {
			best = max(best, v[part])
		}
		v[set] = best
	}
}

// weigh adds up the worths of all rolls, each times the number of ways that it can fall. It stores the sum at the index
// of the empty hold.
func (t *twin) weigh(first *float64) {
	v := unsafe.Slice(first, t.NumSets)
	total := 0.0
	for _, rolls := range t.Groups {
		sum := 0.0
		for _, roll := range rolls {
			sum += v[roll]
		}
		// The conversion keeps the compiler from fusing the product into the sum.
		total += float64(sum * t.Ways[rolls[0]])
	}
	v[t.None] = total
}

func (t *twin) spread(first *float64) { t.RollOn(unsafe.Slice(first, t.NumSets)) }
