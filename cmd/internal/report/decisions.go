package report

import (
	"io"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/solver"
)

type playedJSON struct {
	Game uint64 `json:"game"`
	positionJSON
	Boxes object `json:"boxes,omitempty"`
	Upper int    `json:"upper"`
	Total *int   `json:"total,omitempty"`
	Final int    `json:"final"`
	goalJSON
	Played string     `json:"played"`
	Moves  []moveJSON `json:"moves"`
}

// Decisions writes a line for each decision of a game: the advice, the card as a bot is told it, the
// move that was played and the score that the game ended on.
func Decisions(w io.Writer, s *solver.Solution, g sims.Game) error {
	for _, d := range g.Decisions() {
		advice, err := Advise(s, d.Position)
		if err != nil {
			return err
		}
		told := advice.json()
		card := d.Position.Card
		line := playedJSON{
			Game: g.Number, positionJSON: told.positionJSON, Boxes: boxMembers(card), Upper: card.State().Upper,
			Final: g.Score, goalJSON: told.goalJSON, Played: d.Move.String(), Moves: told.Moves,
		}
		if card.HasTotal() {
			line.Total = new(card.State().Total)
		}
		if err := JSON(w, line); err != nil {
			return err
		}
	}
	return nil
}

// boxMembers has each box's points, or null if it is open. A short card has none: it does not know them.
func boxMembers(card engine.Card) (boxes object) {
	if card.Short() {
		return nil
	}
	for b := range card.Rules().Boxes().All() {
		box := member{key: b.String()}
		if points, filled := card.Points(b); filled {
			box.value = points
		}
		boxes = append(boxes, box)
	}
	return boxes
}
