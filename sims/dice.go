package sims

import "github.com/yahtzee/yahtzee/engine"

// Stream is the dice that a seed gives. They are part of the package's promise, and never change.
//
// Each turn of each game draws 64 bits from SplitMix64. Read as a fraction in base 6, its first fifteen digits are
// the dice of the turn's rolls, and a player who rolls n dice gets the first n of that roll. So all strategies
// meet the same dice, and no run of fifteen dice is likelier than another by more than 3 in 10^8.
// A roll for which the digits have run out takes them from a second draw, which has the first as its seed,
// and so on. With six dice a draw serves two rolls.
type Stream struct {
	counter
	*throws
}

// NewStream returns the dice of a seed, for games under some rules.
func NewStream(rules engine.Rules, seed uint64) Stream {
	return Stream{newCounter(rules, mix(seed+golden)), throwsOf(rules.Cup())}
}

// Roll returns the dice after one roll of a game, counted from 1, with some dice held.
// The turn is the number of boxes that are filled.
func (s Stream) Roll(game uint64, turn, roll int, held engine.Dice) engine.Dice {
	return s.roll(s.draw(game, turn), roll, engine.Hold(held))
}

// ofSeat returns the dice of one seat in a match. The first seat has those of a single player.
func (s Stream) ofSeat(seat int) Stream {
	if seat > 0 {
		s.key = mix(s.key + uint64(seat) + golden)
	}
	return s
}

const golden = 0x9e3779b97f4a7c15

// A counter gives each turn of each game a number of its own to mix.
type counter struct {
	key      uint64
	nextGame uint64 // what each game adds
}

// newCounter leaves room for 16 turns in a game, or for a multiple of that if the rules have more.
func newCounter(rules engine.Rules, key uint64) counter {
	turns := uint64(rules.Boxes().Len()+15) / 16 * 16
	return counter{key, turns * golden}
}

// from returns the counter whose game 0 and turn 0 are this game and turn.
func (c counter) from(game uint64, turn int) counter {
	return counter{c.key + game*c.nextGame + uint64(turn)*golden, c.nextGame}
}

func (c counter) draw(game uint64, turn int) uint64 { return mix(c.from(game, turn).key) }

func redraw(draw uint64) uint64 { return mix(draw + golden) }

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
