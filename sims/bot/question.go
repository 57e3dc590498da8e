package bot

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/yahtzee/yahtzee/engine"
)

// A question is a position that waits for the bot's move.
type question struct {
	engine.Position
	scoredAt  int // the real number of the roll, which differs from Roll if the bot is asked again
	game      uint64
	opponents []engine.Card
	bot       string
	move      *engine.Move
}

// appendJSON appends the question's line.
func (q question) appendJSON(buffer []byte) []byte {
	l := line(appendMoves(AppendPosition(buffer, q.game, q.Position), q.Position, q.scoredAt))
	if len(q.opponents) > 0 {
		appendList(&l, "vs", q.opponents)
	}
	if q.bot != "" {
		name, _ := json.Marshal(q.bot) // cannot fail for a string
		l.text(`,"bot":`, string(name))
	}
	l.text("}\n")
	return l
}

// AppendPosition appends the start of a JSON object: the keys that tell a bot where a game stands, from "game" to "roll".
// The caller adds its own keys, each after a comma, and closes the object. Keys that do not apply are left out: a short card
// has no "boxes", and a finished game has no "dice".
func AppendPosition(buffer []byte, game uint64, p engine.Position) []byte {
	l := line(buffer)
	state := p.Card.State()
	l.text(`{"game":`, strconv.FormatUint(game, 10))
	l.text(`,"rules":"`, state.Rules.String(), `","card":"`, p.Card.String(), `"`)
	if !p.Card.Short() {
		l.boxes(p.Card)
	}
	l.number(`,"upper":`, state.Upper)
	if p.Card.HasTotal() {
		l.number(`,"total":`, state.Total)
	}
	if state.Rules.HasSpare() && state.Done() {
		l.text(`,"spare":0`)
	} else if state.Rules.HasSpare() {
		l.number(`,"spare":`, state.Spare())
	}
	if p.Roll > 0 {
		l.text(`,"dice":"`, p.Dice.String())
		l.number(`","roll":`, p.Roll)
	}
	return l
}

// AppendMoves continues the object of [AppendPosition] with the keys "rolls", "legal" and "points". It appends nothing if
// the position has no legal move.
func AppendMoves(buffer []byte, p engine.Position) []byte { return appendMoves(buffer, p, p.Roll) }

func appendMoves(buffer []byte, p engine.Position, scoredAt int) []byte {
	moves := p.Moves()
	if len(moves) == 0 {
		return buffer
	}
	l := line(buffer)
	state := p.Card.State()
	l.number(`,"rolls":`, state.Rolls())
	appendList(&l, "legal", moves)
	before := `,"points":{"`
	for b := range state.Choices(p.Dice).All() {
		after := state.After(state.ScoreAt(scoredAt, p.Dice, b))
		l.text(before, engine.ScoreIn(b).String())
		l.number(`":`, after.Total-state.Total)
		before = `,"`
	}
	l.text("}")
	return l
}

// A line is a JSON object under construction. It is written by hand to keep the boxes in card order, which is safe because
// none of the strings needs escaping.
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

func (l *line) boxes(card engine.Card) {
	before := `,"boxes":{"`
	for b := range card.Rules().Boxes().All() {
		l.text(before, b.String())
		if points, filled := card.Points(b); filled {
			l.number(`":`, points)
		} else {
			l.text(`":null`)
		}
		before = `,"`
	}
	l.text("}")
}

// appendList appends a key whose value is a list of strings. items must not be empty.
func appendList[T fmt.Stringer](l *line, key string, items []T) {
	l.text(`,"`, key, `":["`, items[0].String())
	for _, item := range items[1:] {
		l.text(`","`, item.String())
	}
	l.text(`"]`)
}
