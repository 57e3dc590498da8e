package bot

import (
	"strconv"

	"github.com/yahtzee/yahtzee/engine"
)

// A question is a position that waits for the bot's move.
type question struct {
	engine.Position
	game      uint64
	opponents []engine.Card
	move      *engine.Move
}

// appendJSON appends the question's line.
func (q question) appendJSON(buffer []byte) []byte {
	l := line(buffer)
	l.card(q.game, q.Card)
	l.roll(q.Position)
	l.opponents(q.opponents)
	l.text("}\n")
	return l
}

// A line is a JSON object in the making. It is written by hand to keep the boxes in card order, and
// because none of the texts needs escaping.
type line []byte

func (l *line) text(parts ...string) {
	for _, part := range parts {
		*l = append(*l, part...)
	}
}

func (l *line) number(before string, n int) {
	l.text(before)
	*l = strconv.AppendInt(*l, int64(n), 10)
}

// card opens the object with the keys that even a finished game has.
func (l *line) card(game uint64, card engine.Card) {
	state := card.State()
	l.text(`{"game":`, strconv.FormatUint(game, 10))
	l.text(`,"rules":"`, state.Rules.String(), `","card":"`, card.String(), `"`)
	before := `,"boxes":{"`
	for b := range state.Rules.Boxes().All() {
		l.text(before, b.String())
		if points, filled := card.Points(b); filled {
			l.number(`":`, points)
		} else {
			l.text(`":null`)
		}
		before = `,"`
	}
	l.number(`},"upper":`, state.Upper)
	l.number(`,"total":`, state.Total)
}

// roll adds the dice, and what may be done with them.
func (l *line) roll(p engine.Position) {
	state := p.Card.State()
	l.text(`,"dice":"`, p.Dice.String())
	l.number(`","roll":`, p.Roll)
	l.number(`,"rolls":`, state.Rules.Rolls())
	before := `,"legal":["`
	for _, m := range p.Moves() {
		l.text(before, m.String())
		before = `","`
	}
	before = `"],"points":{"`
	for b := range state.Choices(p.Dice).All() {
		after := state.After(state.Score(p.Dice, b))
		l.text(before, engine.ScoreIn(b).String())
		l.number(`":`, after.Total-state.Total)
		before = `,"`
	}
	l.text("}")
}

func (l *line) opponents(cards []engine.Card) {
	if len(cards) == 0 {
		return
	}
	before := `,"vs":["`
	for _, card := range cards {
		l.text(before, card.String())
		before = `","`
	}
	l.text(`"]`)
}
