package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/yahtzee/yahtzee/cmd/internal/coach"
	"github.com/yahtzee/yahtzee/cmd/internal/query"
	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/sims/bot"
	"github.com/yahtzee/yahtzee/sims/env"
	"github.com/yahtzee/yahtzee/solver"
)

// A Decision is a move that was played, with the advice for its position.
type Decision struct {
	coach.Advice
	Game   uint64
	Played engine.Move
	// Final is the score that the player's game ended on.
	Final int
	// Player is nil except in a match.
	Player *MatchPlayer
}

// A MatchPlayer is who made a decision in a match.
type MatchPlayer struct {
	Strategy string `json:"strategy"`
	// Seat is counted from 1.
	Seat int `json:"seat"`
	// Won is the player's share of the win.
	Won float64 `json:"won"`
	// Opponents has the other cards, in the order in which they play next.
	Opponents []engine.Card `json:"-"`
}

// DecisionLines returns the function that writes a JSON line for each decision. That starts with the position as
// a bot is told it.
func DecisionLines(w io.Writer) func(Decision) error {
	return func(d Decision) error {
		var rest bytes.Buffer
		err := JSON(&rest, struct {
			*MatchPlayer
			Final int `json:"final"`
			query.Aim
			Played engine.Move  `json:"played"`
			Moves  []query.Move `json:"moves"`
		}{d.Player, d.Final, query.NewAim(d.Aim), d.Played, query.NewAdvice(d.Advice).Moves})
		if err != nil {
			return err
		}
		// The position's object is still open, so the other keys join it.
		_, err = fmt.Fprintf(w, "%s,%s", bot.AppendPosition(nil, d.Game, d.Position), bytes.TrimPrefix(rest.Bytes(), []byte("{")))
		return err
	}
}

// DecisionRows returns the function that writes a CSV row for each decision, and a header before the first.
func DecisionRows(w io.Writer) func(Decision) error {
	var row flatRow
	return func(d Decision) error {
		row.decision(d)
		return row.write(w)
	}
}

// A flatRow is a CSV row in the making, with a comma before each cell. The first row also collects the header,
// so that the code can name each column where it fills it.
type flatRow struct {
	header, cells []byte
	started       bool
}

func (r *flatRow) write(w io.Writer) error {
	if !r.started {
		r.cells = slices.Concat(r.header, []byte("\n"), r.cells[1:])
	}
	_, err := w.Write(append(r.cells[1:], '\n'))
	r.cells, r.started = r.cells[:0], true
	return err
}

// text adds a cell that needs no quotes, under a name that is given in parts.
func (r *flatRow) text(text string, name ...string) {
	if !r.started {
		r.header = append(r.header, ","+strings.Join(name, "")...)
	}
	r.cells = append(append(r.cells, ','), text...)
}

// number adds a whole number, or an empty cell if it is not known.
func (r *flatRow) number(n int, known bool, name ...string) {
	r.text("", name...)
	if known {
		r.cells = strconv.AppendInt(r.cells, int64(n), 10)
	}
}

func (r *flatRow) decision(d Decision) {
	p := d.Position
	r.text(strconv.FormatUint(d.Game, 10), "game")
	if d.Player != nil {
		r.text(nextCell(d.Player.Strategy)[1:], "strategy")
		r.number(d.Player.Seat, true, "seat")
	}
	for i, face := range p.Dice.Faces() {
		r.number(face, true, "die_", strconv.Itoa(i+1))
	}
	r.number(p.Roll, true, "roll")
	r.number(p.Card.State().Rolls()-p.Roll, true, "rolls_left")
	r.card(p.Card, "")
	if d.Player != nil {
		for i, card := range d.Player.Opponents {
			r.card(card, fmt.Sprintf("vs%d_", i+1))
		}
		r.text(float(d.Player.Won), "won")
	}
	r.number(d.Final, true, "final")
	r.moves(d)
}

// openBox stands for an open box, as in the Gymnasium environment.
const openBox = -1

// card leaves empty what a short card does not tell.
func (r *flatRow) card(card engine.Card, prefix string) {
	state := card.State()
	for b := range card.Rules().Boxes().All() {
		points, known := card.Points(b)
		if state.Open().Has(b) {
			points, known = openBox, true
		}
		r.number(points, known, prefix, b.String())
	}
	r.number(state.Upper, card.HasUpper(), prefix, "upper")
	r.number(state.Total, card.HasTotal(), prefix, "total")
	if card.Rules().HasSpare() {
		r.number(state.Spare(), true, prefix, "spare")
	}
}

func (r *flatRow) moves(d Decision) {
	actions := env.Actions(d.Position.Card.Rules(), d.Position.Dice)
	played := d.Choices[slices.IndexFunc(d.Choices, func(c solver.Choice) bool { return c.Move == d.Played })]
	r.text(d.Played.String(), "played")
	r.number(slices.Index(actions, d.Played), true, "action")
	r.text(float(played.Loss), "loss")
	values := make(map[engine.Move]string, len(d.Choices))
	for _, c := range d.Choices {
		values[c.Move] = float(c.Value)
	}
	for action, m := range actions {
		r.text(values[m], "value_", strconv.Itoa(action))
	}
}
