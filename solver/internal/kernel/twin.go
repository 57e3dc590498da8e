package kernel

import (
	"unsafe"

	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// twin is the kernel in plain Go, one lane wide.
var twin = &Kernel{"go", 1, stepsGo, addScaledGo, rollsGo, averageGo, chooseGo, weighGo, spreadGo}

func table(v *float64) *[places]float64 { return (*[places]float64)(unsafe.Pointer(v)) }

// bitsOf returns the table for passes that only compare. Numbers that are not negative are in the order
// of their bits, whose max needs none of the care over NaN and -0.
func bitsOf(v *float64) *[places]uint64 { return (*[places]uint64)(unsafe.Pointer(v)) }

func stepsGo(first *float64, steps []Step, worth *float64) {
	v := table(first)
	for i, step := range steps {
		end := *(*float64)(unsafe.Add(unsafe.Pointer(worth), 8*int(step.At))) + step.Add
		v[SlotOf(i)/8] = max(v[step.Earlier/8], end)
	}
}

func addScaledGo(firstSum, firstValue *float64, count int, scale float64) {
	sums := unsafe.Slice(firstSum, count)
	for i, value := range unsafe.Slice(firstValue, count) {
		sums[i] += float64(value * scale)
	}
}

func rollsGo(first *float64, picks *[lattice.Rolls]Slot) {
	v := bitsOf(first)
	for roll, pick := range picks {
		v[roll] = v[pick/8]
		if lattice.Ways[roll] > 1 {
			at := &upperPlaces[roll]
			v[roll] = max(v[roll], v[at[0]], v[at[1]], v[at[2]], v[at[3]], v[at[4]], v[at[5]])
		}
	}
}

// upperPlaces has, for each roll, the places of the six upper steps that it matches.
var upperPlaces = func() (at [lattice.Rolls][6]Slot) {
	for roll := range at {
		for face := range 6 {
			at[roll][face] = SlotOf(6*face+lattice.Dice[roll].Count(face+1)) / 8
		}
	}
	return at
}()

// averageGo rolls one die at a time: a hold is worth the mean of the six sets with one more.
func averageGo(first *float64) {
	v := table(first)
	for hold := lattice.Rolls; hold < lattice.Size; hold++ {
		v[hold] = sumOfSix(v, &lattice.More[hold]) * (1.0 / 6)
	}
}

// chooseGo lets go of one die at a time: a set is worth the best of itself and those with one fewer.
func chooseGo(first *float64) {
	v := bitsOf(first)
	for set := lattice.None; set >= 0; set-- {
		best := v[set]
		for _, less := range lattice.Less[set] {
			best = max(best, v[less])
		}
		v[set] = best
	}
}

// weighGo leaves, in the place of no dice, the sum of the worths of all ways in which five dice can fall.
func weighGo(first *float64) {
	v := table(first)
	sum := 0.0
	for _, rolls := range lattice.Sixes {
		// The conversion keeps the compiler from fusing the product into the sum.
		sum += float64(sumOfSix(v, (*[6]int)(rolls)) * lattice.Ways[rolls[0]])
	}
	v[lattice.None] = sum
}

func spreadGo(first *float64) { RollOn((*[lattice.Size]float64)(unsafe.Pointer(first))) }

// RollOn passes the chance of each hold on to the rolls that it can lead to, one die at a time.
func RollOn(chance *[lattice.Size]float64) {
	for hold := lattice.None; hold >= lattice.Rolls; hold-- {
		if chance[hold] == 0 {
			continue
		}
		share := float64(chance[hold] * (1.0 / 6))
		for _, more := range &lattice.More[hold] {
			chance[more] += share
		}
		chance[hold] = 0
	}
}

func sumOfSix(v *[places]float64, at *[6]int) float64 {
	return v[at[0]] + v[at[1]] + v[at[2]] + v[at[3]] + v[at[4]] + v[at[5]]
}
