// Package kernel is the arithmetic of one turn. Given the worth of each way to end the turn, it works out the worth of
// every roll, every hold and the turn itself. It knows nothing of goals or of a game's boxes.
//
// A worth is a value such as expected points or a chance. Worths are never negative, so 0 also stands for "not
// possible". The kernel solves several independent turns at once: a vector has one worth for each, in its own lane. A
// [Menu] says what each roll may score. Package lattice defines sets, rolls and holds.
//
// The twin (twin.go) is the kernel in plain Go. The assembly that _gen writes does the same sums in the same order, so
// all kernels give the same bits.
package kernel

//go:generate go run -C _gen . -dir ..

import (
	"slices"
	"unsafe"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// MaxWidth is the most lanes that any kernel has.
const MaxWidth = 8

// A Kernel works out turns for one number of dice, on one kind of processor.
type Kernel struct {
	*lattice.Lattice
	routines
}

type routines struct {
	Name  string
	Width int // lanes in a vector

	steps                  func(results *float64, steps []Step, worth *float64)
	addScaled              func(sums, values *float64, count int, scale float64)
	rank                   func(ranks, values *float64, count int, tags *uint64)
	rolls                  func(v *float64, picks *Slot, results *float64)
	average, choose, weigh func(v *float64)
	spread                 func(v *float64)
}

// For returns the fastest kernel that this processor runs for a number of dice.
func For(cup engine.Cup) Kernel { return available(cup)[0] }

// available lists the kernels, the fastest first. The twin serves any number of dice.
func available(cup engine.Cup) (kernels []Kernel) {
	l := lattice.Of(cup)
	for _, r := range slices.Concat(assembled()...) {
		if cup == r.cup {
			kernels = append(kernels, Kernel{l, r.routines})
		}
	}
	return append(kernels, Kernel{l, newTwin(l)})
}

// An assembly is the routines that _gen has unrolled for one number of dice.
type assembly struct {
	cup engine.Cup
	routines
}

// AddScaled adds scale*values[i] to each sums[i]. len(values) must be a positive multiple of the width. Unlike gonum's
// AddScaled, it never fuses the product into the sum, so every processor gives the same bits.
func (k *Kernel) AddScaled(sums []float64, scale float64, values []float64) {
	_ = sums[len(values)-1]
	k.addScaled(&sums[0], &values[0], len(values), scale)
}

// RollOnAll is [lattice.Lattice.RollOn] for a chance in each lane of each set, laid out like [Vectors.Values].
func (k *Kernel) RollOnAll(chances []float64) {
	holds := chances[k.NumRolls*k.Width : k.NumSets*k.Width]
	k.spread(&chances[0])
	clear(holds)
}

// Vectors holds a vector for each set of dice, and room for the results of a menu's steps.
type Vectors struct {
	Kernel
	values []float64
	taken  []float64 // a copy of the worth of each roll in Menu.Taken, since the holds overwrite the steps' results
}

// NewVectors returns a vector for each set of dice.
func (k Kernel) NewVectors() *Vectors {
	v := &Vectors{Kernel: k, taken: make([]float64, k.NumRolls*k.Width)}
	v.grow(k.NumSets)
	return v
}

// grow makes room for twice the given number of vectors, aligned so that none straddles two cache lines.
func (v *Vectors) grow(vectors int) {
	larger := make([]float64, 2*vectors*v.Width+8)
	larger = larger[-uintptr(unsafe.Pointer(&larger[0]))%64/8:]
	copy(larger, v.values)
	v.values = larger
}

// Values returns the vectors one after the other: lane l of set i is at i*Width+l. The slice is valid until
// the next call of [Vectors.Score] or [Vectors.Rescore].
func (v *Vectors) Values() []float64 { return v.values[:v.NumSets*v.Width] }

// Score gives each roll the worth of its best way to end the turn. It overwrites the holds with the steps' results,
// which keeps the vectors within the processor's fastest cache. The caller must make sure that worth has Width values
// from every step's At on: there is no bounds check.
func (v *Vectors) Score(m *Menu, worth []float64) { v.score(m, worth, v.NumRolls) }

// Rescore is [Vectors.Score], but leaves the holds as they are.
func (v *Vectors) Rescore(m *Menu, worth []float64) { v.score(m, worth, v.NumSets) }

func (v *Vectors) score(m *Menu, worth []float64, firstResult int) {
	if end := firstResult + 1 + len(m.Steps); end*v.Width > len(v.values) {
		v.grow(end)
	}
	results := v.values[firstResult*v.Width:]
	clear(results[:v.Width])
	v.steps(&results[0], m.Steps, &worth[0])
	v.rolls(&v.values[0], &m.Picks[:v.NumRolls][0], &results[0])
	if len(m.Taken) > 0 {
		v.take(m, results)
	}
}

// Average gives each hold the mean worth of the rolls that it can lead to.
func (v *Vectors) Average() { v.average(&v.values[0]) }

// Choose gives each set the best worth among itself and its subsets. After [Vectors.Average], that gives each roll its
// worth when one more roll is allowed.
func (v *Vectors) Choose() { v.choose(&v.values[0]) }

// Mean writes the mean worth of all rolls to out, for as many lanes as out has room for. It is quicker than
// [Vectors.Average].
func (v *Vectors) Mean(out []float64) {
	v.weigh(&v.values[0])
	for lane, sum := range v.values[v.None*v.Width:][:min(v.Width, len(out))] {
		out[lane] = sum / v.Outcomes
	}
}
