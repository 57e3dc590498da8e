package sims

import "github.com/yahtzee/yahtzee/engine"

// Stream is the dice that a seed gives. The dice of a seed never change from one release to the next.
//
// Each turn of each game draws 64 bits from SplitMix64. Read as a fraction in base 6, the first fifteen digits of the
// draw are the dice of the turn: five for each of three rolls. A player who rerolls n dice gets the first n of that
// roll's digits. So all strategies meet the same dice, and no sequence of fifteen dice is likelier than another by more
// than 3 in 10^8.
//
// With six dice, a draw is enough for two rolls. When a draw's digits run out, the next roll takes them from a new draw
// that is seeded with the previous one.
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

// ofSeat returns the dice of one seat in a match. The first seat gets the same dice as a solo player.
func (s Stream) ofSeat(seat int) Stream {
	if seat > 0 {
		s.key = mix(s.key + uint64(seat) + golden)
	}
	return s
}

const golden = 0x9e3779b97f4a7c15

// A counter gives each turn of each game a unique number, which mix turns into that turn's draw.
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
