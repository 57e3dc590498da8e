// Package kernel works out one turn for several lanes at once: given the worth of each way to end the
// turn, it gives the worth of every roll, every hold and the turn itself. It knows nothing of goals or
// of a game's boxes. Worths are never negative, so 0 also stands for "not possible".
//
// twin.go states the method in Go. The assembly that _gen writes does the same sums in the same order,
// so all kernels give the same bits.
package kernel

//go:generate go run -C _gen . -dir ..

import (
	"unsafe"

	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// MaxWidth is the most lanes that any kernel has.
const MaxWidth = 8

// A Kernel is the routines for one kind of processor.
type Kernel struct {
	Name  string
	Width int // lanes in a vector

	steps                  func(v *float64, steps []Step, worth *float64)
	addScaled              func(sums, values *float64, count int, scale float64)
	rolls                  func(v *float64, picks *[lattice.Rolls]Slot)
	average, choose, weigh func(v *float64)
	spread                 func(v *float64)
}

// Best is the fastest kernel that this processor runs.
var Best = available()[0]

// AddScaled adds scale times each value to the sum in the same place. The values must fill one or more whole
// vectors. It rounds each product, where gonum's would fuse it into the sum on some processors.
func (k *Kernel) AddScaled(sums []float64, scale float64, values []float64) {
	_ = sums[len(values)-1]
	k.addScaled(&sums[0], &values[0], len(values), scale)
}

// RollOnAll is [RollOn] for a chance in each lane of each set, laid out like [Vectors.Values].
func (k *Kernel) RollOnAll(chances []float64) {
	holds := chances[lattice.Rolls*k.Width : lattice.Size*k.Width]
	k.spread(&chances[0])
	clear(holds)
}

// A Slot names the result of a step. It is eight times the vector's place in the table, so that
// times the width it is an offset in bytes.
type Slot uint16

// The results of steps borrow the places of the holds, which are not needed until scoring is done.
const (
	// Nothing is the slot of a worth of 0.
	Nothing Slot = 8 * lattice.Rolls
	// UpperSteps is the number of steps that the upper section takes.
	UpperSteps = 6 * 6

	// maxSteps has room for shared steps for every roll and a zero in each of nine lower boxes, and for
	// every roll to have steps of its own in all fifteen boxes.
	maxSteps = UpperSteps + 9*(lattice.Rolls+1) + 15*lattice.Rolls
	places   = lattice.Rolls + 1 + maxSteps
)

// SlotOf returns the slot of a step's result.
func SlotOf(step int) Slot { return Nothing + 8*Slot(1+step) }

// A Step offers one more way to end the turn: its result is the larger of an earlier step's and
// worth[At+lane]+Add.
type Step struct {
	Add     float64
	At      int32
	Earlier Slot
}

// A Menu says what each roll may score. A roll is worth the larger of its pick and, unless it is five
// alike, the six upper steps that it matches: step 6*(face-1)+n is for n dice of that face.
type Menu struct {
	Steps []Step
	Picks [lattice.Rolls]Slot
	Rolls int // in the turn
	// Taken lists rolls that end the turn at once, and are worth their pick and nothing else.
	Taken []uint8
}

// Vectors holds a vector for each set of dice.
type Vectors struct {
	*Kernel
	values []float64
	taken  []float64 // a vector for each of the menu's taken rolls, since the holds overwrite their picks
}

// NewVectors returns vectors that never straddle two cache lines.
func (k *Kernel) NewVectors() Vectors {
	v := make([]float64, places*k.Width+8)
	skip := -uintptr(unsafe.Pointer(&v[0])) % 64 / 8
	return Vectors{k, v[skip:][:places*k.Width], make([]float64, lattice.Rolls*k.Width)}
}

// Values returns the vectors one after the other: lane l of set i is at i*Width+l.
func (v Vectors) Values() []float64 { return v.values[:lattice.Size*v.Width] }

// Score gives each roll the worth of its best way to end the turn.
// The caller sees to it that worth has Width values from every step's At on.
func (v Vectors) Score(m *Menu, worth []float64) {
	_ = v.values[(lattice.Rolls+len(m.Steps))*v.Width]
	clear(v.values[lattice.Rolls*v.Width:][:v.Width])
	v.steps(&v.values[0], m.Steps, &worth[0])
	v.rolls(&v.values[0], &m.Picks)
	if len(m.Taken) > 0 {
		v.take(m, true)
	}
}

// Average gives each hold the mean worth of the rolls that it can lead to.
func (v Vectors) Average() { v.average(&v.values[0]) }

// Choose gives each set the best worth of itself and its parts. After [Vectors.Average], a roll then has
// its worth with one more roll to come.
func (v Vectors) Choose() { v.choose(&v.values[0]) }

// Turn writes the worth of the whole turn to out, for as many lanes as out has room for.
func (v Vectors) Turn(m *Menu, worth, out []float64) {
	v.Score(m, worth)
	for range m.Rolls - 1 {
		v.Average()
		v.Choose()
		v.Take(m)
	}
	v.weigh(&v.values[0])
	for lane, sum := range v.values[lattice.None*v.Width:][:min(v.Width, len(out))] {
		out[lane] = sum / lattice.Outcomes
	}
}
