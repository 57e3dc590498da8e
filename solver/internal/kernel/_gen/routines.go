package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// An unroller writes the routines for one number of dice.
type unroller struct{ *lattice.Lattice }

var unrollers = []unroller{{lattice.Of(5)}, {lattice.Of(engine.MaxDice)}}

// A value is a vector that a statement reads or writes.
type value struct {
	kind kind
	n    int
}

type kind int

const (
	place    kind = iota // place n of the table
	pick                 // the result that roll n's pick names
	step                 // the result of step n
	temp                 // lives in a register and is never stored
	register             // register n; only the compiler makes these
)

type op int

const (
	opAdd op = iota
	opMax
	opMul
)

// A statement combines its sources with op, from left to right. It then multiplies by scale, unless that is 0.
type statement struct {
	result  value
	op      op
	sources []value
	scale   float64
}

// A routine is the twin's function of the same name, unrolled.
type routine struct {
	name       string
	statements []statement
}

func (r routine) hasPicks() bool { return strings.HasPrefix(r.name, "rolls") }

func (r routine) parameters() string {
	if r.hasPicks() {
		return "v *float64, picks *Slot, results *float64"
	}
	return "v *float64"
}

// addScaledParameters has the sums in v. count must be a positive multiple of the width.
const addScaledParameters = "v, values *float64, count int, scale float64"

// The routine rank writes its results to v, and has the same limit on count. The numbers must match kernel.Rank.
const (
	rankParameters = "v, values *float64, count int, tags *uint64"
	rankOffset     = 1 << 20
	tagBits        = 9
)

func (sets unroller) routines() []routine {
	dice := strconv.Itoa(sets.Cup.Len())
	return []routine{
		{"rolls" + dice, sets.rolls()}, {"average" + dice, sets.average()}, {"choose" + dice, sets.choose()},
		{"weigh" + dice, sets.weigh()}, {"spread" + dice, sets.spread()},
	}
}

func allRoutines() (all []routine) {
	for _, sets := range unrollers {
		all = append(all, sets.routines()...)
	}
	return all
}

func places(all ...int) []value {
	values := make([]value, len(all))
	for i, set := range all {
		values[i] = value{place, set}
	}
	return values
}

// rolls avoids repeating work on the upper section. It splits each roll into its dice with faces 1 to 3 and those with
// faces 4 to 6, and takes the maximum over each half only once. For a given split, the smaller half has at most ten
// combinations. Their maxima stay in registers while the code goes through the combinations of the larger half.
func (sets unroller) rolls() (code []statement) {
	type half struct {
		firstFace int
		counts    [3]int
	}
	halfOf := func(roll, firstFace int) half {
		d := sets.Dice[roll]
		return half{firstFace, [3]int{d.Count(firstFace + 1), d.Count(firstFace + 2), d.Count(firstFace + 3)}}
	}
	known := map[half]value{}
	best := func(h half) value {
		if _, ok := known[h]; !ok {
			known[h] = value{temp, len(known)}
			at := func(i int) value { return value{step, (sets.Cup.Len()+1)*(h.firstFace+i) + h.counts[i]} }
			code = append(code, statement{known[h], opMax, []value{at(0), at(1), at(2)}, 0})
		}
		return known[h]
	}
	key := func(roll int) []int {
		low, high := halfOf(roll, 0).counts, halfOf(roll, 3).counts
		n := low[0] + low[1] + low[2]
		if n < 3 {
			return slices.Concat([]int{n}, high[:], low[:])
		}
		return slices.Concat([]int{n}, low[:], high[:])
	}
	for _, roll := range sorted(0, sets.NumRolls, key) {
		sources := []value{{pick, roll}}
		if !sets.IsYahtzee(roll) {
			sources = append(sources, best(halfOf(roll, 0)), best(halfOf(roll, 3)))
		}
		code = append(code, statement{value{place, roll}, opMax, sources, 0})
	}
	return code
}

// sorted returns the sets from first up to end, in the order of their keys.
func sorted(first, end int, key func(set int) []int) (all []int) {
	for set := first; set < end; set++ {
		all = append(all, set)
	}
	slices.SortFunc(all, func(a, b int) int { return slices.Compare(key(a), key(b)) })
	return all
}

// byCounts is a sort key that puts each set after all its subsets, and next to sets that share most of them.
func (sets unroller) byCounts(set int) (counts []int) {
	for face := 1; face <= 6; face++ {
		counts = append(counts, sets.Dice[set].Count(face))
	}
	return counts
}

func (sets unroller) average() (code []statement) {
	for _, hold := range slices.Backward(sorted(sets.NumRolls, sets.NumSets, sets.byCounts)) {
		code = append(code, statement{value{place, hold}, opAdd, places(sets.More[hold][:]...), 1.0 / 6})
	}
	return code
}

func (sets unroller) choose() (code []statement) {
	for _, set := range sorted(0, sets.None, sets.byCounts) {
		code = append(code, statement{value{place, set}, opMax, append(places(set), places(sets.Less[set]...)...), 0})
	}
	return code
}

func (sets unroller) weigh() (code []statement) {
	sum := value{temp, 0}
	for i, rolls := range sets.Groups {
		part := value{temp, i}
		code = append(code, statement{part, opAdd, places(rolls...), sets.Ways[rolls[0]]})
		if i > 0 {
			code = append(code, statement{sum, opAdd, []value{sum, part}, 0})
		}
	}
	code[len(code)-1].result = value{place, sets.None}
	return code
}

// spread has each set read from its subsets, where the twin has each hold write to its supersets. The additions are in
// the same order. Each hold is left with a sixth of its chance.
func (sets unroller) spread() (code []statement) {
	for _, set := range sorted(0, sets.NumSets, sets.byCounts) {
		s := statement{value{place, set}, opAdd, append(places(set), places(sets.Less[set]...)...), 0}
		if set >= sets.NumRolls {
			s.scale = 1.0 / 6
		}
		code = append(code, s)
	}
	return code
}
