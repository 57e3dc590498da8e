package sims

import "github.com/yahtzee/yahtzee/engine"

// A packedGame is one game of a policyRun. From the highest bits down, it has the game's number within the
// batch (30 bits), the points since the first card without the upper bonus (13), the upper subtotal (8), and
// the last turn's mark (5) and points (8). So one addition enters a turn.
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

// A turn adds the mark of its box to a game's [engine.Marks] or, if it also sets Fifty, the fiftyMark.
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
