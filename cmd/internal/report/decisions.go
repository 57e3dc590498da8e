package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims"
	"github.com/yahtzee/yahtzee/sims/bot"
)

// Decision writes a line for one decision of a game: the position as a bot is told it, the advice, the
// move that was played and the score that the game ended on.
func Decision(w io.Writer, g sims.Game, advice coach.Advice, played engine.Move) error {
	var rest bytes.Buffer
	err := JSON(&rest, struct {
		Final int `json:"final"`
		query.Aim
		Played engine.Move  `json:"played"`
		Moves  []query.Move `json:"moves"`
	}{g.Score, query.NewAim(advice.Aim), played, query.NewAdvice(advice).Moves})
	if err != nil {
		return err
	}
	// The position's object is still open, so the other keys join it.
	_, err = fmt.Fprintf(w, "%s,%s", bot.AppendPosition(nil, g.Number, advice.Position), bytes.TrimPrefix(rest.Bytes(), []byte("{")))
	return err
}
