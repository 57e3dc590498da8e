package sims

import (
	"math/bits"

	"github.com/yahtzee/yahtzee/engine"
)

// Stream is the dice that a seed gives. They are part of the package's promise, and never change.
//
// Each turn of each game draws 64 bits from SplitMix64. Read as a fraction in base 6, its digits are five
// dice for each of the three rolls, and a player who rolls n dice gets the first n. So all strategies
// meet the same dice, and no run of fifteen dice is likelier than another by more than 3 in 10^8.
// A fourth roll takes its dice from a second draw, which has the first as its seed.
type Stream struct {
	key uint64
}

// NewStream returns the dice of a seed.
func NewStream(seed uint64) Stream { return Stream{mix(seed + golden)} }

// Roll returns the five dice after one roll of a game, counted from 1, with some dice held.
// The turn is the number of boxes that are filled.
func (s Stream) Roll(game uint64, turn, roll int, held engine.Dice) engine.Dice {
	return rolls[land(held, digitsOf(s.draw(game, turn), roll))]
}

// digitsOf returns the number whose first digits are the dice of one roll of a turn.
func digitsOf(draw uint64, roll int) uint64 {
	for ; roll > rollsInADraw; roll -= rollsInADraw {
		draw = redraw(draw)
	}
	for range roll - 1 {
		draw *= nextRoll
	}
	return draw
}

func redraw(draw uint64) uint64 { return mix(draw + golden) }

const (
	golden   = 0x9e3779b97f4a7c15
	nextRoll = 6 * 6 * 6 * 6 * 6 // multiplying by this drops the first five digits

	rollsInADraw = 3
)

// ofSeat returns the dice of one seat in a match. The first seat has those of a single player.
func (s Stream) ofSeat(seat int) Stream {
	if seat == 0 {
		return s
	}
	return NewStream(s.key + uint64(seat))
}

// from returns the stream whose game 0 and turn 0 are this game and turn.
func (s Stream) from(game uint64, turn int) Stream {
	return Stream{s.key + (16*game+uint64(turn))*golden}
}

func (s Stream) draw(game uint64, turn int) uint64 { return mix(s.from(game, turn).key) }

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// land returns the index of the roll that a hold and the first digits make.
func land(held engine.Dice, digits uint64) uint8 {
	hold := holds[uint(held.Index())%uint(len(holds))]
	way, _ := bits.Mul64(digits, uint64(hold.ways))
	return landings[(uint64(hold.first)+way)%uint64(len(landings))]
}

// The tables' sizes are powers of two, which spares the hot loops their bounds checks.
var (
	rolls [256]engine.Dice // by index
	// landings lists, for each hold, the roll that each way for the other dice to fall leads to.
	landings [1 << 15]uint8
	holds    [1 << 9]struct{ first, ways uint16 }
)

func init() {
	end := 0
	for d := range engine.AllDice() {
		first := end
		if d.Len() == 5 {
			rolls[d.Index()] = d
			landings[end] = uint8(d.Index())
			end++
		}
		for face := 1; face <= 6 && d.Len() < 5; face++ {
			more := holds[d.With(face).Index()]
			end += copy(landings[end:], landings[more.first:][:more.ways])
		}
		holds[d.Index()].first = uint16(first)
		holds[d.Index()].ways = uint16(end - first)
	}
}
