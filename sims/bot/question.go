package bot

import (
	"strconv"

	"github.com/yahtzee/yahtzee/engine"
)

// A question is a position that waits for the bot's move.
type question struct {
	engine.Position
	game uint64
	move *engine.Move
}

// appendJSON appends the question's line. It is written by hand to keep the boxes in card order, and
// because none of the texts needs escaping.
func (q question) appendJSON(line []byte) []byte {
	text := func(parts ...string) {
		for _, part := range parts {
			line = append(line, part...)
		}
	}
	number := func(n int) { line = strconv.AppendInt(line, int64(n), 10) }
	state := q.Card.State()
	text(`{"game":`, strconv.FormatUint(q.game, 10), `,"rules":"`, state.Rules.String(), `","card":"`, q.Card.String(), `","boxes":`)
	before := "{"
	for b := range state.Rules.Boxes().All() {
		text(before, `"`, b.String(), `":`)
		if points, filled := q.Card.Points(b); filled {
			number(points)
		} else {
			text("null")
		}
		before = ","
	}
	text(`},"upper":`)
	number(state.Upper)
	text(`,"total":`)
	number(state.Total)
	text(`,"dice":"`, q.Dice.String(), `","roll":`)
	number(q.Roll)
	text(`,"rolls":`)
	number(state.Rules.Rolls())
	before = `,"legal":["`
	for _, m := range q.Moves() {
		text(before, m.String())
		before = `","`
	}
	text("\"]}\n")
	return line
}
