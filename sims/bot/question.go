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
	return append(AppendPosition(buffer, q.Position, q.opponents, q.game), '\n')
}

// AppendPosition appends the JSON object that a bot is told, for a position on a full card. If the
// position has no move, as when its card is finished, the object has only the keys that describe the cards.
func AppendPosition(buffer []byte, p engine.Position, opponents []engine.Card, game uint64) []byte {
	l := line(buffer)
	l.card(game, p.Card)
	l.roll(p)
	l.opponents(opponents)
	l.text("}")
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
	moves := p.Moves()
	if len(moves) == 0 {
		return
	}
	state := p.Card.State()
	l.text(`,"dice":"`, p.Dice.String())
	l.number(`","roll":`, p.Roll)
	l.number(`,"rolls":`, state.Rules.Rolls())
	before := `,"legal":["`
	for _, m := range moves {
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
