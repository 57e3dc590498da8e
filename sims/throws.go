package sims

import (
	"math/bits"
	"sync/atomic"

	"github.com/yahtzee/yahtzee/engine"
)

// These are the sizes of the tables in throws, with room for [engine.MaxDice]. They are powers of two, which spares the
// hot loops their bounds checks.
const (
	rollLimit    = 1 << 9
	holdLimit    = 1 << 10
	landingLimit = 1 << 18
)

// throws turns the digits of a draw into rolls, for one number of dice.
type throws struct {
	// rollsInADraw is how many rolls one draw has digits for. Multiplying a draw by nextRoll drops one roll's digits.
	rollsInADraw int
	nextRoll     uint64

	rolls [rollLimit]engine.Dice // by index
	// landings lists, for each hold, the resulting roll for each way that the other dice can fall.
	landings [landingLimit]uint16
	holds    [holdLimit]struct{ first, ways uint32 } // by the move's index: its range in landings
}

var knownThrows [engine.MaxDice + 1]atomic.Pointer[throws]

func throwsOf(cup engine.Cup) *throws {
	if knownThrows[cup].Load() == nil {
		knownThrows[cup].Store(newThrows(cup))
	}
	return knownThrows[cup].Load()
}

func newThrows(cup engine.Cup) *throws {
	const digitsInADraw = 15
	t := &throws{rollsInADraw: digitsInADraw / cup.Len()}
	end := 0
	for d := range cup.Sets() {
		first := end
		if d.Len() == cup.Len() {
			t.rolls[cup.Index(d)] = d
			t.landings[end] = uint16(cup.Index(d))
			end++
		}
		for face := 1; face <= 6 && d.Len() < cup.Len(); face++ {
			more := t.holds[engine.Hold(d.With(face)).Index()]
			end += copy(t.landings[end:], t.landings[more.first:][:more.ways])
		}
		hold := &t.holds[engine.Hold(d).Index()]
		hold.first, hold.ways = uint32(first), uint32(end-first)
	}
	t.nextRoll = uint64(t.holds[engine.Hold(engine.Dice{}).Index()].ways)
	return t
}

// land returns the index of the roll that results from a hold, when the leading digits give the other dice.
func (t *throws) land(hold engine.Move, digits uint64) uint16 {
	landings := t.holds[uint(hold.Index())%holdLimit]
	way, _ := bits.Mul64(digits, uint64(landings.ways))
	return t.landings[(uint64(landings.first)+way)%landingLimit]
}

// digitsOf returns the number whose first digits are the dice of one roll of a turn, counted from 1.
func (t *throws) digitsOf(draw uint64, roll int) uint64 {
	for ; roll > t.rollsInADraw; roll -= t.rollsInADraw {
		draw = redraw(draw)
	}
	for range roll - 1 {
		draw *= t.nextRoll
	}
	return draw
}

// roll returns the dice after a hold and one roll of a turn.
func (t *throws) roll(draw uint64, roll int, hold engine.Move) engine.Dice {
	return t.rolls[t.land(hold, t.digitsOf(draw, roll))]
}
