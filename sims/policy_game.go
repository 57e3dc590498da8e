package sims

import "github.com/yahtzee/yahtzee/engine"

// A packedGame is one game of a policyRun. From the highest bits down, it has:
//   - the game's number within the batch (30 bits)
//   - the points scored in this run, without the upper bonus (13)
//   - the upper subtotal (8)
//   - the last turn's mark (5) and points (8)
//
// A turn updates all of these with one addition.
type packedGame uint64

const lastTurn packedGame = 1<<13 - 1

func packGame(game, points, upper int) packedGame {
	return packedGame(game)<<34 | packedGame(points)<<21 | packedGame(upper)<<13
}

// packTurn returns what a turn adds to a game whose last turn has been cleared.
func packTurn(before engine.State, score engine.Score) uint32 {
	after := before.After(score)
	mark := int(score.Box)
	if after.Fifty != before.Fifty {
		mark = fiftyMark
	}
	return uint32(packGame(0, score.Points+score.Bonus, after.Upper-before.Upper)) | uint32(mark<<8|score.Points)
}

func (g packedGame) game() uint64 { return uint64(g >> 34) }
func (g packedGame) points() int  { return int(g >> 21 % gainLimit) }
func (g packedGame) upper() uint8 { return uint8(g >> 13) }
func (g packedGame) mark() int    { return int(g >> 8 % markLimit) }

// A turn's mark says how it changed the game's [engine.Marks]. It is the number of the box that was filled, or
// fiftyMark if the turn filled the Yahtzee box and set Fifty.
const (
	fiftyMark = engine.NumBoxes
	numMarks  = fiftyMark + 1
	// markLimit is a power of two, which spares the hot loops their bounds checks.
	markLimit = 1 << 5
)

const _ = uint(markLimit - numMarks) // does not compile if the limit is too low

func boxOf(mark int) engine.Box {
	if mark == fiftyMark {
		return engine.Yahtzee
	}
	return engine.Box(mark)
}
